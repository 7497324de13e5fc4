// Rows whose keys seldom come again are passed on uncombined, which must change no answer.
import { describe, expect, test, vi } from 'vitest';
import { KeyCensus } from '../../src/runtime/tables/key-census.js';
import { PassedRows } from '../../src/runtime/tables/passed-rows.js';
import { rolls } from '../kernel/dice.js';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { callOf, ORACLES } from '../support/oracles.js';

const SPELLINGS = ['é', 'e\u0301', 'É', 'a key that is longer than sixteen bytes '];

function tableOf(dice) {
  const number = () => dice.pick(['', dice.digits(1), `-${dice.digits(2)}.5`, `0.1000000000000000${dice.digits(2)}`]);
  const key = () => (dice.below(5) === 0 ? 'common' : dice.pick(SPELLINGS) + dice.below(400));
  const row = () => [key(), number(), number(), dice.pick(['', 'b', 'B', ...SPELLINGS])].join();
  return write('in.csv', `k,x,y,s\n${lines(2000, row)}`);
}

test.each([
  ['every aggregate', { aggregates: Object.keys(ORACLES).map(callOf), memory: 2 ** 20 }],
  ['keys in any case', { aggregates: 'sum(x), distinct(s), approx_distinct(s)', ignoreCase: true }],
  ['keys of neighbours', { aggregates: 'sum(y)', key: 'k,x', where: 'y < 5' }],
  ['keys of neighbours in any case', { aggregates: 'sum(y)', key: 'k,x', ignoreCase: true }],
  ['picked rows', { aggregates: 'first(s), collect(x)', where: 'y < 1' }],
  ['kept keys', { aggregates: 'last(s), mode(x)', where: 'y < 1', keepEmpty: true }],
  ['whole rows', { aggregates: 'top', n: 2, value: 'x' }],
])('passing rows on changes nothing for %s', (_, { memory = 2 ** 17, ...query }) =>
  rolls(1, async (dice) => {
    const options = { files: tableOf(dice), key: 'k', ...query };
    const add = vi.spyOn(PassedRows.prototype, 'add');
    const passed = await rowsOf({ ...options, ...asIfLarge(4000, 1), memory });
    expect(add).toHaveBeenCalled();
    add.mockRestore();
    expect(passed).toEqual(await rowsOf({ ...options, threads: 1 }));
  }),
);

test('passed rows keep the JSON types of their keys, and their dates', () =>
  rolls(1, async (dice) => {
    const key = () => dice.pick([dice.below(900), String(dice.below(900)), null]);
    const record = () => ({
      k: key(),
      j: dice.pick([true, 'true']),
      at: `2024-03-1${dice.below(10)}`,
      x: dice.below(9),
    });
    const files = write(
      'in.jsonl',
      lines(3000, () => JSON.stringify(record())),
    );
    const options = { files, key: 'k,j', aggregates: 'max(at), argmin(at, x), count(where x > 4)' };
    const add = vi.spyOn(PassedRows.prototype, 'add');
    const passed = await rowsOf({ ...options, ...asIfLarge(4000, 1), memory: 2 ** 17 });
    expect(add).toHaveBeenCalled();
    add.mockRestore();
    expect(passed).toEqual(await rowsOf({ ...options, threads: 1 }));
  }));

test('passed keys of neighbours stay text beside keys that have JSON types', async () => {
  const records = lines(1500, (i) => JSON.stringify({ k: i, j: i % 7 }));
  const files = [write('a.jsonl', records), write('b.csv', `k,j\n${lines(9000, (i) => `${i + 1000},${i % 5}`)}`)];
  const options = { files, key: 'k,j', aggregates: 'count()' };
  const passed = await rowsOf({ ...options, ...asIfLarge(4000, 1), memory: 2 ** 17 });
  expect(passed).toEqual(await rowsOf({ ...options, threads: 1 }));
});

describe('rows of rare values', () => {
  const [ROWS, VALUES] = [1_440_000, 180_000];
  const query = { aggregates: 'count_distinct(s) as n, mode(s) as m, count()', ignoreCase: true };

  test('are passed on until the values have come often', async () => {
    const add = vi.spyOn(PassedRows.prototype, 'add');
    const files = write('in.csv', `k,s\n${lines(ROWS, (i) => `${i % 3},${i % 2 ? 'É' : 'é'}${i % VALUES}`)}`);
    const rows = await rowsOf({ ...query, files, key: 'k', totals: true, ...asIfLarge(2 ** 18, 1) });
    const passed = add.mock.calls.reduce((sum, [batch]) => sum + batch.length, 0);
    add.mockRestore();
    expect(passed).toBeGreaterThan(VALUES);
    expect(passed).toBeLessThan(7 * VALUES);
    expect(rows.at(-1)).toMatchObject({ n: VALUES, m: 'é0', count: ROWS });
  });
});

test('partitions of rare keys are still merged from left to right', async () => {
  const files = write('in.csv', `k,v\n${lines(102_000, (i) => `${i % 17_000},${Math.floor(i / 17_000)}`)}`);
  const trail = { reduce: (left, right) => `${left}${right}` };
  const rows = await rowsOf({ aggregates: 'trail(v) as t', aggregator: { trail }, files, key: 'k', partitions: 6 });
  expect(new Set(rows.map(({ t }) => t))).toEqual(new Set(['012345']));
});

test('a census counts each key once, however often it comes', () =>
  rolls(1, (dice) => {
    const hashes = Int32Array.from({ length: 100_000 }, () => dice.below(2 ** 16) * 2 ** 16 + dice.below(2 ** 16));
    const [census, other] = [new KeyCensus(), new KeyCensus()];
    census.add(hashes.subarray(0, 5000));
    other.add(hashes);
    census.merge(other.save());
    census.add(hashes);
    expect(census.estimate / 100_000).toBeCloseTo(1, 1);
  }));
