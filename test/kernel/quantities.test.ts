// The kernel may leave any cell with a unit to TypeScript, but what it does read must be what TypeScript would.
import { expect, test } from 'vitest';
import { DateReader, NumberReader } from '../../src/columns/reading/cell-readers.js';
import { parseQuantities } from '../../src/columns/reading/parse.js';
import { asTexts } from '../../src/columns/vector.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { readNumber } from '../../src/scalars/number-text.js';
import { DURATION, SIZE } from '../../src/scalars/quantities.js';
import { unitForm } from '../../src/scalars/units.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const MARKS = ['point', 'comma', 'unsettled', 'doubtful'];
const numberOf = (dice) =>
  dice.digits(1 + dice.below(dice.pick([3, 3, 17]))) +
  dice.list(dice.pick([0, 0, 0, 1, 2]), () => dice.pick('.,') + dice.digits(3)).join('') +
  (dice.oneIn(3) ? dice.pick('.,') + dice.digits(1 + dice.below(dice.pick([4, 20]))) : '');
const spoilt = (dice, cell) => (dice.oneIn(4) ? dice.damaged(cell, '0-+.,: eEs(') : cell);

test.each([
  ['durations', DURATION],
  ['sizes', SIZE],
])('reads %s no otherwise than TypeScript does', (_, quantity) =>
  rolls(60, (dice) =>
    withScratch(() => {
      const term = () => numberOf(dice) + dice.pick(['', '', ' ']) + dice.pick(['', ...quantity.units().keys()]);
      const clock = () => `${dice.below(200)}:${dice.digits(2)}:${dice.digits(2)}${dice.pick(['', '.5', ',250'])}`;
      const lap = () => `${numberOf(dice)}:${dice.digits(2)}${dice.pick(['', '.5', ',250', '.125'])}`;
      const field = (letter) => (dice.oneIn(2) ? numberOf(dice) + letter : '');
      const iso = () => `P${field('W')}${field('D')}${dice.pick(['T', 'T', ''])}${[...'HMS'].map(field).join('')}`;
      const days = () => numberOf(dice) + dice.pick(['-', ' day ', ' days, ', ' days ']) + clock();
      const size = () =>
        dice.oneIn(3)
          ? dice.pick([clock, lap, iso, days])()
          : dice.list(dice.pick([1, 1, 2, 3]), term).join(dice.pick(['', ' ']));
      const cells = dice.list(300, () => spoilt(dice, dice.pick(['', '', '-']) + size()));
      const mark = dice.pick(MARKS);
      const { vector, unparsed } = parseQuantities(packed(cells), quantity, mark);
      const isWrong = (cell, row) =>
        cell && !unparsed.includes(row) && `${vector.at(row)}` !== `${quantity.read(cell, mark)}`;
      expect(cells.filter(isWrong)).toEqual([]);
      expect(unparsed.length).toBeLessThan(0.97 * cells.length);
    }),
  ),
);

test.each([
  ['numbers', () => new NumberReader({ mark: 'point' }, 'x'), ['7', '-2.50', '1234567890.1234567890123', '$3', 'x']],
  ['dates', () => new DateReader({}, 'x'), ['2024-02-29', '2024-03', '2024-01-01T10:00:00.5+02:00', 'x']],
])('reads %s alike once it has found their column sparse', (_, newReader, values) =>
  rolls(20, (dice) =>
    withScratch(() => {
      const read = (reader, cells) => {
        const doubts = [];
        const printed = asTexts(reader.read(packed(cells), doubts)).strings();
        return { printed, doubted: doubts.map(({ row }) => row) };
      };
      const blanks = dice.pick([[''], ['', 'NA', 'null', ' - ']]);
      const practised = newReader();
      read(
        practised,
        dice.list(100, () => dice.pick(blanks)),
      );
      const cells = dice.list(dice.pick([1, 200]), () => dice.pick(dice.oneIn(3) ? values : blanks));
      expect(read(practised, cells)).toEqual(read(newReader(), cells));
    }),
  ),
);

test('reads past the units that it has learnt as readNumber does', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const forms = dice.list(3, () =>
        dice.pick(['# kg', '#kg', '#%', '# m/s', 'No.#', 'v #', '$#K', '(#) t', '#e', '#', '# €/h', '.#x']),
      );
      const cells = dice.list(200, () =>
        spoilt(dice, dice.pick(forms).replace('#', dice.pick(['', '', '-']) + numberOf(dice))),
      );
      const [mark, doubts] = [dice.pick(MARKS), []];
      const numbers = new NumberReader({ mark }, 'x', true).read(packed(cells), doubts);
      const units = new Map(doubts.filter(({ unit }) => unit?.kind).map(({ row, unit }) => [row, unit.currency]));
      const expected = cells.map((cell) => {
        const { value, unit } = readNumber(cell, mark, true);
        return [cell, `${value ?? null}`, value?.sign ? unitForm(unit) : undefined];
      });
      expect(cells.map((cell, row) => [cell, `${numbers.at(row)}`, units.get(row)])).toEqual(expected);
    }),
  ));
