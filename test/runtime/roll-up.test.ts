import { expect, test, vi } from 'vitest';
import { GroupTable } from '../../src/runtime/tables/group-table.js';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

test('a few large groups go into their totals as they are, beside others that are merged first', async () => {
  const [GROUPS, SIZE] = [10, 40_000];
  const regionOf = (group) => ['North', 'south', 'NORTH'][group % 3];
  const rowAt = (row) => {
    const group = Math.floor(row / SIZE);
    return `${regionOf(group)},${group},visitor number ${row - (group * SIZE) / 2}`;
  };
  const files = write('in.csv', `region,shop,who\n${lines(GROUPS * SIZE, rowAt)}`);
  const saveAs = vi.spyOn(GroupTable.prototype, 'saveAs');
  const query = { aggregates: 'count_distinct(who) as n, last(shop) as s', key: 'region,shop', ignoreCase: true };
  const rows = await rowsOf({ ...query, files, totals: true, threads: 1 });
  expect(saveAs).toHaveBeenCalled();
  saveAs.mockRestore();
  expect(rows.filter(({ n }) => n > SIZE).map(({ region, n, s }) => [region, n / SIZE, s])).toEqual([
    ['North', 5.5, 9],
    ['south', 3, 7],
    ['(total)', 5.5, 9],
  ]);
});
