// Whichever tier works a row out, the answer is that of Decimal.
import { expect, test } from 'vitest';
import { absolute, add, compare, multiply, round } from '../../src/columns/numbers/arithmetic.js';
import { floorTo, remainder } from '../../src/columns/numbers/remainders.js';
import { choose } from '../../src/columns/rows/choices.js';
import { setSeconds } from '../../src/columns/dates/order.js';
import { divide, fromDoubles, squareRoot, toDoubles } from '../../src/columns/numbers/doubles.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { printNumbers } from '../../src/columns/numbers/print.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { POWER } from '../../src/query/functions/powers.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { nearestRatio, nearestRoot } from '../../src/scalars/rounding.js';
import { rolls } from './dice.js';

/** More than the kernel takes in one run. */
const ROWS = 301;

/** Short, long, huge and missing numbers, in a column of any scale. */
function column(dice) {
  const longest = dice.pick([4, 9, 17, 21, 30]);
  const numbers = Numbers.missing(ROWS, dice.pick([0, 0, 2, 6, 15]));
  const mayStray = longest > 9;
  for (let row = 0; row < ROWS; row++) {
    const scale = !mayStray ? numbers.scale : dice.oneIn(20) ? dice.below(400) - 200 : dice.below(24) - 3;
    const units = BigInt(dice.pick(['', '-']) + dice.digits(1 + dice.below(longest)));
    if (!dice.oneIn(30)) numbers.set(row, new Decimal(units, scale));
  }
  return numbers;
}

const valuesOf = (numbers) => Array.from({ length: numbers.length }, (_, row) => numbers.at(row));
const shown = (value) => String(typeof value === 'number' ? Decimal.of(value) : (value ?? ''));

function agrees(name, operate, exact) {
  test(name, () =>
    rolls(40, (dice) =>
      withScratch(() => {
        const [a, b] = [column(dice), column(dice)];
        const others = valuesOf(b);
        const expected = valuesOf(a).map((x, row) =>
          x && (exact.length < 2 || others[row]) ? shown(exact(x, others[row])) : '',
        );
        const result = operate(a, b);
        expect(printNumbers(result).strings()).toEqual(expected);
        expect(result.isComplete && expected.includes('')).toBe(false);
      }),
    ),
  );
}

agrees('adds', add, (x, y) => x.plus(y));
agrees(
  'subtracts',
  (a, b) => add(a, b, -1),
  (x, y) => x.minus(y),
);
agrees('multiplies', multiply, (x, y) => x.times(y));
agrees(
  'works on its own results',
  (a, b) => add(multiply(add(a, b), b), a, -1),
  (x, y) => x.plus(y).times(y).minus(x),
);
agrees('divides', divide, (x, y) => (y.sign === 0 ? null : nearestRatio(x, y)));
agrees('takes remainders', remainder, (x, y) => (y.sign === 0 ? null : x.remainder(y)));
agrees(
  'takes roots',
  (a) => squareRoot(a),
  (x) => (x.sign < 0 ? null : nearestRoot(x, Decimal.ONE)),
);
agrees(
  'takes signs off',
  (a) => absolute(a),
  (x) => x.absolute(),
);
agrees(
  'finds the nearest doubles',
  (a) => fromDoubles(toDoubles(a)),
  (x) => x.toNumber(),
);
agrees(
  'compares',
  (a, b) => new Numbers(Float64Array.from(compare(a, b, [4, 5, 6]).values, (truth) => (truth < 4 ? NaN : truth - 5))),
  (x, y) => x.compare(y),
);

const product = (a, b) => multiply(multiply(a, b), b);
const exactProduct = (x, y) => x.times(y).times(y);
agrees(
  'divides products',
  (a, b) => divide(product(a, b), multiply(a, a)),
  (x, y) => (x.sign === 0 ? null : nearestRatio(exactProduct(x, y), x.times(x))),
);
agrees(
  'rounds products',
  (a, b) => round(product(a, b), 3, 'half-away'),
  (x, y) => exactProduct(x, y).rounded(3),
);
agrees(
  'takes the roots of products',
  (a, b) => squareRoot(absolute(product(a, b))),
  (x, y) => nearestRoot(exactProduct(x, y).absolute(), Decimal.ONE),
);
agrees(
  'chooses among products',
  (a, b) => add(choose(compare(product(a, b), a, [2, 0, 0]), product(a, b), add(a, add(b, b, -1))), a),
  (x, y) => (exactProduct(x, y).compare(x) < 0 ? exactProduct(x, y) : x).plus(x),
);

