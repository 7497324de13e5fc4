// Long numbers that are equal or nearly so, held at different places, where estimates alone would get them wrong.
import { expect, test } from 'vitest';
import { extremeOf } from '../../src/aggregates/states/extremes.js';
import { rankingOf } from '../../src/aggregates/states/ranking.js';
import { powersOf, productsOf } from '../../src/aggregates/states/sums.js';
import { valuesOf as allValuesOf } from '../../src/aggregates/states/values.js';
import { winnerOf } from '../../src/aggregates/states/winners.js';
import { absolute, add, multiply } from '../../src/columns/numbers/arithmetic.js';
import { floorTo, remainder } from '../../src/columns/numbers/remainders.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { packNumbers, unpackNumbers } from '../../src/columns/numbers/packing.js';
import { repeated } from '../../src/columns/numbers/repeated.js';
import { runningSums } from '../../src/columns/numbers/running-sums.js';
import { gatherNumbers } from '../../src/columns/rows/selection.js';
import { stacked } from '../../src/columns/rows/stacking.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { WireReader, WireWriter } from '../../src/columns/wire.js';
import { range, zeros } from '../../src/kernel/ranges.js';
import { scratch, withScratch } from '../../src/kernel/scratch.js';
import { PageDealer } from '../../src/operators/result/page-dealer.js';
import { EPOCHS } from '../../src/query/functions/epochs.js';
import { readPages } from '../../src/runtime/finishing/slices.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { rolls } from './dice.js';

const ROWS = 120;
const KEYS = 4;

/** Each is a few units of some far place from one of two round numbers, so that limbs are all zeros or all nines. */
function nearRound(dice) {
  const centres = dice.list(2, () => Decimal.parse(dice.pick(['0', '1', '-1', '0.5', '100', '-9999999', '1e-9'])));
  const farthest = dice.pick([3, 13, 20, 30]);
  const numbers = Numbers.missing(ROWS, dice.pick([0, 2, 9]));
  for (let row = 0; row < ROWS; row++)
    numbers.set(row, dice.pick(centres).plus(new Decimal(BigInt(dice.below(5) - 2), dice.below(farthest + 1))));
  return numbers;
}

/** Sums or products of those, among which are wide numbers, and at times decimals. */
const mixed = (dice) => (dice.oneIn(2) ? add : multiply)(nearRound(dice), nearRound(dice));

/** Makes sure that nothing still points into scratch memory that has been given back. */
const spoilScratch = () => withScratch(() => scratch.bytes(2 ** 18).fill(0x55));

const valuesOf = (numbers) => Array.from({ length: numbers.length }, (_, row) => numbers.at(row));
const shown = (numbers) => valuesOf(numbers).map(String);
const holds = (name, check) => test(name, () => rolls(60, (dice) => withScratch(() => check(dice))));

/** Feeds a state three columns of unlike scales, and gives each key's values in order of arrival. */
function fed(state, dice, argsOf = (numbers, labels) => [numbers, labels]) {
  const byKey = Array.from({ length: KEYS }, () => []);
  state.grow(KEYS);
  for (let position = 0; position < 3 * ROWS; position += ROWS) {
    withScratch(() => {
      const numbers = dice.pick([nearRound, mixed])(dice);
      const ids = Int32Array.from(range(0, ROWS), (row) => row % KEYS);
      const labels = Array.from(ids, (_, row) => String(position + row));
      state.add({ ids, rows: range(0, ROWS), position }, argsOf(numbers, Texts.of(labels)));
      ids.forEach((id, row) => byKey[id].push({ value: numbers.at(row), label: labels[row] }));
    });
    spoilScratch();
  }
  return byKey;
}

const bestOf = (rows, direction) => rows.reduce((a, b) => (b.value.compare(a.value) * direction > 0 ? b : a));

