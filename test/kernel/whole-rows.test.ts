// Top keeps a CSV row by replacing its delimiters, unless a cell has to be unwrapped.
import { expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { rolls } from './dice.js';

const CELLS = ['', 'a', 'two words', 'é', 'a cell of well over sixteen bytes', 'say "so"', 'x,y', 'x;y', 'a\nb'];

test('top has the cells that grouping by each column finds', () =>
  rolls(40, async (dice) => {
    const [delimiter, lineEnd, rarity] = [dice.pick(',;\t'), dice.pick(['\n', '\r\n']), dice.pick([3, 40])];
    const padding = () => (dice.oneIn(rarity) ? ' ' : '');
    const cell = () => {
      const text = dice.pick(dice.oneIn(rarity) ? CELLS : CELLS.slice(0, 5));
      const isQuoted = /[",;\n]/.test(text) || dice.oneIn(10 * rarity);
      return padding() + (isQuoted ? `"${text.replaceAll('"', '""')}"` : text) + padding();
    };
    const rows = [
      ['a', 'id', 'b', 'c'],
      ['x', 0, 'y', 'z'],
      ...dice.list(200, (row) => [cell(), row + 1, cell(), cell()]),
    ];
    const files = write('in.csv', rows.map((row) => row.join(delimiter) + lineEnd).join(''));
    const options = { files, delimiter, ...asIfLarge(dice.pick([300, 100_000]), 1) };
    const cellsOf = ({ a, id, b, c }) => [a, id, b, c].map((value) => String(value ?? ''));
    const kept = await rowsOf({ ...options, aggregates: 'top', key: 'id', value: 'id' });
    const grouped = await rowsOf({ ...options, aggregates: 'count()', key: 'a,id,b,c' });
    expect(kept.map(cellsOf)).toEqual(grouped.map(cellsOf));
  }));