test('raises to whole powers', () =>
  rolls(30, (dice) =>
    withScratch(() => {
      const [bases, exponents] = [column(dice), dice.list(ROWS, () => dice.below(dice.pick([4, 25])))];
      if (dice.oneIn(3)) for (let row = 1; row < ROWS; row++) bases.copy(row, bases, dice.oneIn(9) ? row : 0);
      const run = POWER.create({ expr: { args: [] } });
      const expected = valuesOf(bases).map((x, row) =>
        shown(x && new Decimal(x.units ** BigInt(exponents[row]), x.scale * exponents[row])),
      );
      expect(valuesOf(run([bases, new Numbers(Float64Array.from(exponents))], [])).map(shown)).toEqual(expected);
    }),
  ));

test('raises to negative powers, also where the exact one would pass the limit', () =>
  rolls(10, (dice) =>
    withScratch(() => {
      const [bases, times] = [column(dice), dice.list(ROWS, () => 1 + dice.below(dice.pick([3, 12])))];
      for (let row = 0; row < ROWS; row += 10) {
        bases.set(row, Decimal.parse(`${dice.pick(['1.00', '0.99', '-1.0'])}${dice.digits(16)}`));
        times[row] = dice.pick([360, 999]);
      }
      const exponents = new Numbers(Float64Array.from(times, (count) => -count));
      const expected = valuesOf(bases).map((x, row) =>
        shown(
          x?.sign ? nearestRatio(Decimal.ONE, new Decimal(x.units ** BigInt(times[row]), x.scale * times[row])) : null,
        ),
      );
      expect(valuesOf(POWER.create({ expr: { args: [] } })([bases, exponents], [])).map(shown)).toEqual(expected);
    }),
  ));

const WIDTH = Decimal.parse('0.25');
agrees(
  'finds bins',
  (a) => floorTo(a, Numbers.of(WIDTH).take(new Int32Array(ROWS))),
  (x) => x.times(Decimal.of(4)).rounded(0, 'floor').times(WIDTH),
);

for (const mode of ['half-away', 'floor', 'ceil', 'trunc']) {
  for (const places of [-8, 0, 2, 14])
    agrees(
      `rounds to ${places} places, ${mode}`,
      (a) => round(a, places, mode),
      (x) => x.rounded(places, mode),
    );
}

test('prints so many places', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const [numbers, places] = [column(dice), dice.below(30)];
      expect(printNumbers(numbers, places).strings()).toEqual(valuesOf(numbers).map((x) => x?.toFixed(places) ?? ''));
    }),
  ));

test('gives any double the digits that JavaScript prints', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const doubles = Float64Array.from({ length: 1000 }, () =>
        dice.oneIn(10)
          ? 2 ** (dice.below(400) - 200)
          : Number(`${dice.digits(1 + dice.below(18))}e${dice.below(dice.pick([40, 500])) - dice.pick([30, 250])}`),
      ).filter(Number.isFinite);
      expect(valuesOf(fromDoubles(doubles)).map(shown)).toEqual(Array.from(doubles, shown));
    }),
  ));

test('gives the doubles beside each power of ten the digits that JavaScript prints', () =>
  withScratch(() => {
    const powers = Float64Array.from({ length: 3 * 400 }, (_, index) => Number(`-1e${Math.floor(index / 3) - 200}`));
    const bits = new BigInt64Array(powers.buffer).map((own, index) => own + BigInt((index % 3) - 1));
    const doubles = new Float64Array(bits.buffer);
    expect(valuesOf(fromDoubles(doubles)).map(shown)).toEqual(Array.from(doubles, shown));
  }));

test('breaks ties among digits as JavaScript does', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const coarse = () => (2 ** 52 + dice.below(2 ** 26) * 2 ** 26 + dice.below(2 ** 26)) * 2 ** (dice.below(24) - 18);
      const doubles = Float64Array.from({ length: 1000 }, coarse);
      expect(valuesOf(fromDoubles(doubles)).map(shown)).toEqual(Array.from(doubles, shown));
    }),
  ));

test('takes remainders of long numbers by any short divisor', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const whole = (most) => Decimal.parse(dice.pick(['', '-']) + (1 + dice.below(8)) + dice.digits(dice.below(most)));
      const [a, b] = [21, 16].map((most) => {
        const numbers = Numbers.missing(ROWS);
        for (let row = 0; row < ROWS; row++) numbers.set(row, whole(most));
        return numbers;
      });
      expect(valuesOf(remainder(a, b)).map(shown)).toEqual(valuesOf(a).map((x, row) => shown(x.remainder(b.at(row)))));
    }),
  ));

test.each([
  [1_700_000_000, 123_456_789, '1700000000.123456789'],
  [1_700_000_000, -1, '1699999999.999999999'],
  [-62_000_000_000, 1, '-61999999999.999999999'],
  [-5, -10_000_001, '-5.010000001'],
  [0, -7, '-0.000000007'],
])('holds %i seconds and %i nanoseconds', (seconds, nanos, expected) => {
  const numbers = Numbers.missing(1, 6);
  setSeconds(numbers, 0, seconds, nanos);
  expect(shown(numbers.at(0))).toBe(expected);
});
