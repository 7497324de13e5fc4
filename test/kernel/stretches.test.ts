// Long runs of usual rows, which the scanners take on fast paths, with unusual ones at any offset among them.
import { expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { rolls } from './dice.js';

const PIECES = ['a', 'b7', 'é', ',', '"', '\n', '\r\n', 'x y', '\\'];

function tableOf(dice) {
  const width = dice.pick([2, 3, 9, 300]);
  const rarity = dice.pick([3, 50, 2000]);
  const cell = () => {
    if (dice.oneIn(20_000)) return 'z'.repeat(dice.below(30_000));
    if (!dice.oneIn(rarity)) return dice.digits(dice.below(7));
    return `<${dice.list(dice.below(4), () => dice.pick(PIECES)).join('')}>`;
  };
  const rows = dice.list(Math.ceil(dice.pick([600, 30_000]) / width), () => [
    `r${dice.below(5)}`,
    ...dice.list(width - 1, cell),
  ]);
  return { rows, rarity, names: dice.list(width, (index) => `c${'_'.repeat(index % 50)}${index}`) };
}

function csvOf(dice, { rows, rarity, names }) {
  const [ending, quotesAll] = [dice.pick(['\n', '\r\n', '\r']), dice.oneIn(3)];
  const cellOf = (text) => {
    const mayBeBare = !/[,\r\n]/.test(text) && quotesAll === dice.oneIn(4 * rarity);
    const written = mayBeBare ? text : `"${text.replaceAll('"', '""')}"`;
    return dice.oneIn(4 * rarity) ? ` ${written} ` : written;
  };
  const aside = () => (dice.oneIn(rarity) ? dice.pick(['', '  ', names.join()]) + ending : '');
  return names.join() + ending + rows.map((row) => row.map(cellOf).join() + ending + aside()).join('');
}

function jsonlOf(dice, { rows, rarity, names }) {
  const recordOf = (row) => {
    const members = row.flatMap((text, index) => {
      if (text === '' && dice.oneIn(2)) return [];
      const member = `"${names[index]}":${JSON.stringify(text)}`;
      if (!dice.oneIn(rarity)) return member;
      return dice.pick([
        member.replace('c', '\\u0063'),
        member.replace(':', ' : '),
        `"in${index}":{${member}},${member}`,
      ]);
    });
    return `{${(dice.oneIn(rarity) ? members.reverse() : members).join()}}\n`;
  };
  return rows.map(recordOf).join('');
}

const FORMATS = [
  ['csv', csvOf],
  ['jsonl', jsonlOf],
];

test.each(FORMATS)('finds the same cells of %s where it gathers them from long scans', (from, textOf) =>
  rolls(3, async (dice) => {
    const table = tableOf(dice);
    const text = textOf(dice, table);
    const body = text.slice(from === 'csv' ? table.names.join().length : 0);
    const copies = Math.ceil((5 * 2 ** 20) / body.length);
    const key = [table.names[0], table.names[1], table.names.at(-1)].map((name, index) => `text(${name}) as k${index}`);
    const query = { aggregates: 'count()', key, headerRows: from === 'csv' ? 1 : undefined };
    const once = await rowsOf({ ...query, files: write(`once.${from}`, text) });
    const files = write(`often.${from}`, text + body.repeat(copies - 1));
    const often = await rowsOf({ ...query, files, ...asIfLarge(1.5 * 2 ** 20, 1) });
    expect(often).toEqual(once.map((row) => ({ ...row, count: row.count * copies })));
  }),
);

test('finds the same keys where it joins neighbours during long scans', () =>
  rolls(4, async (dice) => {
    const table = tableOf(dice);
    const text = csvOf(dice, table);
    const body = text.slice(table.names.join().length);
    const files = write('often.csv', text + body.repeat((5 * 2 ** 20) / body.length));
    const query = { aggregates: 'count()', files, headerRows: 1, ...asIfLarge(1.5 * 2 ** 20, 1) };
    const key = dice.oneIn(2) ? table.names.slice(0, 2) : table.names.slice(-2);
    expect(await rowsOf({ ...query, key })).toEqual(await rowsOf({ ...query, key: key.toReversed() }));
  }));

test.each([
  ['csv', 'k,note\n', (key, note) => `${key},${note}\n`],
  ['jsonl', '', (key, note) => `{"k":"${key}","note":"${note}"}\n`],
])('judges the encoding of just the cells of %s that it reads, in long scans too', async (from, header, rowOf) => {
  const good = rowOf('a', 'x'.repeat(80)).repeat(50_000);
  const countWith = (row) => {
    const files = write(`in.${from}`, Buffer.from(header + good + row + good, 'latin1'));
    return rowsOf({ aggregates: 'count()', key: 'k', files, ...asIfLarge(1.5 * 2 ** 20, 1) });
  };
  expect(await countWith(rowOf('a', 'caf\xe9'))).toEqual([{ k: 'a', count: 100_001 }]);
  await expect(countWith(rowOf('caf\xe9', 'x'))).rejects.toThrow(new RegExp(`:${header ? 50_002 : 50_001}: .*UTF-8`));
});

test.each(FORMATS)('finds every cell of %s, in queries that run side by side', (from, textOf) =>
  rolls(8, (dice) => {
    const check = async (index) => {
      const table = tableOf(dice);
      const files = write(`${index}.${from}`, textOf(dice, table));
      const column = dice.pick([1, table.names.length - 1]);
      const name = table.names[column];
      const [found] = await rowsOf({
        aggregates: [`collect(text(${name})) as every`, `collect(text(${name}) where c0 = 'r0') as some`],
        files,
        threads: 1,
        partitions: dice.pick([undefined, 7]),
      });
      const cellsOf = (rows) => JSON.stringify(rows.map((row) => row[column]).filter(Boolean));
      expect(JSON.stringify(found.every ?? [])).toBe(cellsOf(table.rows));
      expect(JSON.stringify(found.some ?? [])).toBe(cellsOf(table.rows.filter(([label]) => label === 'r0')));
    };
    return Promise.all(dice.list(2, check));
  }),
);
