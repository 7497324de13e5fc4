import type { Aggregate } from './contract.js';
import { approxDistinct, countDistinct, distinct, mode } from './distinct.js';
import { argmax, argmin, max, min, range } from './extremes.js';
import { collect, first, last } from './order.js';
import { approxQuantile, iqr, median, percentile, quantile } from './quantiles.js';
import { corr, cov, stddev, stddevPop, variance, variancePop } from './spread.js';
import { count, mean, missing, sum, weightedMean } from './totals.js';

export type Registry = ReadonlyMap<string, Aggregate>;

/** Every built-in aggregate, in the order of the help and the reference. */
export const BUILT_INS: Registry = new Map([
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
  ...Array.from({ length: 101 }, (_, rank) => [`p${rank}`, percentile(rank)] as const),
  ['quantile', quantile],
  ['iqr', iqr],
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

/** `share` is worked out from other aggregates' answers, so it has no state and no entry above. */
export const SHARE = {
  usage: 'share(AGG), share(AGG, KEY…)',
  help: 'AGG as a fraction of its sum over all groups, or over those with the same KEY',
};

/** The names to offer a user: of the percentiles, only the usual ones. */
export function aggregateNames(registry: Registry = BUILT_INS): string[] {
  return [...registry.keys(), 'share'].filter((name) => !/^p\d+$/.test(name) || /^p(25|50|75|90|95|99)$/.test(name));
}
