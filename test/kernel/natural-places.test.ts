// Whole columns get the forms and the order that each text would get alone.
import { expect, test } from 'vitest';
import { placeReader, rowsInDoubtOf } from '../../src/columns/reading/natural-places.js';
import { range } from '../../src/kernel/ranges.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { isSure, placesOf } from '../../src/scalars/natural-order.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const PATTERNS = [
  ...['#:__', '#:__:__', '#:__.#', '#:__:__.#', '#:__ PM', '#:__:__am', '# pm'],
  ...['# kg', '#.#%', '#,___ kB', '#.#B', '#M', '#d', '#h#m#s', 'PT#M#S', '# days 0_:__:__', '20__ Mar', 'Mar #'],
];

test('forms and places are those of single texts', () =>
  rolls(150, (dice) =>
    withScratch(() => {
      const patterns = dice.list(2, () => dice.pick(PATTERNS));
      const written = () =>
        dice.pick(patterns).replace(/[#_]/g, (slot) => dice.digits(slot === '_' ? 1 : dice.pick([1, 1, 2, 3, 4, 10])));
      const cells = dice.list(100, () => (dice.oneIn(8) ? dice.damaged(written(), '0:. am') : written()));
      const mark = dice.pick(['point', 'comma', 'unsettled']);
      for (const form of new Set(cells.flatMap((cell) => [...placesOf(cell, mark).keys()]).filter(isSure))) {
        const placeOf = (cell) => placesOf(cell, mark).get(form);
        const doubted = rowsInDoubtOf(form, packed(cells), range(0, cells.length), mark);
        expect(cells.filter((cell, row) => !doubted.includes(row) && placeOf(cell) === undefined)).toEqual([]);

        const own = cells.filter((cell) => placeOf(cell) !== undefined);
        const places = placeReader(form, mark)(packed(own));
        const isOff = (cell, row) =>
          !(Math.abs(places.estimate(row) - placeOf(cell)) <= 1e-12 * Math.abs(placeOf(cell)));
        expect(own.filter(isOff), form).toEqual([]);
      }
    }),
  ));
