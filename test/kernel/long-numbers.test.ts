// Long numbers that are equal or nearly so, held at different places, where estimates alone would get them wrong.
import { expect, test } from 'vitest';
import { extremeOf } from '../../src/aggregates/states/extremes.js';
import { rankingOf } from '../../src/aggregates/states/ranking.js';
import { powersOf } from '../../src/aggregates/states/sums.js';
import { winnerOf } from '../../src/aggregates/states/winners.js';
import { add, multiply } from '../../src/columns/numbers/arithmetic.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { packNumbers, unpackNumbers } from '../../src/columns/numbers/packing.js';
import { gatherNumbers } from '../../src/columns/rows/selection.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { range } from '../../src/kernel/ranges.js';
import { withScratch } from '../../src/kernel/scratch.js';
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

const valuesOf = (numbers) => Array.from({ length: numbers.length }, (_, row) => numbers.at(row));
const shown = (numbers) => valuesOf(numbers).map(String);
const holds = (name, check) => test(name, () => rolls(60, (dice) => withScratch(() => check(dice))));

/** Feeds a state three columns of unlike scales, and gives each key's values in order of arrival. */
function fed(state, dice, argsOf = (numbers, labels) => [numbers, labels]) {
  const byKey = Array.from({ length: KEYS }, () => []);
  state.grow(KEYS);
  for (let position = 0; position < 3 * ROWS; position += ROWS) {
    const numbers = nearRound(dice);
    const ids = Int32Array.from(range(0, ROWS), (row) => row % KEYS);
    const labels = Array.from(ids, (_, row) => String(position + row));
    state.add({ ids, rows: range(0, ROWS), position }, argsOf(numbers, Texts.of(labels)));
    ids.forEach((id, row) => byKey[id].push({ value: numbers.at(row), label: labels[row] }));
  }
  return byKey;
}

const bestOf = (rows, direction) => rows.reduce((a, b) => (b.value.compare(a.value) * direction > 0 ? b : a));

holds('carries and borrows run through every limb', (dice) => {
  const [a, b] = [nearRound(dice), nearRound(dice)];
  const each = (operate) => valuesOf(a).map((x, row) => String(operate(x, b.at(row))));
  expect(shown(add(a, b))).toEqual(each((x, y) => x.plus(y)));
  expect(shown(add(a, b, -1))).toEqual(each((x, y) => x.minus(y)));
  expect(shown(add(multiply(a, b), a, -1))).toEqual(each((x, y) => x.times(y).minus(x)));
});

holds('gathering and packing keep every number, the wide ones too', (dice) => {
  const numbers = (dice.oneIn(2) ? add : multiply)(nearRound(dice), nearRound(dice));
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
