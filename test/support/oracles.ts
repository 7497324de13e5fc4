// Each built-in aggregate as a computation over a whole array of rows {x, y, s}, whose cells are text.
import {
  compare,
  exact,
  minus,
  nearest,
  nearestSquareRoot,
  over,
  plain,
  plus,
  printed,
  times,
  total,
} from './exact.js';

const having = (rows, ...columns) => rows.filter((row) => columns.every((column) => row[column] !== ''));
const numbers = (rows, column) => rows.map((row) => exact(row[column]));
const ratio = (top, bottom) => (bottom[0] === 0n ? '' : printed(nearest(over(top, bottom))));

const ofRows = (args, answer) => ({ args, answer });
const ofTexts = (answer) => ofRows('s', (rows) => answer(having(rows, 's').map(({ s }) => s)));
const ofSorted = (answer, args = 'x') =>
  ofRows(args, (rows) => {
    const sorted = numbers(having(rows, 'x'), 'x').sort(compare);
    return sorted.length === 0 ? '' : answer(sorted);
  });

function percentile(sorted, rank) {
  const [top, bottom] = times(exact(rank), [BigInt(sorted.length - 1), 100n]);
  const [below, above = below] = sorted.slice(Number(top / bottom));
  return plus(below, times([top % bottom, bottom], minus(above, below)));
}
const ofPercentile = (rank, args) => ofSorted((sorted) => plain(percentile(sorted, rank)), args);

const meanOf = (rows, column) => over(total(numbers(rows, column)), exact(rows.length));

/** The sum of the products of these columns' deviations from their means. */
function comoment(rows, ...columns) {
  const means = rows.length > 0 ? columns.map((column) => meanOf(rows, column)) : [];
  return total(rows.map((row) => columns.map((column, i) => minus(exact(row[column]), means[i])).reduce(times)));
}

const product = (...factors) => factors.map((factor) => (Array.isArray(factor) ? factor : exact(factor))).reduce(times);
const signedRoot = (signed, square) => printed(compare(signed, exact(0)) * nearestSquareRoot(square));

/** The answer is given the count, the sample variance, and the sum of the deviations to the power of `degree`. */
const ofShape = (degree, answer) =>
  ofRows('x', (all) => {
    const rows = having(all, 'x');
    const n = rows.length;
    if (n < degree || comoment(rows, 'x', 'x')[0] === 0n) return '';
    return answer(n, over(comoment(rows, 'x', 'x'), exact(n - 1)), comoment(rows, ...Array(degree).fill('x')));
  });

const ofLine = (answer) =>
  ofRows('y, x', (all) => {
    const rows = having(all, 'x', 'y');
    const spread = comoment(rows, 'x', 'x');
    return spread[0] === 0n ? '' : printed(nearest(answer(over(comoment(rows, 'x', 'y'), spread), rows)));
  });

const ofSpread = (other, lostFreedom, round) =>
  ofRows(other === 'x' ? 'x' : 'x, y', (all) => {
    const rows = having(all, 'x', other);
    const freedom = rows.length - lostFreedom;
    return freedom < 1 ? '' : printed(round(over(comoment(rows, 'x', other), exact(freedom))));
  });

const ofWinner = (direction) =>
  ofRows('s, x', (rows) => having(rows, 'x').sort((a, b) => direction * compare(exact(b.x), exact(a.x)))[0]?.s ?? '');

const mean = ofSorted((values) => ratio(total(values), exact(values.length)));
const countDistinct = ofTexts((texts) => String(new Set(texts).size));

