export type { AggregateByKey, CombineByKey, CustomAggregate, ReduceByKey } from './aggregates/custom/combiner.js';
export type { InputOptions } from './formats/options.js';
export { aggregate, type Value } from './library/aggregate.js';
export type { AggregateOptions } from './library/options.js';
export { parallelize, type Dataset } from './library/dataset.js';
export { readRecords } from './library/read-records.js';
export { KaggError, type Problem } from './base/errors.js';
