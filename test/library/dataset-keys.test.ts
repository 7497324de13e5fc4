import { expect, test } from 'vitest';
import { parallelize } from '../../src/library/dataset.js';

async function countKeys(keys) {
  const groups = parallelize(keys, 2).keyBy((key) => key);
  return (await groups.groupByKey().collect()).length;
}

test.each([
  [
    { a: 1, b: [{ c: 2, d: 3 }] },
    { b: [{ d: 3, c: 2 }], a: 1 },
  ],
  [new Set([1, 2]), new Set([2, 1])],
  [
    [NaN, 0],
    [NaN, -0],
  ],
  [new Date(5), new Date(5)],
])('%o and %o are one key', async (...keys) => expect(await countKeys(keys)).toBe(1));

test('keys that JSON would write alike are apart', async () => {
  const items = [NaN, null, undefined, Infinity, 1, 1n, '1', '1n', new Date(0), new Date(0).toISOString(), [], {}];
  const keys = [...items, new Set(), new Map(), () => 1, () => 1].map((item) => [item]);
  expect(await countKeys(keys)).toBe(keys.length);
});

test('flatMap takes any iterable, and mapValues keeps the keys', async () => {
  const words = parallelize(['a b a', '', 'b'], 2).flatMap((line) => new Set(line.match(/\w/g)));
  const counts = words
    .keyBy((word) => word)
    .groupByKey()
    .mapValues((group) => group.length);
  expect(await counts.collect()).toEqual([
    ['a', 1],
    ['b', 2],
  ]);
});

test.each(['filter', 'keyBy', 'reduceByKey'])('%s refuses an async function', async (step) => {
  const pairs = parallelize([1, 2].map((value) => ['a', value]));
  await expect(pairs[step](async () => false).collect()).rejects.toThrow('a promise');
});
