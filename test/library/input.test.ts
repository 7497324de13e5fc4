import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { aggregate, readRecords } from '../../src/index.js';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const QUERY = { aggregates: 'sum(v)', key: 'k' };
const CSV = 'k,v\né,0.1\né,0.2\n';
const OBJECTS = [
  { k: 'é', v: 0.1 },
  { k: 'é', v: 0.2 },
];

test.each([
  ['a buffer', () => Buffer.from(CSV)],
  ['a stream cut inside a character', () => Readable.from([...Buffer.from(CSV)].map((byte) => Buffer.of(byte)))],
  ['a stream of text', () => Readable.from([CSV])],
  ['a web stream of gzip', () => new Blob([gzipSync(CSV)]).stream()],
  ['an array of objects', () => OBJECTS],
  ['a stream of objects', () => Readable.from(OBJECTS)],
])('aggregates %s', async (_, input) => {
  expect(await rowsOf({ ...QUERY, input: input() })).toEqual([{ k: 'é', sum_v: 0.3 }]);
});

test.each([[[Buffer.from(CSV, 'latin1')]], [[CSV]], [OBJECTS]])(
  'applies an encoding only to bytes: %#',
  async (input) => {
    expect(await rowsOf({ ...QUERY, input, encoding: 'latin1' })).toEqual([{ k: 'é', sum_v: 0.3 }]);
  },
);

test('streams many objects to two threads', async () => {
  function* input() {
    for (let row = 0; row < 60_000; row++) yield { k: row % 2, at: { v: row }, pad: 'x'.repeat(20) };
  }
  const rows = await rowsOf({ aggregates: 'sum(at.v) as v', key: 'k', input: input(), ...asIfLarge(2 ** 18) });
  expect(rows.map(({ v }) => v)).toEqual([899_970_000, 900_000_000]);
});

test('keeps bigints, dates and a lone object with a list', async () => {
  const input = [{ id: 2n ** 64n, at: new Date(0), none: NaN, items: [{ a: 1 }, { a: 2 }] }];
  expect(await rowsOf({ aggregates: 'count(), sum(id + 1) as id, count(none)', key: 'year(at) as y', input })).toEqual([
    { y: expect.toBeOneOf([1970, '1970']), count: 1, id: '18446744073709551617', count_none: 0 },
  ]);
});

const circular = { v: 1 };
circular.self = circular;
test.each([
  ['an infinity', [{ v: 1 }, { v: Infinity }], 'input:2'],
  ['an item that is no object', [{ v: 1 }, null, { v: 2 }], 'item 2 is not a plain object'],
  ['an object that holds itself', [circular], 'holds itself'],
  ['lines without their ends', ['v', '1', '2'], 'no text ends its line'],
  ['a string, which may be a path', 'in.csv', 'input must be'],
])('refuses %s', (_, input, message) => expect(rowsOf({ aggregates: 'sum(v)', input })).rejects.toThrow(message));

test("throws what the program's iterator throws", async () => {
  const error = new RangeError('the cursor was closed');
  async function* input() {
    yield OBJECTS[0];
    throw error;
  }
  await expect(rowsOf({ ...QUERY, input: input() })).rejects.toBe(error);
});

test.each([
  ['before its head is full', CSV],
  ['on two threads', CSV + 'a,1\n'.repeat(600_000)],
])('is aborted while it waits for a stream, %s', async (_, text) => {
  const input = new PassThrough();
  const controller = new AbortController();
  input.write(text, () => setTimeout(() => controller.abort('enough'), 50));
  await expect(rowsOf({ ...QUERY, input, signal: controller.signal, threads: 2 })).rejects.toBe('enough');
  expect(input.destroyed).toBe(true);
});

test('is aborted while it reads a file, and between rows', async () => {
  const files = write('in.csv', `k,v\n${lines(20_000, (i) => `${i},1`)}`);
  const reading = new AbortController();
  const aggregator = { stop: { reduce: () => (reading.abort('enough'), 0) } };
  await expect(rowsOf({ aggregates: 'stop(v)', files, aggregator, signal: reading.signal })).rejects.toBe('enough');

  const printing = new AbortController();
  const rows = aggregate({ ...QUERY, files, signal: printing.signal });
  await rows.next();
  printing.abort('enough');
  await expect(rows.next()).rejects.toBe('enough');
});

test("gives a record its folders' columns, and any name", async () => {
  expect(await readRecords(write('day=01/a.jsonl', '{"v":1}\n')).collect()).toEqual([{ v: 1, day: '01' }]);
  const [record] = await readRecords(write('day=02/a.csv', '__proto__,v\né,1\n')).collect();
  expect(JSON.stringify(record)).toBe('{"__proto__":"é","v":"1","day":"02"}');
});

test('names members after any header, whatever its characters', async () => {
  const names = ['a"b', 'c\\', '}; //', '1', 'constructor'];
  const header = names.map((name) => `"${name.replaceAll('"', '""')}"`).join();
  const [record] = await readRecords(write('odd.csv', `${header}\n1,2,3,4,5\n`), { header: true }).collect();
  expect(record).toEqual(Object.fromEntries(names.map((name, index) => [name, String(index + 1)])));
});

test('joins a character whose halves come in two texts', async () => {
  expect(await rowsOf({ ...QUERY, input: ['k,v\n\ud83d', '\ude00,1\n😀,2\n'] })).toEqual([{ k: '😀', sum_v: 3 }]);
});

test('readRecords loses no column to another of its name', async () => {
  const file = write('twins.csv', 'a,a\n1,2\n');
  await expect(readRecords(file).collect()).rejects.toThrow('two columns are named "a"');
  expect(await readRecords(file, { columns: ['a', 'b'] }).collect()).toEqual([{ a: '1', b: '2' }]);
});

test('is aborted by a timer while objects come with no I/O', async () => {
  function* input() {
    for (;;) yield OBJECTS[0];
  }
  await expect(rowsOf({ ...QUERY, input: input(), signal: AbortSignal.timeout(50) })).rejects.toThrow('timeout');
});

test('takes its options as they are at the call', async () => {
  const options = { aggregates: ['count()'], input: OBJECTS };
  const rows = aggregate(options);
  options.aggregates[0] = 'sum(v)';
  expect((await rows.next()).value).toEqual({ count: 2 });
  await rows.return();
});
