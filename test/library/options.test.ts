import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addOptions } from '../../src/cli/options.js';
import { readRecords } from '../../src/index.js';
import { AGGREGATE_RULES } from '../../src/library/options.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

const files = () => write('in.csv', 'k,v\na,1\nb,2\na,4\n');

test('refuses an unknown option, and names the nearest', async () => {
  await expect(rowsOf({ aggregates: 'count', files: files(), keys: 'k' })).rejects.toMatchObject({
    problem: { kind: 'usage', reason: 'unknown option "keys"', hint: expect.stringContaining('"key"') },
  });
  expect(() => readRecords(files(), { where: 'v > 1' })).toThrow('unknown option "where"');
});

test.each([{ na: 'NA' }, { header: 'false' }, { key: [1] }, { limit: -1 }, { from: 'xml' }])('refuses %j', (wrong) =>
  expect(rowsOf({ aggregates: 'count', files: files(), ...wrong })).rejects.toThrow(`${Object.keys(wrong)} must be`),
);

test('knows every option that says what the command reads or works out', () => {
  const { options } = addOptions(new Command(), ['Query', 'Input', 'Result'], ['--rows']);
  expect(Object.keys(AGGREGATE_RULES)).toEqual(expect.arrayContaining(options.map((option) => option.attributeName())));
});

test('takes custom aggregates as an object, whatever the threads', async () => {
  const separator = '+';
  const aggregator = { joined: { reduce: (a, b) => a + separator + b } };
  const rows = await rowsOf({
    aggregates: 'joined(v)',
    key: 'k',
    files: files(),
    aggregator,
    partitions: 3,
    threads: 2,
  });
  expect(rows).toEqual([
    { k: 'a', joined_v: '1+4' },
    { k: 'b', joined_v: 2 },
  ]);
});
