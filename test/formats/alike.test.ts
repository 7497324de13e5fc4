import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { holds, listOf, sample } from '../support/generators.js';
import { kernelBlocks } from '../support/kernel-memory.js';
import { rowsOf } from '../support/library.js';
import { shown, workbookOf } from '../support/workbook.js';

const DAY_MS = 86_400_000;
const row = fc.record({
  day: fc.integer({ min: -9000, max: 30_000 }),
  cents: fc.integer({ min: -1e9, max: 1e9 }),
  name: fc.constantFrom('ann', 'zoë', '007', 'a, "b"', 'x=\\y', '語 😀'),
});
const isoOf = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);
const textOf = (header, lineOf) => (rows) =>
  header + rows.map(({ day, cents, name }) => `${lineOf(isoOf(day), cents / 100, name)}\n`).join('');
const parquetOf = (amount, amountOf) => (rows) => {
  const schema = [
    { name: 'root', num_children: 3 },
    { name: 'day', type: 'INT32', converted_type: 'DATE', repetition_type: 'REQUIRED' },
    { name: 'amount', ...amount, repetition_type: 'OPTIONAL' },
    { name: 'name', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
  ];
  const columnData = [
    { name: 'day', data: rows.map(({ day }) => day) },
    { name: 'amount', data: rows.map(({ cents }) => amountOf(cents)) },
    { name: 'name', data: rows.map(({ name }) => name) },
  ];
  return Buffer.from(parquetWriteBuffer({ schema, columnData, rowGroupSize: 7 }));
};

const saveCsv = textOf('day,amount,name\n', (day, amount, name) => `${day},${amount},"${name.replaceAll('"', '""')}"`);
const SAVERS = {
  jsonl: [textOf('', (day, amount, name) => JSON.stringify({ day, amount, name }))],
  logfmt: [textOf('', (day, amount, name) => `day=${day} amount=${amount} name=${JSON.stringify(name)}`)],
  aligned: [
    textOf('day              amount name\n', (day, amount, name) => `${day} ${String(amount).padStart(12)} ${name}`),
  ],
  pattern: [
    textOf('', (day, amount, name) => `[${day}] paid ${amount} to ${name}`),
    { pattern: String.raw`\[(?<day>.*?)\] paid (?<amount>\S+) to (?<name>.*)` },
  ],
  'Parquet with doubles': [parquetOf({ type: 'DOUBLE' }, (cents) => cents / 100)],
  'Parquet with decimals': [parquetOf({ type: 'INT64', converted_type: 'DECIMAL', precision: 12, scale: 2 }, BigInt)],
  xlsx: [
    (rows) => {
      const cells = rows.map(({ day, cents, name }) => [shown(0, day + 25_569), cents / 100, name]);
      return workbookOf({ Sheet: [['day', 'amount', 'name'], ...cells] }, { formats: [14] });
    },
  ],
};

async function answerOf(content, options) {
  const aggregates =
    'count(), sum(amount), median(amount), last(amount), min(day), max(day), count_distinct(year(day))';
  const rows = await rowsOf({ aggregates, key: 'name', files: write('table', content), totalRows: 'keep', ...options });
  return rows.map((each) => Object.values(each).join(' '));
}

test.each(Object.keys(SAVERS))('a table saved as %s is found by its content, and gives what its CSV gives', (format) =>
  holds(15, listOf(row, 1, 30), fc.integer({ min: 1, max: 9 }), async (rows, partitions) => {
    const [save, options] = SAVERS[format];
    expect(await answerOf(await save(rows), { ...options, partitions, threads: 1 })).toEqual(
      await answerOf(saveCsv(rows)),
    );
  }),
);

test.each(Object.keys(SAVERS))("reading %s leaves nothing in the kernel's memory", async (format) => {
  const [save, options] = SAVERS[format];
  const content = await save(sample(row, 30));
  await answerOf(content, options);
  const before = kernelBlocks();
  await answerOf(content, options);
  expect(kernelBlocks()).toBeLessThanOrEqual(before);
});
