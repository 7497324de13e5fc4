// Neighbouring cells of CSV are joined by replacing their delimiters, unless a cell has to be unwrapped.
import { expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { rolls } from './dice.js';

const CELLS = ['', 'a', 'two words', 'é', 'a cell of well over sixteen bytes', 'say "so"', 'x,y', 'x;y', 'a\nb'];

test('top and keys of neighbours have the cells that are found one by one', () =>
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
    const groupedBy = async (key) => (await rowsOf({ ...options, aggregates: 'count()', key })).map(cellsOf);
    expect(kept.map(cellsOf)).toEqual(await groupedBy('c,b,id,a'));
    for (const key of ['a,id', 'id,b', 'b,c', 'id,b,c'])
      expect(await groupedBy(key)).toEqual(await groupedBy(key.split(',').reverse().join()));
  }));

test('a key of neighbours is empty where a short row lacks its cells', async () => {
  const files = write('in.csv', `a,b,c\n${'x,y,z\n'.repeat(40)}x,y\nx\n`);
  const rows = await rowsOf({ aggregates: 'count()', key: 'b,c', files, ragged: true });
  expect(rows.map((row) => Object.values(row).join())).toEqual(['y,z,40', 'y,,1', ',,1']);
});
