// How two columns move together, over the rows that have both. In the formulas, `a` and `b` are the sums of the two
// arguments, and `ab` that of their products.
import { aggregateOf, type Ring } from './formula.js';
import { productsOf, sumOf } from './states/sums.js';

const CROSS_SUMS = [sumOf(0, 1), sumOf(1, 0), productsOf(0, 1)];
const LINE_SUMS = [...CROSS_SUMS, productsOf(1, 1, 0)];

/** n² times the covariance. */
function comoment<T extends Ring<T>>(n: T, a: T, b: T, ab: T): T {
  return n.times(ab).minus(a.times(b));
}

export const cov = aggregateOf({
  usage: 'cov(x, y)',
  help: 'the sample covariance',
  arity: 2,
  sums: CROSS_SUMS,
  quotient: (n, [a, b, ab], whole) => ({ top: comoment(n, a, b, ab), bottom: n.times(n.minus(whole(1))) }),
});

export const corr = aggregateOf({
  usage: 'corr(x, y)',
  help: "Pearson's correlation; empty if either column is constant",
  arity: 2,
  sums: [...CROSS_SUMS, productsOf(0, 0, 1), productsOf(1, 1, 0)],
  isRoot: true,
  ofOne: null,
  quotient(n, [a, b, ab, aa, bb]) {
    const cross = comoment(n, a, b, ab);
    return { top: cross.times(cross.absolute()), bottom: comoment(n, a, a, aa).times(comoment(n, b, b, bb)) };
  },
});

export const slope = aggregateOf({
  usage: 'slope(y, x)',
  help: 'the slope of the least-squares line of y on x; empty if x is constant',
  arity: 2,
  sums: LINE_SUMS,
  ofOne: null,
  quotient: (n, [a, b, ab, bb]) => ({ top: comoment(n, a, b, ab), bottom: comoment(n, b, b, bb) }),
});

export const intercept = aggregateOf({
  usage: 'intercept(y, x)',
  help: 'the value of that line where x is 0',
  arity: 2,
  sums: LINE_SUMS,
  ofOne: null,
  quotient: (n, [a, b, ab, bb]) => ({ top: a.times(bb).minus(b.times(ab)), bottom: comoment(n, b, b, bb) }),
});
