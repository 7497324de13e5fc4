import { expect, test, vi } from 'vitest';
import { Totals } from '../../src/aggregates/states/totals.js';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { outcomeOf, rowsOf } from '../support/library.js';

const of = (aggregates, values, more) => outcomeOf(`x\n${values.join('\n')}\n`, { aggregates, ...more });

test.each([
  // The examples in Excel's help for SKEW and KURT.
  ['round(skewness(x), 6)', [3, 4, 5, 2, 3, 4, 5, 6, 4, 7], '0.359543'],
  ['round(kurtosis(x), 6)', [3, 4, 5, 2, 3, 4, 5, 6, 4, 7], '-0.1518'],
  ['skewness(x), kurtosis(x)', [1, 2, 3], '0:'],
  ['skewness(x), kurtosis(x), sem(x)', [0.1, 0.1, 0.1, 0.1], '::0'],
  [
    'skewness(x), kurtosis(x)',
    ['1000000000000001', '1000000000000002', '1000000000000003', '1000000000000004'],
    '0:-1.2',
  ],
  ['mad(x)', [1, 1, 2, 2, 4, 6, 9], '1'],
  ['slope(2 * x + 0.1, x), intercept(2 * x + 0.1, x)', [0.1, 0.2, 0.7], '2:0.1'],
  ['p99.9(x), P0.5(x), p7(x)', [0, 1000], '999:5:70'],
  ['geomean(x)', [2, 8], '4'],
  ['geomean(x)', [0.3, 0.3, 0.3], '0.3'],
  ['geomean(x)', [1, 2], '1.4142135623731'],
  ['geomean(x)', [5, 0], '0'],
  ['geomean(x)', [5, 0, -1], ''],
  ['geomean(x)', ['1e400', '9e-398'], '30'],
])('%s of %j is "%s"', async (aggregates, values, expected) => {
  expect(await of(aggregates, values)).toBe(expected);
});

test('a percentile with a fraction works bare, and in --sort', async () => {
  const files = write('in.csv', 'k,v\na,1\nb,2\nb,12\n');
  expect(await rowsOf({ aggregates: 'p99.9', key: 'k', sort: '-p99.9_v', files })).toEqual([
    { k: 'b', 'p99.9_v': 11.99 },
    { k: 'a', 'p99.9_v': 1 },
  ]);
  expect(await of('p100.1', [1])).toMatch('unknown aggregate');
});

test("a custom aggregate may take a statistic's name", async () => {
  expect(await of('mad(x)', [1, 5], { aggregator: { mad: { reduce: Math.max } } })).toBe('5');
});

test('ordinary keys are finished without BigInt, those with one value or equal ones too', async () => {
  const row = (i) => `${i < 50 ? -i : i % 300},${i % 3 === 0 ? 7.25 : (i * 7919) % 10_007},${(i % 89) / 7}`;
  const files = write('in.csv', `k,x,y\n${lines(3000, row)}`);
  const exactly = vi.spyOn(Totals.prototype, 'at');
  await rowsOf({ aggregates: 'stddev_pop(x), skewness(x), kurtosis(x), sum(y)', key: 'k', files, threads: 1 });
  expect(exactly).not.toHaveBeenCalled();
  exactly.mockRestore();
});

test('the geometric mean of a number and its square is its power of 1.5, however far from 1', async () => {
  const exponents = [-200, -40, -12, 0, 12, 40, 100];
  const rows = exponents.map((exponent) => `${exponent},4e${exponent}\n${exponent},16e${2 * exponent}\n`);
  const means = await rowsOf({
    aggregates: 'geomean(x) as g',
    key: 'k',
    files: write('in.csv', `k,x\n${rows.join('')}`),
  });
  expect(means.map(({ g }) => Number(g))).toEqual(exponents.map((exponent) => Number(`8e${1.5 * exponent}`)));
});

test.each([
  ['two limbs', 1_234_567n],
  ['three limbs', 123_456_789_012_345n],
])('the shape of numbers of %s and either sign is that of their small factors', async (_, factor) => {
  const shape = (times) => {
    const values = Array.from({ length: 4000 }, (_, row) => BigInt(((row * row) % 17) - 8) * times);
    return of('skewness(x), kurtosis(x)', values);
  };
  expect(await shape(factor * 7n)).toBe(await shape(1n));
});
