import { expect, test } from 'vitest';
import { lines, output } from '../support/command.js';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';

test.each([
  ['a few keys, merged on the main thread', 5, 200, undefined],
  ['many keys, merged in parts', 60_000, 50_000, 2 ** 25],
])("keeps the workers' rows of %s", async (_, keys, bytes, memory) => {
  const files = write('in.csv', `k\n${lines(2 * keys + 1000, (i) => `a rather long key ${i % keys}`)}`);
  const rows = await rowsOf({ aggregates: 'count()', key: 'k', files, memory, ...asIfLarge(bytes) });
  expect(rows).toHaveLength(keys);
  expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(2 * keys + 1000);
});

test('never trusts a start that it guessed inside quotes', async () => {
  const files = write('in.csv', `k,note\n${lines(30, () => `real,"\n${lines(20, () => 'decoy,x')}"`)}`);
  const rows = await rowsOf({ aggregates: 'count()', key: 'k', files, ...asIfLarge(40) });
  expect(rows).toEqual([{ k: 'real', count: 30 }]);
});

test.each([
  ['cannot be made', "threads.Worker = class { constructor() { throw new Error('EAGAIN'); } };"],
  ['dies as it starts', 'if (!threads.isMainThread) process.exit(1);'],
])('does without a worker that %s', (_, sabotage) => {
  write('fail.cjs', `const threads = require('node:worker_threads');\n${sabotage}`);
  write('in.csv', `k\n${lines(100, (i) => i % 2)}`);
  const command = 'NODE_OPTIONS="-r ./fail.cjs" kagg count -k k -p 8 -j 3 in.csv';
  expect(output(command)).toBe('k,count\n0,50\n1,50\n');
});
