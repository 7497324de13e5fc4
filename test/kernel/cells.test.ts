// The kernel's parsers may leave any cell to TypeScript, but what they do read must be what TypeScript would.
import { expect, test } from 'vitest';
import { divide } from '../../src/columns/numbers/doubles.js';
import { parseNumbers } from '../../src/columns/reading/parse.js';
import { printNumbers } from '../../src/columns/numbers/print.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { readNumber } from '../../src/scalars/number-text.js';
import { exact, nearest, over, printed } from '../support/exact.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

/** Numbers that are mostly written alike, as a column's are. */
function numberColumn(dice, currency) {
  const mark = dice.pick('.,');
  const separator = dice.pick(['', '', mark === '.' ? ',' : '.', dice.pick([' ', '\u00a0', '\u202f'])]);
  const places = dice.pick([0, 0, 1, 2, 3, 3, 6, 11, 12, 13, 17]);
  const longest = dice.pick([1, 3, 5, 7, 13, 16, 21]);
  const rarity = dice.pick([2, 10, 60]);
  const cells = dice.list(dice.pick([1, 31, 33, 200]), () => {
    const whole = dice.oneIn(30) ? `900719925474099${dice.below(4)}` : dice.digits(1 + dice.below(longest));
    const fraction = dice.digits(dice.oneIn(rarity) ? dice.below(26) : places);
    let cell = whole.replace(/\B(?=(\d{3})+$)/g, separator) + (fraction && mark + fraction);
    if (dice.oneIn(2 * rarity)) cell += `e${dice.pick(['', '-', '+'])}${dice.below(120)}`;
    if (dice.oneIn(rarity)) cell = dice.pick([currency + cell, `${currency} ${cell}`, `${cell}\u00a0${currency}`]);
    if (dice.oneIn(4)) cell = dice.oneIn(rarity) ? dice.pick([`(${cell})`, `+${cell}`]) : `-${cell}`;
    return dice.oneIn(rarity) ? dice.damaged(cell, '0.,- e/:+()') : cell;
  });
  return { cells, places, rule: dice.pick([mark === '.' ? 'point' : 'comma', 'point', 'unsettled', 'doubtful']) };
}

test('reads no number otherwise than readNumber does', () =>
  rolls(600, (dice) =>
    withScratch(() => {
      const currency = dice.pick(['', '$', '€', 'EUR', 'kr', 'kr.']);
      const { cells, places, rule } = numberColumn(dice, currency);
      const scale = dice.pick([0, Math.min(places, 12), dice.below(13)]);
      const { vector, unparsed } = parseNumbers(packed(cells), rule, scale, currency);
      const texts = printNumbers(vector).strings();
      const wrong = cells.filter((cell, row) => {
        if (cell === '' || unparsed.includes(row)) return texts[row] !== '';
        const reading = readNumber(cell, rule);
        return reading.value?.toString() !== texts[row] || (reading.currency ?? currency) !== currency;
      });
      expect(wrong, `${rule} at a scale of ${scale}`).toEqual([]);
    }),
  ));

test('divides to the shortest digits of the nearest double', () =>
  rolls(40, (dice) =>
    withScratch(() => {
      const [tops, bottoms] = dice.list(2, () => {
        const places = dice.pick([0, 0, 2, 7]);
        const whole = () =>
          dice.oneIn(5) ? 2 ** dice.below(40) : 1 + Number(dice.digits(1 + dice.below(15 - places)));
        return dice.list(300, () => `${dice.pick(['', '-'])}${whole()}.${dice.digits(places)}`);
      });
      const [a, b] = [tops, bottoms].map((cells) => parseNumbers(packed(cells), 'point').vector);
      const expected = tops.map((top, row) => printed(nearest(over(exact(top), exact(bottoms[row])))));
      expect(printNumbers(divide(a, b)).strings()).toEqual(expected);
    }),
  ));
