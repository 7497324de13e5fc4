import type { Aggregate } from './contract.js';
import { approxDistinct, countDistinct, distinct, mode } from './distinct.js';
import { argmax, argmin, max, min, range } from './extremes.js';
import { geomean } from './geomean.js';
import { collect, first, last } from './order.js';
import { approxQuantile, iqr, mad, median, percentileNamed, quantile } from './quantiles.js';
import { corr, cov, intercept, slope } from './relations.js';
import { kurtosis, sem, skewness, stddev, stddevPop, variance, variancePop } from './spread.js';
import { count, mean, missing, sum, weightedMean } from './totals.js';

export type Registry = ReadonlyMap<string, Aggregate>;

/** Beside its entries it has every percentile, such as `p3` or `p99.9`. */
class Aggregates extends Map<string, Aggregate> {
  override get(name: string): Aggregate | undefined {
    return super.get(name) ?? percentileNamed(name);
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }
}

/** Textbooks define these in several ways, so a custom aggregate may take one's name. */
export const STATISTICS: Registry = new Map(
  Object.entries({ sem, skewness, kurtosis, geomean, mad, slope, intercept }),
);

/** Every built-in aggregate, in the order of the help and the reference. */
export const BUILT_INS: Registry = new Aggregates([
  ['count', count],
  ['missing', missing],
  ['sum', sum],
  ['min', min],
  ['max', max],
  ['range', range],
  ['mean', mean],
  ['avg', mean],
  ['weighted_mean', weightedMean],
  ['var', variance],
  ['stddev', stddev],
  ['var_pop', variancePop],
  ['stddev_pop', stddevPop],
  ['cov', cov],
  ['corr', corr],
  ['median', median],
  ...['p25', 'p50', 'p75', 'p90', 'p95', 'p99'].map((name) => [name, percentileNamed(name)!] as const),
  ['quantile', quantile],
  ['iqr', iqr],
  ...STATISTICS,
  ['first', first],
  ['last', last],
  ['mode', mode],
  ['argmax', argmax],
  ['argmin', argmin],
  ['count_distinct', countDistinct],
  ['distinct', distinct],
  ['collect', collect],
  ['approx_distinct', approxDistinct],
  ['approx_quantile', approxQuantile],
]);

export function withBuiltIns(customs: Iterable<readonly [string, Aggregate]>): Registry {
  return new Aggregates([...BUILT_INS, ...customs]);
}

/** `share` is worked out from other aggregates' answers, so it has no state and no entry above. */
export const SHARE = {
  usage: 'share(AGG), share(AGG, KEY…)',
  help: 'AGG as a fraction of its sum over all groups, or over those with the same KEY',
};

/** The names to offer a user: of the percentiles, only the usual ones. */
export function aggregateNames(registry: Registry = BUILT_INS): string[] {
  return [...registry.keys(), 'share'];
}
