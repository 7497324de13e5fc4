import { CHOICES, ESCAPE, QUOTE, type InputOptions } from '../formats/options.js';
import type { Request } from '../runtime/request.js';
import { callback, either, flag, matching, object, oneOf, text, texts, whole, type Rules } from './check-options.js';
import type { Input } from './input.js';

/** The command's options, in camel case. */
export interface AggregateOptions extends Omit<
  Request,
  | 'aggregates'
  | 'top'
  | 'files'
  | 'key'
  | 'value'
  | 'aggregator'
  | 'lookup'
  | 'on'
  | 'saveState'
  | 'isVersion1'
  | 'pivotKey'
> {
  /** As the command's first argument: `'count,sum'`, `['sum(price*qty) as revenue']`, `'top'` or `'bottom'`. */
  aggregates: string | string[];
  /** Files, folders and patterns; `'-'` is standard input. */
  files?: string | string[];
  /** In place of `files`: a stream of bytes, or an iterable or async iterable of objects. */
  input?: Input;
  key?: string | string[];
  value?: string | string[];
  /** The files of lookup tables, and the columns on which each is matched. */
  lookup?: string | string[];
  on?: string | string[];
  /** The rows a key that `top` and `bottom` keep. */
  n?: number;
  /** The path of an ES module of custom aggregates, or an object of them, which run on the calling thread. */
  aggregator?: string | Record<string, object>;
  /** Ends the run, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** Hears what the command would print to standard error. */
  onNotice?: (notice: string) => void;
}

const list = either(text, texts);

export const INPUT_RULES: Rules<InputOptions> = {
  from: oneOf(CHOICES.from),
  delimiter: matching(/^[\t !#-~]$/, 'one ASCII character other than a quote'),
  header: flag,
  headerRows: whole(1),
  columns: texts,
  skip: whole(0),
  footer: whole(0),
  totalRows: oneOf(CHOICES.totalRows),
  comment: list,
  quote: matching(QUOTE, 'an ASCII punctuation mark, or none'),
  escape: matching(ESCAPE, 'an ASCII punctuation mark'),
  ragged: flag,
  records: text,
  sheet: text,
  pattern: text,
  encoding: text,
  decimal: oneOf(CHOICES.decimal),
  dates: oneOf(CHOICES.dates),
  na: texts,
};

export const AGGREGATE_RULES: Rules<AggregateOptions> = {
  ...INPUT_RULES,
  aggregates: list,
  files: list,
  input: {
    wanted: 'a stream of bytes, or an iterable or async iterable of objects',
    accepts: (value) =>
      object.accepts(value) && (Symbol.iterator in (value as object) || Symbol.asyncIterator in (value as object)),
  },
  signal: { wanted: 'an AbortSignal', accepts: (value) => value instanceof AbortSignal },
  key: list,
  value: list,
  n: whole(1),
  where: list,
  keepEmpty: flag,
  dropEmpty: flag,
  ignoreCase: flag,
  tz: text,
  lookup: list,
  on: list,
  unpivot: text,
  having: text,
  sort: text,
  limit: whole(0),
  fill: flag,
  pivot: text,
  totals: flag,
  decimals: whole(0),
  skipBad: flag,
  rejects: text,
  aggregator: either(text, object),
  partitions: whole(1),
  threads: whole(1),
  memory: { wanted: 'a number of bytes', accepts: (value) => typeof value === 'number' && value > 0 },
  onNotice: callback,
};
