import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { once } from '../../src/base/once.js';
import { KaggError } from '../../src/index.js';
import { rolls } from '../kernel/dice.js';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { sample } from '../support/generators.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/parquet/${name}.parquet`, import.meta.url));
const parquetOf = (columnData, options) => Buffer.from(parquetWriteBuffer({ columnData, ...options }));
const answerOf = async (bytes, options) =>
  (await rowsOf({ files: write('in', bytes), ...options })).map((row) => Object.values(row).join(' '));

describe('Parquet', () => {
  const types = { 'in.parquet': fixture('types') };
  const nested = { 'in.parquet': fixture('nested') };

  prints(
    'keeps every digit, from a pipe too',
    `gzip < in.parquet | kagg 'sum(d9), sum(d38), sum(ub), min(mi), sum(f), max(dbl)' --no-output-header`,
    types,
    '7.5,-740740734074074073406.738,73786976294838206454,-9223372036854775808,0.6,0.42857142857142855\n',
  );
  prints(
    'has dates, times and the rarer types as text',
    `kagg count -k b,dt,ts,tz,tm,u,iv,bl --limit 1 --no-output-header in.parquet`,
    types,
    'true,2024-02-27,1969-12-31T23:59:58.500,2024-01-01T09:00:00Z,10:11:12.500,' +
      '00112233-4455-6677-8899-aabbccddeeff,P3DT0S,0xff00,1\n',
  );
  prints(
    'reads a dictionary with more values than rows, times past a day, and 16-bit floats',
    'kagg count -k c,lapse,half --no-output-header in.parquet',
    { 'in.parquet': fixture('rare') },
    'c,26:00:00,0.1,1\nb,-01:00:00.500,65500,1\n',
  );
  prints(
    'keeps booleans in the whole rows of top',
    'kagg top -n 3 -v n --to jsonl in.parquet',
    {
      'in.parquet': parquetOf([
        { name: 'n', data: [3, 2, 1], type: 'INT32' },
        { name: 'b', data: [true, false, null], type: 'BOOLEAN' },
        { name: 's', data: ['true', 'false', 'true'], type: 'STRING' },
      ]),
    },
    '{"n":3,"b":true,"s":"true"}\n{"n":2,"b":false,"s":"false"}\n{"n":1,"b":null,"s":"true"}\n',
  );
  prints(
    'tells a null from an empty string in the whole rows of top',
    'kagg top -n 2 -v n --save-state top.state in.parquet; kagg merge top.state --to jsonl',
    {
      'in.parquet': parquetOf([
        { name: 'n', data: [2, 1], type: 'INT32' },
        { name: 's', data: [null, ''], type: 'STRING' },
      ]),
    },
    '{"n":2,"s":null}\n{"n":1,"s":""}\n',
  );
  prints(
    'keeps the numbers of top beside a null',
    'kagg top -n 2 -v n in.parquet --to jsonl',
    {
      'in.parquet': parquetOf([
        { name: 'n', data: [2, 1], type: 'INT32' },
        { name: 'm', data: [null, 7], type: 'INT32' },
      ]),
    },
    '{"n":2,"m":null}\n{"n":1,"m":7}\n',
  );
  prints(
    'has 16-bit floats as numbers',
    'kagg top -v half --to jsonl in.parquet | grep -o "half.:[^,}]*"',
    { 'in.parquet': fixture('rare') },
    'half":65500\n',
  );
  prints(
    'tells a year of five digits from an infinity',
    'kagg count -k d --no-output-header --raw in.parquet',
    {
      'in.parquet': parquetOf([{ name: 'd', data: [3_672_148, -735_160, 2 ** 31 - 1] }], {
        schema: [
          { name: 'root', num_children: 1 },
          { name: 'd', type: 'INT32', converted_type: 'DATE', repetition_type: 'REQUIRED' },
        ],
      }),
    },
    '+012024-01-01,1\n-000043-03-15,1\ninfinity,1\n',
  );
  prints(
    'has NaN for missing, and an infinity for a bad row',
    'kagg count -v big -w "big > 0" --skip-bad in.parquet',
    types,
    'count_big\n2\n',
    /in.parquet:1: column "big": "Infinity"/,
  );
  prints(
    'nests as JSON does',
    "kagg 'sum(m.x), sum(`m.y.z`), sum(items[0].p), sum(length(l)), sum(j.a[1])' -k st.b --limit 1 --to jsonl in.parquet",
    nested,
    '{"st.b":{"c":"k0"},"sum_m.x":3,"sum_m.y.z":4,"sum_items[0].p":3.75,"sum(length(l))":6,"sum_j.a[1]":4}\n',
  );
  prints(
    'gives whole nested rows',
    'kagg top -v id -w "id = 2" --to jsonl in.parquet',
    nested,
    '{"id":2,"k":"k2","st":{"a":2,"b":{"c":"k2"}},"l":null,"items":[{"p":2.5,"q":["k2"]},{"p":1,"q":[]}],' +
      '"m":{"x":2,"y.z":2},"mi":{"1":"a"},"j":{"a":[1,2]}}\n',
  );
  test.each([
    { aggregates: 'sum(items[].p)' },
    { aggregates: 'sum(items[].p)', key: 'items[].q[]' },
    { aggregates: 'sum(items[].p)', key: 'items[]' },
    { aggregates: 'sum(items[].p)', key: 'items' },
    { aggregates: 'count(items[].q[0])' },
  ])('reads as much of a list of structs as %j needs', async (options) => {
    const lines = await rowsOf({ files: write('in', fixture('nested')), aggregates: 'count', key: 'id,items' });
    const json = lines.map(({ items }) => `{"items":${typeof items === 'string' ? items : JSON.stringify(items)}}\n`);
    expect(await answerOf(fixture('nested'), options)).toEqual(await answerOf(json.join(''), options));
  });
  refusesCommand('has no other columns', 'kagg sum -v st.z in.parquet', nested, 'unknown column "st.z"');
  refusesCommand('has no lines to drop', 'kagg count --footer 1 in.parquet', types, '--footer does not apply');
  refusesData('is refused when cut', 'head -c -1 in.parquet | kagg count', types, 'cut off');
  refusesData('is not any file of that name', 'kagg count in.parquet', { 'in.parquet': 'a\n1\n' }, 'not a Parquet');

  test.each(['plain-int96', 'lz4-v2', 'brotli-small-pages', 'zstd-delta'])('reads %s', async (name) => {
    const aggregates = 'sum(i), sum(b), sum(d), sum(x), count(none), sum(length(l)), sum(l[2]), max(at)';
    expect(await answerOf(fixture(name), { aggregates, key: 's', where: 's = "key1"' })).toEqual([
      'key1 788 9 -98.5 78.8 0 52 423 1970-01-01T00:00:59.000000001Z',
    ]);
  });

  test('reads each float as its shortest decimal', async () => {
    const finite = { noNaN: true, noDefaultInfinity: true };
    const drawn = [...sample(fc.float(finite), 1500), ...sample(fc.integer(), 1500).map((n) => Math.fround(n / 1e6))];
    // Where two decimals are as near, writers take the even one and `toPrecision` the larger.
    const singles = drawn.filter((single) => !/^-?[\d.]{8,10}5$/.test(String(single)));
    const shortest = (single) =>
      [1, 2, 3, 4, 5, 6, 7, 8, 9]
        .map((digits) => Number(single.toPrecision(digits)))
        .find((n) => Math.fround(n) === single);
    const bytes = parquetOf([
      { name: 'single', data: singles, type: 'FLOAT' },
      { name: 'double', data: singles.map(shortest), type: 'DOUBLE' },
      { name: 'text', data: singles.map((single) => String(shortest(single))), type: 'STRING' },
    ]);
    const where = 'single - text = 0 and double - text = 0';
    expect(await answerOf(bytes, { aggregates: 'count()', where })).toEqual([String(singles.length)]);
  });

  test('keeps the point of a stored number under --decimal comma', async () => {
    const bytes = parquetOf([{ name: 'v', data: [1.125, 2.375], type: 'DOUBLE' }]);
    expect(await answerOf(bytes, { aggregates: 'sum(v), sum(trim(v))', decimal: 'comma' })).toEqual(['3.5 3.5']);
  });

  test('reads row groups longer than a batch, on two threads', async () => {
    const rows = Array.from({ length: 80_000 }, (_, row) => row);
    const columns = [
      { name: 'k', data: rows.map((row) => `k${row % 2}`), type: 'STRING' },
      { name: 'v', data: rows.map((row) => (row % 5 === 0 ? null : row)), type: 'INT32' },
    ];
    const bytes = parquetOf(columns, { rowGroupSize: 35_000, pageSize: 10_000 });
    expect(await answerOf(bytes, { aggregates: 'sum,last', key: 'k', value: 'v', threads: 2, partitions: 2 })).toEqual([
      'k0 1280000000 79998',
      'k1 1280000000 79999',
    ]);
  });

  describe.each([
    ['small pages', 20_000],
    ['one page for each column', 2 ** 26],
  ])('a long row group with %s', (_, pageSize) => {
    const ids = Array.from({ length: 700_000 }, (_, id) => id);
    const columns = [
      { name: 'id', data: ids, type: 'INT32' },
      { name: 'k', data: ids.map((id) => (id % 11 === 0 ? null : id % 3)), type: 'INT32' },
      { name: 'v', data: ids.map((id) => (id % 5 === 0 ? null : (id % 8) / 4)), type: 'DOUBLE' },
    ];
    const bytes = once(() => parquetOf(columns, { rowGroupSize: ids.length, pageSize }));

    test.each([{ threads: 1 }, asIfLarge(), { partitions: 2 }])('is read in pieces with %j', async (options) => {
      const [, keys, values] = columns.map(({ data }) => data);
      const expected = [null, 1, 2, 0].map((key) => {
        const own = ids.filter((id) => keys[id] === key);
        return `${key ?? ''} ${own.reduce((sum, id) => sum + values[id], 0)} ${own.at(-1)}`;
      });
      const query = { aggregates: 'sum(v), last(id)', key: 'k', ...options };
      expect(await answerOf(bytes(), query)).toEqual(expected);
    });

    test('gives a whole row from a later piece', async () => {
      const query = { aggregates: 'top', value: 'v', where: 'id = 600003', partitions: 3 };
      expect(await answerOf(bytes(), query)).toEqual(['600003 0 0.75']);
    });
  });

  test('passes over the pages in which no row meets a test', async () => {
    const ids = Array.from({ length: 140_000 }, (_, id) => id);
    const columns = [
      { name: 'id', data: ids, type: 'INT32' },
      { name: 'x', data: ids.map((id) => (id % 7 === 0 ? null : id / 4)), type: 'DOUBLE' },
      { name: 's', data: ids.map((id) => (id % 5 === 0 ? null : `s${id % 3}`)), type: 'STRING' },
    ];
    const wanted = [1, 70_001, 70_002, 70_005, 139_999];
    const expected = wanted.map((id) => columns.map(({ data }) => data[id] ?? '').join(' '));
    for (const pageSize of [3000, 2 ** 20]) {
      const bytes = parquetOf(columns, { rowGroupSize: ids.length, pageSize });
      expect(await answerOf(bytes, { aggregates: 'sum(x), first(s)', key: 'id', where: `id in (${wanted})` })).toEqual(
        expected,
      );
    }
  });

  test('refuses a page that fails its checksum', async () => {
    const bytes = fixture('plain-int96');
    bytes[100] ^= 1;
    await expect(answerOf(bytes, { aggregates: 'sum(i)' })).rejects.toThrow('checksum');
  });

  test('answers or refuses in words, whatever is damaged', () =>
    rolls(60, async (dice) => {
      const bytes = fixture(dice.pick(['types', 'nested', 'lz4-v2', 'zstd-delta']));
      bytes[4 + dice.below(bytes.length - 4)] = dice.below(256);
      const outcome = await answerOf(bytes, { aggregates: 'top', value: '1' }).catch((error) => error);
      expect(outcome).toBeInstanceOf(Array.isArray(outcome) ? Array : KaggError);
    }));
});

