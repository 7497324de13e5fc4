// What only shows over many batches, blocks or keys.
import { expect, test } from 'vitest';
import { lines, output, prints } from '../support/command.js';
import { exact, plain, times } from '../support/exact.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

test.each(['999999999', '-999999999999999', '9007199254740991', '999999999999999999', '0.99999999999999989'])(
  'carries the sums of %s taken 70,001 times',
  async (number) => {
    const files = write('in.csv', `v\n${lines(70_001, () => number)}`);
    const [row] = await rowsOf({ aggregates: 'sum(v), sum(v * v) as squares, var(v)', files, threads: 1 });
    const sum = times(exact(number), exact(70_001));
    expect(Object.values(row).map(String)).toEqual([plain(sum), plain(times(sum, exact(number))), '0']);
  },
);

prints(
  'keeps earlier sums when finer and larger numbers come late',
  'kagg sum,min,max -k k -v v',
  `k,v\n${lines(20_000, () => 'a,900000000000')}b,1e-20\n${lines(20_000, () => 'a,1')}b,1e25\na,0.5\n`,
  'k,sum_v,min_v,max_v\na,18000000000020000.5,0.5,900000000000\nb,10000000000000000000000000.00000000000000000001,0.00000000000000000001,10000000000000000000000000\n',
);

test('keeps the order of 300,000 keys that seldom repeat, from a file and from a pipe', () => {
  const keyAt = (i) => (i * 7919) % 300_000;
  write('in.csv', `k,v\n${lines(310_000, (i) => `${keyAt(i)},${i}`)}`);
  write(
    'expected',
    `k,count_v,last_v\n${lines(300_000, (i) => (i < 10_000 ? `${keyAt(i)},2,${i + 300_000}` : `${keyAt(i)},1,${i}`))}`,
  );
  const query = 'kagg count,last -k k -v v';
  expect(output(`${query} -j 1 in.csv | cmp - expected && cat in.csv | ${query} -j 2 | cmp - expected`)).toBe('');
});

test("cuts a custom aggregate's input by its size alone", () => {
  write(
    'own.mjs',
    'export const cuts = { createCombiner: (v) => [v], mergeValue: (a) => a, mergeCombiners: (a, b) => [...a, ...b] };',
  );
  write('in.csv', `v,pad\n${lines(9000, (i) => `${i},${'x'.repeat(1000)}`)}`);
  const query = 'kagg cuts -v v --aggregator own.mjs --to jsonl';
  const alone = output(`${query} -j 1 in.csv`);
  expect(JSON.parse(alone).cuts_v.length).toBeGreaterThan(1);
  expect(output(`${query} -j 3 in.csv; cat in.csv | ${query}`)).toBe(alone.repeat(2));
});
