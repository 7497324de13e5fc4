import fc from 'fast-check';
import { expect, test } from 'vitest';
import { divide } from '../../src/columns/numbers/doubles.js';
import { printNumbers } from '../../src/columns/numbers/print.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { nearestRatio, nearestRoot } from '../../src/scalars/rounding.js';
import { exact, nearest, nearestSquareRoot, over, plain, plus, printed, times } from '../support/exact.js';
import { anyNumber, holds } from '../support/generators.js';

const positive = anyNumber.map((text) => text.replace(/^-/, '')).filter((text) => Number(text) > 0);

test('adds and multiplies as BigInt fractions do', () =>
  holds(500, anyNumber, anyNumber, (a, b) => {
    const [x, y] = [Decimal.parse(a), Decimal.parse(b)];
    expect([x.plus(y), x.times(y)].map(String)).toEqual([plus, times].map((step) => plain(step(exact(a), exact(b)))));
  }));

test.each([
  ['0.125', 2, '0.13'],
  ['-0.125', 2, '-0.13'],
  ['-0.004', 2, '0.00'],
  ['99.5', 0, '100'],
  ['1e2', 1, '100.0'],
])('rounds %s to %i places as %s', (text, places, fixed) => {
  expect(Decimal.parse(text).toFixed(places)).toBe(fixed);
});

test('rounds a ratio and its root to the nearest double', () =>
  holds(500, positive, positive, (a, b) => {
    const [x, y, ratio] = [Decimal.parse(a), Decimal.parse(b), over(exact(a), exact(b))];
    expect([nearestRatio(x, y), nearestRoot(x, y)]).toEqual([nearest(ratio), nearestSquareRoot(ratio)]);
  }));

test.each([
  ['9007199254740993', 9007199254740992],
  ['9007199254740995', 9007199254740996],
  ['9007199254740993.000000000000000000001', 9007199254740994],
])('rounds %s, at or just past a tie, to %d', (text, double) => {
  expect(nearestRatio(Decimal.parse(text), Decimal.ONE)).toBe(double);
});

test('divides short numbers to the digits that String gives', () => {
  const whole = fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.integer({ min: -1000, max: 1000 }));
  const powerOfTwo = fc.nat(52).map((exponent) => 2 ** exponent);
  const pairs = fc.array(fc.tuple(fc.oneof(whole, powerOfTwo), fc.oneof(whole, powerOfTwo)), { size: 'large' });
  return holds(300, pairs, (rows) =>
    withScratch(() => {
      const [a, b] = [0, 1].map((side) => new Numbers(Float64Array.from(rows, (row) => row[side])));
      expect(printNumbers(divide(a, b)).strings()).toEqual(rows.map(([x, y]) => (y === 0 ? '' : printed(x / y))));
    }),
  );
});
