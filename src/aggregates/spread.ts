// How one column's values lie around their mean. In the formulas, `sk` is the sum of the values' kth powers, and `mk`
// is n^k times their kth central moment.
import { aggregateOf, type Formula, type Ring } from './formula.js';
import { powersOf, productsOf, sumOf } from './states/sums.js';

const POWER_SUMS = [sumOf(0), productsOf(0, 0), powersOf(0, 3), powersOf(0, 4)];

function second<T extends Ring<T>>(n: T, [s1, s2]: T[]): T {
  return n.times(s2).minus(s1.times(s1));
}

const sample: Formula['quotient'] = (n, sums, whole) => ({ top: second(n, sums), bottom: n.times(n.minus(whole(1))) });
const population: Formula['quotient'] = (n, sums) => ({ top: second(n, sums), bottom: n.times(n) });

const SQUARES = { arity: 1 as const, sums: POWER_SUMS.slice(0, 2) };
const ROOT = { ...SQUARES, isRoot: true };

export const variance = aggregateOf({ usage: 'var(x)', help: 'the sample variance', ...SQUARES, quotient: sample });

export const stddev = aggregateOf({
  usage: 'stddev(x)',
  help: 'the sample standard deviation',
  ...ROOT,
  quotient: sample,
});

export const variancePop = aggregateOf({
  usage: 'var_pop(x)',
  help: 'the population variance',
  ...SQUARES,
  ofOne: 0,
  quotient: population,
});

export const stddevPop = aggregateOf({
  usage: 'stddev_pop(x)',
  help: 'the population standard deviation',
  ...ROOT,
  ofOne: 0,
  quotient: population,
});

export const sem = aggregateOf({
  usage: 'sem(x)',
  help: 'the standard error of the mean',
  ...ROOT,
  quotient(n, sums, whole) {
    const { top, bottom } = sample(n, sums, whole);
    return { top, bottom: bottom.times(n) };
  },
});

/** √(n (n − 1)) / (n − 2) × m3 / m2^1.5 */
export const skewness = aggregateOf({
  usage: 'skewness(x)',
  help: 'the sample-adjusted skewness, as in Excel; it needs three values, not all equal',
  ...ROOT,
  sums: POWER_SUMS.slice(0, 3),
  ofOne: null,
  quotient(n, [s1, s2, s3], whole) {
    const m2 = second(n, [s1, s2]);
    const m3 = n.times(n.times(s3).minus(s1.times(s2))).minus(whole(2).times(s1).times(m2));
    const divisor = n.minus(whole(2)).times(m2);
    const adjustment = n.times(n.minus(whole(1)));
    return { top: adjustment.times(m3).times(m3.absolute()), bottom: divisor.times(divisor).times(m2) };
  },
});

/** (n − 1) / ((n − 2) (n − 3)) × ((n + 1) m4 / m2² − 3 (n − 1)) */
export const kurtosis = aggregateOf({
  usage: 'kurtosis(x)',
  help: 'the sample-adjusted excess kurtosis, as in Excel; it needs four values, not all equal',
  arity: 1,
  sums: POWER_SUMS,
  ofOne: null,
  quotient(n, [s1, s2, s3, s4], whole) {
    const [one, two, three, four] = [1, 2, 3, 4].map(whole);
    const m2 = second(n, [s1, s2]);
    const outer = n.times(s4).minus(four.times(s1).times(s3));
    const inner = s1.times(s1).times(n.times(s2).plus(m2));
    const m4 = n.times(n).times(outer).plus(three.times(inner));
    const [squared, freedom] = [m2.times(m2), n.minus(one)];
    const excess = n.plus(one).times(m4).minus(three.times(freedom).times(squared));
    return { top: freedom.times(excess), bottom: n.minus(two).times(n.minus(three)).times(squared) };
  },
});
