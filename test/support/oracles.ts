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
  const hundredths = rank * (sorted.length - 1);
  const [below, above = below] = sorted.slice(Math.floor(hundredths / 100));
  return plus(below, times([BigInt(hundredths % 100), 100n], minus(above, below)));
}
const ofPercentile = (rank, args) => ofSorted((sorted) => plain(percentile(sorted, rank)), args);

/** The sum of the products of deviations from the means. */
function comoment(rows, a, b) {
  const deviations = (values) => {
    const mean = over(total(values), exact(values.length));
    return values.map((value) => minus(value, mean));
  };
  const [left, right] = [a, b].map((column) => deviations(numbers(rows, column)));
  return total(left.map((deviation, index) => times(deviation, right[index])));
}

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
    return spread[0] === 0n ? '' : printed(compare(xy, exact(0)) * nearestSquareRoot(over(times(xy, xy), spread)));
  }),
  median: ofPercentile(50),
  ...Object.fromEntries(Array.from({ length: 101 }, (_, rank) => [`p${rank}`, ofPercentile(rank)])),
  quantile: ofPercentile(37, 'x, 0.37'),
  iqr: ofSorted((sorted) => plain(minus(percentile(sorted, 75), percentile(sorted, 25)))),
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

export const callOf = (name) => `${name}(${ORACLES[name].args}) as ${name}_of`;
export const csvOf = (rows) => `k,x,y,s\n${rows.map(({ k, x, y, s }) => `${k},${x},${y},${s}\n`).join('')}`;

/** Each key with its rows, in order of first appearance. */
export function groupsOf(rows) {
  const groups = new Map(rows.map(({ k }) => [k, []]));
  for (const row of rows) groups.get(row.k).push(row);
  return [...groups];
}