/** `args` are the call's arguments, and `answer` its printed result. A sketch may be off by its `tolerance`. */
export const ORACLES = {
  count: ofRows('x', (rows) => String(having(rows, 'x').length)),
  missing: ofRows('x', (rows) => String(rows.length - having(rows, 'x').length)),
  sum: ofRows('x', (rows) => plain(total(numbers(having(rows, 'x'), 'x')))),
  min: ofSorted((sorted) => plain(sorted[0])),
  max: ofSorted((sorted) => plain(sorted.at(-1))),
  range: ofSorted((sorted) => plain(minus(sorted.at(-1), sorted[0]))),
  mean,
  avg: mean,
  weighted_mean: ofRows('x, y', (all) => {
    const rows = having(all, 'x', 'y');
    return ratio(total(rows.map(({ x, y }) => times(exact(x), exact(y)))), total(numbers(rows, 'y')));
  }),
  var: ofSpread('x', 1, nearest),
  stddev: ofSpread('x', 1, nearestSquareRoot),
  var_pop: ofSpread('x', 0, nearest),
  stddev_pop: ofSpread('x', 0, nearestSquareRoot),
  cov: ofSpread('y', 1, nearest),
  corr: ofRows('x, y', (all) => {
    const rows = having(all, 'x', 'y');
    const [xy, spread] = [comoment(rows, 'x', 'y'), times(comoment(rows, 'x', 'x'), comoment(rows, 'y', 'y'))];
    return spread[0] === 0n ? '' : signedRoot(xy, over(times(xy, xy), spread));
  }),
  median: ofPercentile(50),
  ...Object.fromEntries(
    [0, 0.1, 25, 37, 50, 75, 90, 95, 99, 99.9, 100].map((rank) => [`p${rank}`, ofPercentile(rank)]),
  ),
  quantile: ofPercentile(37, 'x, 0.37'),
  iqr: ofSorted((sorted) => plain(minus(percentile(sorted, 75), percentile(sorted, 25)))),
  sem: ofRows('x', (all) => {
    const rows = having(all, 'x');
    const n = rows.length;
    return n < 2 ? '' : printed(nearestSquareRoot(over(comoment(rows, 'x', 'x'), product(n, n - 1))));
  }),
  skewness: ofShape(3, (n, variance, cubes) => {
    const top = over(product(n, cubes), product(n - 1, n - 2));
    return signedRoot(top, over(product(top, top), product(variance, variance, variance)));
  }),
  kurtosis: ofShape(4, (n, variance, fourths) => {
    const first = over(product(n, n + 1, fourths), product(n - 1, n - 2, n - 3, variance, variance));
    return printed(nearest(minus(first, over(product(3, n - 1, n - 1), product(n - 2, n - 3)))));
  }),
  geomean: {
    ...ofRows('abs(x)', (all) => {
      const logarithms = having(all, 'x').map(({ x }) => Math.log(Math.abs(x)));
      return logarithms.length === 0 ? '' : String(Math.exp(logarithms.reduce((a, b) => a + b) / logarithms.length));
    }),
    tolerance: 1e-12,
  },
  mad: ofSorted((sorted) => {
    const distances = sorted.map((value) => minus(value, percentile(sorted, 50)));
    return plain(percentile(distances.map(([top, bottom]) => [top < 0n ? -top : top, bottom]).sort(compare), 50));
  }),
  slope: ofLine((slope) => slope),
  intercept: ofLine((slope, rows) => minus(meanOf(rows, 'y'), times(slope, meanOf(rows, 'x')))),
  first: ofTexts((texts) => texts[0] ?? ''),
  last: ofTexts((texts) => texts.at(-1) ?? ''),
  mode: ofTexts((texts) => {
    const frequency = (text) => texts.filter((other) => other === text).length;
    return texts.toSorted((a, b) => frequency(b) - frequency(a))[0] ?? '';
  }),
  argmax: ofWinner(1),
  argmin: ofWinner(-1),
  count_distinct: countDistinct,
  distinct: ofTexts((texts) => JSON.stringify([...new Set(texts)])),
  collect: ofTexts((texts) => JSON.stringify(texts)),
  approx_distinct: { ...countDistinct, tolerance: 0.03 },
  // A relative error holds only between two values of one sign.
  approx_quantile: {
    args: 'abs(x), 0.9',
    answer: (rows) => ofPercentile(90).answer(rows.map(({ x }) => ({ x: x.replace(/^-/, '') }))),
    tolerance: 0.01,
  },
};

export const callOf = (name) => `${name}(${ORACLES[name].args}) as \`${name}_of\``;
export const csvOf = (rows) => `k,x,y,s\n${rows.map(({ k, x, y, s }) => `${k},${x},${y},${s}\n`).join('')}`;

/** Each key with its rows, in order of first appearance. */
export function groupsOf(rows) {
  const groups = new Map(rows.map(({ k }) => [k, []]));
  for (const row of rows) groups.get(row.k).push(row);
  return [...groups];
}
