// However the rows are split, spilled, saved and merged, every built-in gives the whole-array answer.
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_INS } from '../../src/aggregates/registry.js';
import { output, run } from '../support/command.js';
import { write } from '../support/folder.js';
import { anyNumber, engine, holds, listOf, NUMBERS, sample } from '../support/generators.js';
import { kernelBlocks } from '../support/kernel-memory.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { callOf, csvOf, groupsOf, ORACLES } from '../support/oracles.js';

const NAMES = Object.keys(ORACLES);
const query = () => `'${NAMES.map(callOf).join()}' -k k`;

const orEmpty = (cell) => fc.oneof({ arbitrary: cell, weight: 6 }, fc.constant(''));
const rowOf = (keys, number) =>
  fc.record({
    k: fc.nat(keys - 1).map((key) => `k${key}`),
    x: orEmpty(number),
    y: orEmpty(number),
    s: orEmpty(fc.constantFrom('a', 'b', 'B', 'é', 'a text that is longer than sixteen bytes')),
  });
const table = fc
  .tuple(fc.integer({ min: 1, max: 8 }), fc.constantFrom(anyNumber, ...Object.values(NUMBERS)))
  .chain(([keys, number]) => listOf(rowOf(keys, number), 1, 60));

function expectWholeArrayAnswers(printed, rows) {
  const results = parse(printed, { columns: true });
  const groups = groupsOf(rows);
  expect(results.map(({ k }) => k)).toEqual(groups.map(([key]) => key));
  for (const name of NAMES) {
    const { answer, tolerance } = ORACLES[name];
    const expected = groups.map(([, own]) => answer(own));
    const isClose = (text, truth) => text !== '' && truth !== '' && Math.abs(text - truth) <= tolerance * truth;
    const found = results.map((row, i) => (isClose(row[`${name}_of`], expected[i]) ? expected[i] : row[`${name}_of`]));
    expect(found, name).toEqual(expected);
  }
}

test('every built-in has an oracle', () => {
  expect(NAMES).toEqual(expect.arrayContaining([...BUILT_INS.keys()]));
});

test('any partitions and threads give the whole-array answer', () =>
  holds(10, table, fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 3 }), (rows, partitions, threads) => {
    const printed = output(`kagg ${query()} -p ${partitions} -j ${threads} in.csv`, { 'in.csv': csvOf(rows) });
    expectWholeArrayAnswers(printed, rows);
  }));

test('two threads with a table each, as by default, give the bytes of one', () =>
  holds(8, table, fc.integer({ min: 10, max: 200 }), async (rows, bytes) => {
    const options = { files: write('in.csv', csvOf(rows)), key: 'k', aggregates: NAMES.map(callOf) };
    expect(await rowsOf({ ...options, ...asIfLarge(bytes) })).toEqual(await rowsOf({ ...options, threads: 1 }));
  }));

test('every built-in gives its kernel memory back, after a spill and a refusal too', async () => {
  const csv = csvOf(sample(rowOf(200, anyNumber), 600));
  const options = { files: write('in.csv', csv), key: 'k', aggregates: NAMES.map(callOf), threads: 1 };
  const runAll = async () => {
    for (const cuts of [{}, { partitions: 3 }, { ...asIfLarge(2000), memory: 2 ** 19 }])
      await rowsOf({ ...options, ...cuts });
    await expect(rowsOf({ ...options, files: write('bad.csv', `${csv}k1,?,?,?\n`) })).rejects.toThrow('not a number');
  };
  // Some tables are made once, on first use.
  await runAll();
  const before = kernelBlocks();
  await runAll();
  expect(kernelBlocks()).toBe(before);
});

test('an aggregate alone, at any partitioning, gives what it gives among the others', () =>
  holds(3, table, engine, async (rows, cuts) => {
    const options = { files: write('in.csv', csvOf(rows)), key: 'k', threads: 1 };
    const together = await rowsOf({ ...options, aggregates: NAMES.map(callOf) });
    for (const name of NAMES) {
      const alone = await rowsOf({ ...options, aggregates: callOf(name), ...cuts, threads: 1 });
      expect(alone).toEqual(together.map((row) => ({ k: row.k, [`${name}_of`]: row[`${name}_of`] })));
    }
  }));

test('saved states of any split merge, in any grouping, into the bytes of one run', () =>
  holds(3, table, fc.nat(), fc.nat(), (rows, ...draws) => {
    const [first, second] = draws.map((draw) => draw % (rows.length + 1)).sort((a, b) => a - b);
    const parts = { a: rows.slice(0, first), b: rows.slice(first, second), c: rows.slice(second), all: rows };
    for (const [name, part] of Object.entries(parts)) write(`${name}.csv`, csvOf(part));
    output(`for part in a b c; do kagg ${query()} -p 3 -j 1 --save-state $part $part.csv || exit; done`);
    const merged = output('kagg merge b c --save-state bc && kagg merge a bc');
    expectWholeArrayAnswers(merged, rows);
    expect(merged).toBe(output(`kagg ${query()} all.csv`));
  }));

test('a forced spill gives the same bytes, in a run and in a merge', () => {
  const rows = sample(rowOf(300, anyNumber), 1200);
  const roomy = output(`kagg ${query()} in.csv`, { 'in.csv': csvOf(rows) });
  expectWholeArrayAnswers(roomy, rows);
  const tight = `kagg ${query()} --memory 256K -p 12 -j 2 in.csv`;
  expect(run(`TMPDIR=nowhere ${tight}`).stderr, 'the budget must force a spill').toMatch('TMPDIR');
  expect(output(tight)).toBe(roomy);
  expect(output(`${tight} --save-state all && kagg merge all --memory 256K`)).toBe(roomy);
});