holds('carries and borrows run through every limb', (dice) => {
  const [a, b] = [nearRound(dice), nearRound(dice)];
  const each = (operate) => valuesOf(a).map((x, row) => String(operate(x, b.at(row))));
  expect(shown(add(a, b))).toEqual(each((x, y) => x.plus(y)));
  expect(shown(add(a, b, -1))).toEqual(each((x, y) => x.minus(y)));
  expect(shown(absolute(multiply(a, b)))).toEqual(each((x, y) => x.times(y).absolute()));
  expect(shown(add(multiply(a, b), a, -1))).toEqual(each((x, y) => x.times(y).minus(x)));
});

holds('gathering and packing keep every number, the wide ones too', (dice) => {
  const numbers = mixed(dice);
  const rows = Int32Array.from(dice.list(ROWS, () => dice.below(ROWS)));
  const expected = Array.from(rows, (row) => String(numbers.at(row)));
  expect(shown(unpackNumbers(packNumbers(gatherNumbers(numbers, rows))))).toEqual(expected);
});

holds('the extremes are exact', (dice) => {
  const direction = dice.pick([1, -1]);
  const state = extremeOf(0, direction).create();
  const expected = fed(state, dice).map((rows) => String(bestOf(rows, direction).value));
  expect(shown(state.read(range(0, KEYS)))).toEqual(expected);
  state.free();
});

holds('the earliest of the best rows wins', (dice) => {
  const direction = dice.pick([1, -1]);
  const state = winnerOf(0, 1, direction).create();
  const expected = fed(state, dice).map((rows) => bestOf(rows, direction).label);
  expect(state.read(range(0, KEYS)).strings()).toEqual(expected);
  state.free();
});

holds('cubes and fourth powers add up exactly', (dice) => {
  const degree = dice.pick([3, 4]);
  const state = powersOf(0, degree).create();
  const raised = ({ value: { units, scale } }) => new Decimal(units ** BigInt(degree), scale * degree);
  const byKey = fed(state, dice, (numbers) => Array(degree).fill(numbers));
  const expected = byKey.map((rows) => String(rows.map(raised).reduce((a, b) => a.plus(b))));
  const totals = state.read(range(0, KEYS));
  expect(expected.map((_, key) => String(totals.at(key)))).toEqual(expected);
  state.free();
});

holds('a rank finds its value and the next', (dice) => {
  const numbers = nearRound(dice);
  const sorted = valuesOf(numbers).sort((a, b) => a.compare(b));
  const rank = dice.oneIn(5) ? ROWS - 1 : dice.below(ROWS);
  const neighbours = rankingOf(Int32Array.of(ROWS), numbers).neighbours(Float64Array.of(rank));
  expect(neighbours.flatMap(shown)).toEqual([sorted[rank], sorted[rank + 1] ?? sorted[rank]].map(String));
});

holds('dealt rows outlive their scratch memory, and stack at any scales', (dice) => {
  const pages = [];
  const dealer = new PageDealer(1, 1, (_, page) => pages.push(page));
  const deal = () => {
    const numbers = mixed(dice);
    dealer.deal({ columns: [numbers], positions: new Float64Array(ROWS) }, zeros(ROWS));
    return shown(numbers);
  };
  const expected = dice.list(3, () => withScratch(deal)).flat();
  spoilScratch();
  dealer.flush();
  dealer.free();
  const last = mixed(dice);
  expect(shown(stacked([readPages(pages).columns[0], last]))).toEqual([...expected, ...shown(last)]);
});

holds('a list keeps its values through saving and merging', (dice) => {
  const [state, other] = [allValuesOf(0).create(), allValuesOf(0).create()];
  const [ids, keys] = [Int32Array.from(range(0, ROWS), (row) => +(row >= ROWS / 2)), range(0, 2)];
  for (const each of [state, other]) each.grow(2);
  const expected = withScratch(() => {
    const numbers = mixed(dice);
    state.add({ ids, rows: range(0, ROWS) }, [numbers]);
    return shown(numbers);
  });
  spoilScratch();
  const out = new WireWriter();
  withScratch(() => {
    state.save(keys, out);
    other.merge(keys, new WireReader(out.finish()));
  });
  state.free();
  spoilScratch();
  expect(shown(other.read(keys).values)).toEqual(expected);
  other.free();
});

