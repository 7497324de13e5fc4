import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { aggregate, KaggError, parallelize, readRecords } from '../../src/index.js';
import { output } from '../support/command.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

const GRADES = fileURLToPath(new URL('../../fixtures/grades.csv', import.meta.url));
const add = (a, b) => a + b;

describe('aggregate', () => {
  test('yields the rows that the command prints', async () => {
    const rows = await rowsOf({
      aggregates: 'max',
      key: 'name',
      value: 'score',
      files: GRADES,
      sort: 'max_score',
      limit: 2,
    });
    expect(rows).toEqual([
      { name: '王五', max_score: 91 },
      { name: '李四', max_score: 93 },
    ]);
  });

  test('gives a number that a double would change as its digits', async () => {
    const files = write('in.csv', 'k,v\na,9007199254740993\nb,0.1\nc,\n');
    expect((await rowsOf({ aggregates: 'max', key: 'k', files })).map((row) => row.max_v)).toEqual([
      '9007199254740993',
      0.1,
      null,
    ]);
  });

  test('yields top rows', async () => {
    expect(
      await rowsOf({
        aggregates: 'top',
        n: 2,
        value: 'v',
        files: write('in.jsonl', '{"v":1}\n{"v":3,"o":[true]}\n{"v":2}\n'),
      }),
    ).toEqual([{ v: 3, o: [true] }, { v: 2 }]);
  });

  test('passes notices on', async () => {
    const notices = [];
    await rowsOf({
      aggregates: 'count',
      key: 'k',
      files: write('in.csv', 'k\na\nA\n'),
      onNotice: (notice) => notices.push(notice),
    });
    expect(notices).toEqual([expect.stringContaining('--ignore-case')]);
  });

  test('throws a KaggError with the place', async () => {
    const error = await rowsOf({ aggregates: 'sum(v)', files: write('in.csv', 'v\n1\nwhat\n') }).catch(
      (error) => error,
    );
    expect(error).toBeInstanceOf(KaggError);
    expect(error.problem).toMatchObject({ kind: 'data', column: 'v', place: { line: 3, row: 'what' } });
  });

  test('works from the built bundle on threads, and lets the process end', () => {
    const script = `
      import { aggregate } from '${new URL('../../dist/lib/index.js', import.meta.url)}';
      for await (const row of aggregate({ aggregates: 'sum(v)', files: 'in.csv', partitions: 2, threads: 2 })) console.log(row);`;
    expect(output('"$NODE" main.mjs', { 'main.mjs': script, 'in.csv': 'v\n1\n2\n' })).toBe('{ sum_v: 3 }\n');
  });
});

describe('a dataset', () => {
  test.each([
    [1, 394],
    [2, 404],
    [3, 394],
    [5, 414],
    [15, 434],
  ])('adds a zero of 10 as Spark does in %i partitions', async (partitions, total) => {
    const grades = await readRecords(GRADES)
      .map(({ name, score }) => [name, Number(score)])
      .collect();
    const byStudent = ['张三', '李四', '王五'].flatMap((student) => grades.filter(([name]) => name === student));
    expect(await parallelize(byStudent, partitions).aggregateByKey(10, add, add).collect()).toContainEqual([
      '李四',
      total,
    ]);
  });

  test('maps, filters, keys and groups in order', async () => {
    const groups = parallelize([1, 2, 3, 4, 5], 3)
      .filter((n) => n !== 3)
      .map((n) => n * 3)
      .keyBy((n) => n % 2)
      .groupByKey();
    expect(await groups.collect()).toEqual([
      [1, [3, 15]],
      [0, [6, 12]],
    ]);
  });

  test('combines within partitions, then merges from left to right', async () => {
    const combined = parallelize('abcde', 3)
      .keyBy(() => 'k')
      .combineByKey(
        (v) => v.toUpperCase(),
        add,
        (a, b) => `(${a} ${b})`,
      );
    expect(await combined.collect()).toEqual([['k', '((A Bc) De)']]);
  });

  test('takes equal tuples as one key', async () => {
    expect(
      await parallelize(
        [
          [[1, 'a'], 1],
          [[1, 'a'], 2],
          ['[1,"a"]', 4],
        ],
        2,
      )
        .reduceByKey(add)
        .collect(),
    ).toEqual([
      [[1, 'a'], 3],
      ['[1,"a"]', 4],
    ]);
  });

  test("throws the user's own error", async () => {
    const error = new Error('own');
    const failing = parallelize([1, 2])
      .keyBy(() => 0)
      .reduceByKey(() => {
        throw error;
      });
    await expect(failing.collect()).rejects.toBe(error);
  });
});

describe('readRecords', () => {
  test('reads CSV cells as strings', async () => {
    expect(await readRecords(write('in.csv', 'k;v\r\n"a\nb";01\r\n')).collect()).toEqual([{ k: 'a\nb', v: '01' }]);
  });

  test('reads gzipped JSON', async () => {
    expect(await readRecords(write('in.json.gz', gzipSync('[{"a":\n{"b":1}}]'))).collect()).toEqual([{ a: { b: 1 } }]);
  });

  test('refuses what the command refuses', async () => {
    await expect(readRecords(write('in.csv', 'k,v\na,1\nb\nc,2\n')).collect()).rejects.toThrow('in.csv:3');
  });
});

test.each([{ partitions: 0 }, { delimiter: '||' }, { limit: -1 }, { decimal: ',' }])(
  'refuses the options %o',
  async (options) => {
    const rows = aggregate({ aggregates: 'count', files: GRADES, ...options });
    await expect(rows.next()).rejects.toMatchObject({ problem: { kind: 'usage' } });
  },
);

test.each([1, 2])('reduceByKey refuses an undefined value in %i partitions', async (count) => {
  for (const values of [
    [undefined, 1],
    [1, undefined],
  ]) {
    const pairs = parallelize(values, count).keyBy(() => 'a');
    await expect(pairs.reduceByKey((a, b) => a + b).collect()).rejects.toThrow('undefined value');
  }
});

test('loads a module of aggregates again when it has changed', () => {
  const program = `
    import { writeFileSync } from 'node:fs';
    import { aggregate } from '${new URL('../../dist/lib/index.js', import.meta.url)}';
    for (const reduce of ['(a, b) => a + b', 'Math.max']) {
      writeFileSync('own.mjs', \`export const f = { reduce: \${reduce} };\`);
      const input = [{ v: 1 }, { v: 2 }];
      for await (const row of aggregate({ aggregates: 'f(v)', input, aggregator: 'own.mjs' })) console.log(String(row.f_v));
    }`;
  expect(output('"$NODE" program.mjs', { 'program.mjs': program })).toBe('3\n2\n');
});
