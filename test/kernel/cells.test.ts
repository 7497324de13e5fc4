// The kernel's parsers may leave any cell to TypeScript, but what they do read must be what TypeScript would.
import { expect, test } from 'vitest';
import { add, multiply } from '../../src/columns/numbers/arithmetic.js';
import { divide } from '../../src/columns/numbers/doubles.js';
import { Currencies } from '../../src/columns/reading/currencies.js';
import { parseNumbers } from '../../src/columns/reading/parse.js';
import { printNumbers } from '../../src/columns/numbers/print.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { readNumber } from '../../src/scalars/number-text.js';
import { exact, nearest, over, printed } from '../support/exact.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

/** Numbers that are mostly written alike, as a column's are. */
function numberColumn(dice, currencies) {
  const mark = dice.pick('.,');
  const separator = dice.pick(['', '', mark === '.' ? ',' : '.', dice.pick([' ', '\u00a0', '\u202f', "'"])]);
  const groups = dice.oneIn(4) ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const places = dice.pick([0, 0, 1, 2, 3, 3, 6, 11, 12, 13, 17, 30]);
  const longest = dice.pick([1, 3, 5, 7, 13, 16, 21, 45]);
  const rarity = dice.pick([2, 10, 60]);
  const cells = dice.list(dice.pick([1, 31, 33, 200]), () => {
    const whole = dice.oneIn(30) ? `900719925474099${dice.below(4)}` : dice.digits(1 + dice.below(longest));
    const fraction = dice.digits(dice.oneIn(rarity) ? dice.below(26) : places);
    let cell =
      whole.replace(/^0(?=$)/, dice.pick(['0', ''])).replace(groups, separator) + (fraction && mark + fraction);
    if (dice.oneIn(4 * rarity)) cell += `${mark}-`;
    if (dice.oneIn(2 * rarity)) cell += `e${dice.pick(['', '-', '+'])}${dice.below(120)}`;
    if (dice.oneIn(2 * rarity)) cell = dice.pick([`-${cell}`, `(${cell})`]);
    const currency = dice.pick(currencies);
    if (dice.oneIn(rarity)) cell = dice.pick([currency + cell, `${currency} ${cell}`, `${cell}\u00a0${currency}`]);
    if (dice.oneIn(4))
      cell = dice.oneIn(rarity) ? dice.pick([`(${cell})`, `+${cell}`, `${cell}-`, `−${cell}`]) : `-${cell}`;
    if (dice.oneIn(4 * rarity)) cell = ` ${cell} `;
    return dice.oneIn(rarity) ? dice.damaged(cell, '0.,- e/:+()') : cell;
  });
  return { cells, places, rule: dice.pick([mark === '.' ? 'point' : 'comma', 'point', 'unsettled', 'doubtful']) };
}

test('reads no number otherwise than readNumber does', () =>
  rolls(600, (dice) =>
    withScratch(() => {
      const symbols = dice.list(2, () => dice.pick(['', '$', 'US$', '€', 'EUR', 'kr', 'kr.']));
      const { cells, places, rule } = numberColumn(dice, symbols);
      const currencies = new Currencies();
      const scale = dice.pick([0, Math.min(places, 12), dice.below(13)]);
      const { vector, unparsed, marks } = currencies.parse(packed(cells), rule, scale);
      const texts = printNumbers(vector).strings();
      const wrong = cells.filter((cell, row) => {
        if (cell === '' || unparsed.includes(row)) return texts[row] !== '';
        const reading = readNumber(cell, rule);
        return reading.value?.toString() !== texts[row] || reading.currency !== currencies.symbols[marks?.[row] - 1];
      });
      expect(wrong, `${rule} at a scale of ${scale}`).toEqual([]);
    }),
  ));

test('reads short numbers with any number of places as readNumber does', () =>
  rolls(600, (dice) =>
    withScratch(() => {
      const [mark, scale] = [dice.pick('.,'), 1 + dice.below(7)];
      const rule = dice.pick([mark === '.' ? 'point' : 'comma', 'unsettled', 'doubtful']);
      const cells = dice.list(dice.pick([32, 101]), () => {
        const fraction = dice.digits(dice.below(scale + 1));
        const cell = dice.pick(['', '', '-']) + dice.digits(1 + dice.below(4)) + (fraction && mark + fraction);
        return dice.oneIn(6) ? dice.damaged(cell, '0..,,-/:') : cell;
      });
      const { vector, unparsed } = parseNumbers(packed(cells), rule, scale);
      const texts = printNumbers(vector).strings();
      const expected = (cell, row) =>
        cell === '' || unparsed.includes(row) ? '' : readNumber(cell, rule).value?.toString();
      expect(
        cells.filter((cell, row) => expected(cell, row) !== texts[row]),
        rule,
      ).toEqual([]);
    }),
  ));

test.each([
  '$1,200.50',
  '-$5',
  '$-5',
  '($5.25)',
  ' $ 5 ',
  '5 €',
  '12,34,567.5',
  "1'200",
  '.5',
  '5.25-',
  '−5',
  '1'.repeat(30),
  `-${'9'.repeat(20)}.${'1'.repeat(18)}`,
])('leaves no cell of a column like %s to TypeScript', (cell) =>
  withScratch(() => expect(new Currencies().parse(packed(Array(20).fill(cell)), 'point').unparsed).toHaveLength(0)),
);

test('prints long and wide numbers of any size', () =>
  rolls(40, (dice) =>
    withScratch(() => {
      const columns = dice.list(2, () =>
        dice.list(100, () => `${dice.pick(['', '-'])}1${dice.digits(dice.below(18))}e${dice.below(120) - 70}`),
      );
      const [a, b] = columns.map((cells) => parseNumbers(packed(cells), 'point').vector);
      for (const numbers of [a, multiply(a, b), add(a, b)])
        expect(printNumbers(numbers).strings()).toEqual(columns[0].map((_, row) => numbers.at(row).toString()));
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

test('reads numbers whose mark floats, as C and Python print them', () =>
  rolls(200, (dice) =>
    withScratch(() => {
      const rule = dice.pick(['point', 'unsettled', 'doubtful']);
      const withExponents = dice.oneIn(2);
      const sound = dice.list(100, () => {
        const fraction = dice.oneIn(4) ? '' : `.${dice.digits(1 + dice.below(9))}`;
        const exponent = withExponents && dice.oneIn(2) ? dice.pick('eE') + dice.pick('+-') + dice.digits(2) : '';
        return dice.pick(['', '-']) + dice.digits(1 + dice.below(9)) + fraction + exponent;
      });
      const cells = sound.map((cell) => (dice.oneIn(4) ? dice.damaged(cell, '0.,-+)/eE:?') : cell));
      const { vector, unparsed } = parseNumbers(packed(cells), rule);
      const texts = printNumbers(vector).strings();
      const wrong = cells.filter((cell, row) =>
        unparsed.includes(row) || cell === ''
          ? cell === sound[row] && rule !== 'doubtful'
          : texts[row] !== readNumber(cell, rule).value?.toString(),
      );
      expect(wrong).toEqual([]);
    }),
  ));
