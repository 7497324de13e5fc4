// Results that fill many buckets and slices, on two threads and under spill, against plain loops.
import { describe, expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const SHOPS = 9001;
const rows = Array.from({ length: 60_000 }, (_, index) => ({
  shop: `shop ${(index * 7919) % SHOPS}`,
  day: (index * index + (index >> 3)) % 7,
  v: 1 + ((index * 31) % 101),
}));

function sumsBy(items, keyOf) {
  const sums = new Map();
  for (const item of items) sums.set(keyOf(item), { ...item, s: (sums.get(keyOf(item))?.s ?? 0) + item.v });
  return sums;
}

const shops = sumsBy(rows, ({ shop }) => shop);
const groups = [...sumsBy(rows, ({ shop, day }) => `${shop} ${day}`).values()].map(({ shop, day, s }) => ({
  shop,
  day: String(day),
  s,
}));
const byShop = new Map([...shops.keys()].map((shop) => [shop, []]));
for (const group of groups) byShop.get(group.shop).push(group);
const grand = rows.reduce((sum, { v }) => sum + v, 0);

describe.each([
  ['in memory', { threads: 1 }],
  ['under spill', { ...asIfLarge(50_000), memory: 2 ** 20 }],
])('a large result %s', (_, options) => {
  function resultOf(aggregates, shaping) {
    const files = write('in.csv', `shop,day,v\n${rows.map((row) => `${Object.values(row)}\n`).join('')}`);
    return rowsOf({ aggregates, key: 'shop,day', files, ...shaping, ...options });
  }

  test('is sorted, stably, and cut', async () => {
    const expected = groups.toSorted((a, b) => b.s - a.s).slice(0, 20_000);
    expect(await resultOf('sum(v) as s', { sort: '-s', limit: 20_000 })).toEqual(expected);
  });

  test('has shares, and totals after their rows', async () => {
    const expected = [...byShop].flatMap(([shop, own]) => {
      const { s } = shops.get(shop);
      return [...own, { shop, day: '(total)', s }].map((row) => ({ ...row, ofShop: row.s / s, ofAll: row.s / grand }));
    });
    expected.push({ shop: '(total)', day: '(total)', s: grand, ofShop: 1, ofAll: 1 });
    const aggregates = 'sum(v) as s, share(s, shop) as ofShop, share(s) as ofAll';
    expect(await resultOf(aggregates, { totals: true })).toEqual(expected);
  });

  test('is pivoted, and then sorted by a new column', async () => {
    const blank = Object.fromEntries(groups.map(({ day }) => [day, null]));
    const lines = [...byShop].map(([shop, own]) => ({
      shop,
      ...blank,
      ...Object.fromEntries(own.map(({ day, s }) => [day, s])),
    }));
    const expected = lines.toSorted((a, b) => (b[4] ?? 0) - (a[4] ?? 0));
    expect(await resultOf('sum(v) as s', { pivot: 'day', sort: '-`4`' })).toEqual(expected);
  });

  test('has running totals', async () => {
    const expected = [...byShop.values()].flatMap((own) => {
      let c = 0;
      return own.toSorted((a, b) => a.day - b.day).map((row) => ({ ...row, c: (c += row.s) }));
    });
    expect(await resultOf('sum(v) as s, cumsum(s) as c')).toEqual(expected);
  });
});
