// Loops that take several rows at a step give what plain ones do, whatever is left over for the last step.
import { expect, test } from 'vitest';
import { countOf } from '../../src/aggregates/states/counts.js';
import { sumOf } from '../../src/aggregates/states/sums.js';
import { add, compare, multiply } from '../../src/columns/numbers/arithmetic.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { parseNumbers } from '../../src/columns/reading/parse.js';
import { choose, missingIn } from '../../src/columns/rows/choices.js';
import { rowsWithByte } from '../../src/columns/rows/selection.js';
import { spreadRows } from '../../src/columns/rows/stacking.js';
import { testTexts, TextTest } from '../../src/columns/texts/operations.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../src/columns/truths.js';
import { range, zeros } from '../../src/kernel/ranges.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { Dice } from './dice.js';

const LENGTHS = [0, 1, 2, 3, 4, 5, 15, 16, 17, 63, 64, 65, 130];
const truthOf = (holds) => (holds ? TRUE : FALSE);
const truthsOf = (dice, length) => dice.list(length, () => dice.pick([FALSE, UNKNOWN, TRUE]));
const shown = (numbers) => Array.from(numbers.units, (_, row) => String(numbers.at(row)));

function atEachLength(name, check) {
  test(name, () => {
    for (const length of LENGTHS)
      for (const seed of [1, 2, 3]) withScratch(() => check(new Dice(seed + length), length));
  });
}

atEachLength('lists, counts and turns truths', (dice, length) => {
  const plain = truthsOf(dice, length);
  const truths = new Truths(Uint8Array.from(plain));
  const rows = [...plain.keys()].filter((row) => plain[row] === TRUE);
  expect([...rowsWithByte(truths.values, TRUE, range(0, length))]).toEqual(rows);
  expect(truths.count(TRUE)).toBe(rows.length);
  expect([...truths.unlessTrue().values]).toEqual(plain.map((truth) => truthOf(truth !== TRUE)));
  expect([...truths.unlessFalse().values]).toEqual(plain.map((truth) => truthOf(truth !== FALSE)));
});

atEachLength('chooses, spreads and finds empty texts', (dice, length) => {
  const [plain, words] = [truthsOf(dice, length), dice.list(length, () => dice.pick(['', 'a', 'bc']))];
  const chosen = choose(new Truths(Uint8Array.from(plain)), Texts.of(words), Texts.filled(length, 'other'));
  expect(chosen.strings()).toEqual(words.map((word, row) => (plain[row] === TRUE ? word : 'other')));
  expect([...missingIn(Texts.of(words)).values]).toEqual(words.map((word) => truthOf(word === '')));
  const rows = Int32Array.from(plain.keys()).filter((row) => plain[row] === TRUE);
  const spread = spreadRows(Texts.of(words).take(rows), rows, length);
  expect(spread.strings()).toEqual(words.map((word, row) => (plain[row] === TRUE ? word : '')));
});

atEachLength('tests texts against one opening', (dice, length) => {
  const part = 'abcdefghijklmnopq'.slice(0, dice.pick([0, 1, 15, 16, 17]));
  const words = dice.list(length, () => dice.pick([part, `${part}x`, part.slice(0, -1), `${part.slice(0, -1)}x`]));
  const tested = (kind) => [...testTexts(kind, Texts.of(words), Texts.filled(length, part)).values];
  expect(tested(TextTest.Equals)).toEqual(words.map((word) => truthOf(word === part)));
  expect(tested(TextTest.StartsWith)).toEqual(words.map((word) => truthOf(word.startsWith(part))));
});

atEachLength('adds, multiplies and compares, near the greatest safe integer too', (dice, length) => {
  const column = () => dice.list(length, () => dice.pick([0, -3, 7, 2 ** 52 + 1, 2 ** 53 - 1, NaN]));
  const [left, right] = [column(), column()];
  const [a, b] = [left, right].map((units) => new Numbers(Float64Array.from(units)));
  const each = (operate, missing) =>
    left.map((x, row) => (Number.isNaN(x + right[row]) ? missing : operate(BigInt(x), BigInt(right[row]))));
  expect(shown(add(a, b))).toEqual(each((x, y) => String(x + y), 'null'));
  expect(shown(multiply(a, b))).toEqual(each((x, y) => String(x * y), 'null'));
  expect([...compare(a, b, [TRUE, FALSE, FALSE]).values]).toEqual(each((x, y) => truthOf(x < y), UNKNOWN));
});

atEachLength('sums and counts for a lone key, on either side of the greatest safe integer', (dice, length) => {
  const largest = dice.pick([9, 2 ** 48, 2 ** 53 - 1]);
  const units = dice.list(length + 1, () => dice.pick([largest, -largest, largest, 1]));
  const [sums, counts] = [sumOf(0).create(), countOf().create()];
  for (const state of [sums, counts]) {
    state.grow(1);
    state.add({ ids: zeros(units.length), rows: range(0, units.length) }, [new Numbers(Float64Array.from(units))]);
  }
  expect(String(sums.read(zeros(1)).at(0))).toBe(String(units.reduce((sum, each) => sum + BigInt(each), 0n)));
  expect(shown(counts.read(zeros(1)))).toEqual([String(units.length)]);
  for (const state of [sums, counts]) state.free();
});

atEachLength('parses numbers of 16 to 20 whole digits', (dice, length) => {
  const cell = () => `${dice.pick(['', '-'])}9${dice.digits(15 + dice.below(5))}${dice.pick(['', '', '.5', '.125'])}`;
  const cells = dice.list(length, cell);
  expect(shown(parseNumbers(Texts.of(cells), 'point').vector)).toEqual(cells);
});