test('a sample does not spell out the dictionary of a column that is not read', async () => {
  const rows = (cellAt) => Array.from({ length: 8192 }, (_, row) => cellAt(row));
  const note = 'a'.repeat(270_000);
  const bytes = parquetOf([
    { name: 'amount', data: rows(() => '2'), type: 'STRING' },
    { name: 'note', data: rows(() => note), type: 'STRING' },
  ]);
  expect(await answerOf(bytes, { aggregates: 'sum(amount)' })).toEqual(['16384']);
});

test("a column of binary numbers lends no decimal mark to another input's", async () => {
  const bytes = parquetOf([
    { name: 'v', data: [1, 2], type: 'DOUBLE' },
    { name: 's', data: ['1,5', '2,25'], type: 'STRING' },
  ]);
  const files = [write('a.parquet', bytes), write('b.tsv', 'k\tv\na\t1,234\n')];
  await expect(rowsOf({ aggregates: 'sum(v)', files })).rejects.toThrow('reads two ways');
});

describe('a flat list', () => {
  const optional = (name, more) => ({ name, repetition_type: 'OPTIONAL', ...more });
  const listOf = (name, ...element) => [
    optional(name, { converted_type: 'LIST', num_children: 1 }),
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...element,
  ];
  const text = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
  const schema = [
    { name: 'root', num_children: 2 },
    ...listOf('tags', optional('element', text)),
    ...listOf(
      'items',
      optional('element', { num_children: 2 }),
      optional('s', text),
      optional('n', { type: 'DOUBLE' }),
    ),
  ];
  const word = fc.constantFrom('a', '', '01', 'é "\\', null);
  const item = fc.option(fc.record({ s: word, n: fc.constantFrom(0, -2.5, 1e21, null) }));
  const rows = sample(fc.record({ tags: fc.option(fc.array(word)), items: fc.option(fc.array(item)) }), 300);
  const columns = ['tags', 'items'].map((name) => ({ name, data: rows.map((row) => row[name]) }));

  test.each([
    { aggregates: 'count()', key: 'tags[]' },
    { aggregates: 'count(), sum(items[].n), last(items[].n)', key: 'items[].s' },
    { aggregates: 'count()', key: 'items[].n,length(items)' },
  ])('reads as its JSON does for %j', async (options) => {
    const json = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    const bytes = parquetOf(columns, { schema, rowGroupSize: 110, pageSize: 200 });
    expect(await answerOf(bytes, options)).toEqual(await answerOf(json, options));
  });
});