holds('products of wide numbers add up exactly', (dice) => {
  const [a, b] = [mixed(dice), mixed(dice)];
  const state = productsOf(0, 1).create();
  state.grow(1);
  state.add({ ids: new Int32Array(ROWS), rows: range(0, ROWS) }, [a, b]);
  const expected = valuesOf(a).reduce((sum, x, row) => sum.plus(x.times(b.at(row))), Decimal.ZERO);
  expect(String(state.read(range(0, 1)).at(0))).toBe(String(expected));
  state.free();
});

holds('running sums are exact, and pass over what is missing', (dice) => {
  const numbers = dice.oneIn(2) ? mixed(dice) : nearRound(dice);
  const ids = Int32Array.from(range(0, ROWS), (row) => row >> 4);
  for (const row of dice.list(12, () => dice.below(ROWS))) numbers.set(row, null);
  let sum;
  const expected = valuesOf(numbers).map(
    (x, row) => (sum = (row % 16 === 0 ? Decimal.ZERO : sum).plus(x ?? Decimal.ZERO)),
  );
  expect(shown(runningSums(numbers, ids))).toEqual(expected.map(String));
});

holds('a repeated value is itself at any length of digits', (dice) => {
  const value = new Decimal(BigInt(dice.pick(['', '-']) + dice.digits(1 + dice.below(300))), dice.below(90) - 20);
  expect(shown(add(repeated(value, 2), repeated(value, 2)))).toEqual(Array(2).fill(String(value.plus(value))));
});

function numbersFrom(valueAt) {
  const numbers = Numbers.missing(ROWS);
  for (let row = 0; row < ROWS; row++) numbers.set(row, valueAt(row));
  return numbers;
}

holds('long ids have exact remainders and bins', (dice) => {
  const ids = numbersFrom(() => new Decimal(BigInt(dice.pick(['', '-']) + dice.digits(19)), dice.pick([0, 0, 2, -8])));
  const width = Decimal.parse(dice.pick(['7', '0.25', '1000000000', '86400000000000', '1e16', '12345678901234567.5']));
  const each = (operate) => valuesOf(ids).map((x) => String(operate(x)));
  expect(shown(remainder(ids, repeated(width, ROWS)))).toEqual(each((x) => x.remainder(width)));
  expect(shown(floorTo(ids, repeated(width, ROWS)))).toEqual(
    each((x) => x.minus(x.remainder(width).plus(width).remainder(width))),
  );
});

holds('numbers at or near a multiple of a long divisor have exact remainders and bins', (dice) => {
  const divisors = numbersFrom(() => Decimal.parse(`${dice.pick(['', '-'])}1${dice.digits(2)}.${dice.digits(15)}1`));
  const numbers = add(
    multiply(
      divisors,
      numbersFrom(() => Decimal.of(dice.below(7) - 3)),
    ),
    numbersFrom(() => new Decimal(BigInt(dice.below(3) - 1), dice.below(25))),
  );
  const each = (operate) => valuesOf(numbers).map((x, row) => String(operate(x, divisors.at(row))));
  expect(shown(remainder(numbers, divisors))).toEqual(each((x, y) => x.remainder(y)));
  expect(shown(floorTo(numbers, absolute(divisors)))).toEqual(
    each((x, y) => x.minus(x.remainder(y).plus(y.absolute()).remainder(y))),
  );
});

holds('a count with a long fraction is a time to the nanosecond', (dice) => {
  const [name, places] = dice.pick([
    ['epoch', 0],
    ['epoch_ms', 3],
    ['epoch_us', 6],
    ['epoch_ns', 9],
  ]);
  const seconds = dice.list(ROWS, () =>
    Decimal.parse(`${dice.pick(['', '', '-'])}${dice.digits(10)}.${dice.digits(11)}`),
  );
  const counts = numbersFrom((row) => new Decimal(seconds[row].units, seconds[row].scale - places));
  const { clocks, nanos } = EPOCHS[name].create()([counts], []);
  const found = Array.from(clocks, (clock, row) => BigInt(clock) * 10n ** 9n + BigInt(nanos[row]));
  expect(found).toEqual(seconds.map((each) => each.rounded(9, 'floor').unitsAt(9)));
});
