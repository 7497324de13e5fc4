// A column with a short dictionary is worked on by its codes. The same rows as JSON take the plain path.
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { wordsOfRuns } from '../../src/formats/parquet/runs.js';
import { Holding } from '../../src/kernel/holding.js';
import { rolls } from '../kernel/dice.js';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const COLUMNS = [
  { name: 'word', type: 'STRING', values: ['a', 'A', '\u00e9', 'e\u0301', 'gone', '', ' a', null] },
  { name: 'code', type: 'INT32', values: [7, -1, 0, 20, null] },
  { name: 'price', type: 'DOUBLE', values: [0.1, 2.25, -3, 1e-7, null] },
];
const QUERIES = [
  { aggregates: 'count(), sum(price), last(id)', key: 'word' },
  { aggregates: 'count(word), count_distinct(word), first(price)', key: 'code,word', ignoreCase: true },
  { aggregates: 'count(), mode(word), min(id)', key: 'price,code', where: 'id > 10 and code != 0' },
  { aggregates: 'count(word), distinct(word)', key: 'upper(word)', na: ['gone', '20'] },
  { aggregates: 'count()', key: 'word,code', where: 'word ~ "^.$" or price < 0', na: ['gone', '20'] },
  { aggregates: 'top', key: 'word', value: 'price' },
];

test.each(QUERIES)('gives what JSON does for %j', (query) =>
  rolls(4, async (dice) => {
    const hasNulls = dice.oneIn(2);
    const ids = dice.list(dice.pick([30, 700, 2500]), (id) => id);
    const columnData = [
      { name: 'id', type: 'INT32', data: ids },
      ...COLUMNS.map(({ name, type, values }) => {
        const data = ids.map(() => dice.pick(hasNulls ? values : values.slice(0, -1)));
        return { name, type, data, encoding: 'RLE_DICTIONARY' };
      }),
    ];
    const records = ids.map((id) => Object.fromEntries(columnData.map(({ name, data }) => [name, data[id]])));
    const json = write('in.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
    const parquet = write('in.parquet', Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1000 })));
    const pace = dice.pick([{}, asIfLarge()]);
    expect(await rowsOf({ ...query, ...pace, files: parquet })).toEqual(await rowsOf({ ...query, files: json }));
  }),
);

test('unpacks codes of every width', () =>
  rolls(200, (dice) => {
    const bits = 1 + dice.below(32);
    const codes = dice.list(1 + dice.below(70), () => dice.below(2 ** bits));
    const packed = codes.reduce((all, code, index) => all | (BigInt(code) << BigInt(index * bits)), 0n);
    const groups = Math.ceil(codes.length / 8);
    const bytes = dice.list(groups * bits, (index) => Number((packed >> BigInt(8 * index)) & 255n));
    const memory = new Holding();
    expect([...wordsOfRuns(Uint8Array.of(2 * groups + 1, ...bytes), bits, codes.length, memory)]).toEqual(codes);
    memory.free();
  }));
