// The kernel's first look misses no cell that the plain test takes for a marker.
import { expect, test } from 'vitest';
import { markedRows } from '../../src/columns/reading/marked-cells.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { Markers } from '../../src/scalars/markers.js';
import { Dice } from './dice.js';

const PIECES = [
  ['', '', '-', '+', '−', '$', '-$', 'EUR ', 'kr.'],
  ['', '0', '00', '9', '99', '1', '10'],
  ['', '', '.', ',', "'", ' '],
  ['', '0', '9', '000', '999', '005', '090'],
  ['', '', '', '.0', ',00', 'e1', 'E+03', 'e-2', '-', ' €', 'EUR', 'ms'],
];

test.each(['point', 'comma', 'unsettled', 'doubtful'])(
  'finds every spelling of a marker where the mark is %s',
  (rule) => {
    const dice = new Dice(1);
    const cells = dice
      .list(5000, () => PIECES.map((pieces) => dice.pick(pieces)).join(''))
      .filter((cell) => cell.trim());
    for (const given of [['0'], ['-9999', '99.9'], ['1e3', '100.5', 'EUR']]) {
      const markers = new Markers(given, rule);
      const marked = withScratch(() => Array.from(markedRows(Texts.of(cells), markers), (row) => cells[row].trim()));
      const plain = cells.filter((cell) => markers.has(cell)).map((cell) => cell.trim());
      expect(plain.length).toBeGreaterThan(5);
      expect(marked).toEqual(plain);
    }
  },
);
