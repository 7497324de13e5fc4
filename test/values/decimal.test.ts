import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decimal } from '../../src/values/decimal.js';
import { nearestRatio, nearestRoot } from '../../src/values/rounding.js';
import { shortestDigits } from '../../src/values/shortest.js';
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

test('finds the digits that String gives, wherever it answers', async () => {
  let answered = 0;
  await holds(5000, fc.oneof(fc.double({ min: 1e-6, max: 1e16, noNaN: true }), anyNumber.map(Number)), (value) => {
    const digits = shortestDigits(value);
    if (!digits) return;
    answered++;
    const units = BigInt(digits.high) * 10n ** 7n + BigInt(digits.low);
    expect(printed(`${units}e${-digits.scale}`)).toBe(printed(value));
  });
  expect(answered).toBeGreaterThan(0);
});