describe('a footer with many chunks', () => {
  const columns = Array.from({ length: 20 }, (_, column) => ({
    name: `c${column}`,
    data: Array.from(
      { length: 200 },
      (_, row) => BigInt(row - column) * 2n ** BigInt(3 * column - (column > 9 ? 2 : 0)),
    ),
    type: 'INT64',
    codec: column % 2 ? 'SNAPPY' : 'UNCOMPRESSED',
  }));
  const wide = () => parquetOf(columns, { rowGroupSize: 10 });

  test('gives each column its own', async () => {
    const sums = columns.map(({ data }) => data.reduce((sum, value) => sum + value));
    expect(await answerOf(wide(), { aggregates: 'sum', value: 'c*' })).toEqual([sums.join(' ')]);
  });

  test('is refused in words where it is damaged', () =>
    rolls(60, async (dice) => {
      const bytes = wide();
      bytes[bytes.length - 9 - dice.below(bytes.readUInt32LE(bytes.length - 8))] = dice.pick([0, 0x19, 0xfc, 0xff]);
      const outcome = await answerOf(bytes, { aggregates: 'sum(c3)' }).catch((error) => error);
      if (Array.isArray(outcome)) expect(outcome).toEqual([String(19_300 * 2 ** 9)]);
      else expect(outcome).toBeInstanceOf(KaggError);
    }));
});
