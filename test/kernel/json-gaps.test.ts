// Records of a few shapes are read by the gaps that the kernel has learnt, where a wrong one would go unnoticed.
import { expect, test } from 'vitest';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';
import { rolls } from './dice.js';

const PATHS = ['a', 'b', 'a.a', 'a.b', 'a[0]', 'a[2]', 'b[1].a', 'b[1][0]', 'a.b[1]'];

function valueOf(dice, depth) {
  const kind = depth === 0 ? 2 : dice.below(4);
  if (kind === 0) return dice.list(dice.below(4), () => valueOf(dice, depth - 1));
  return kind === 1 ? recordOf(dice, depth - 1) : dice.pick([1, -2.5, 'x', ',"a":', true, null]);
}

function recordOf(dice, depth) {
  const names = dice.pick([['a', 'b'], ['b', 'a'], ['a', 'a name of over sixteen bytes', 'b'], ['b'], []]);
  return Object.fromEntries(names.map((name) => [name, valueOf(dice, depth)]));
}

const textOf = (value) => (typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? ''));
const at = (record, path) =>
  path.match(/\w/g).reduce((value, step) => (typeof value === 'object' ? value?.[step] : undefined), record);

test('records that share gaps have the values that JSON.parse finds', () =>
  rolls(60, async (dice) => {
    const shapes = dice.list(2 + dice.below(12), () => recordOf(dice, 3));
    const records = dice.list(150, (row) => ({ row, ...dice.pick(shapes) }));
    const paths = [...new Set(dice.list(3, () => dice.pick(PATHS)))].filter((path) =>
      records.some((each) => at(each, path) !== undefined),
    );
    const spaced = (record) =>
      dice.oneIn(9) ? JSON.stringify(record, null, 1).replaceAll('\n', '') : JSON.stringify(record);
    const files = write('in.jsonl', records.map(spaced).join('\n'));
    // A path past arrays of objects is refused unless the query reads those too.
    const crosses = (array, name) =>
      records.some(
        (each) => Array.isArray(at(each, array)) && at(each, array).some((item) => item?.[name] !== undefined),
      );
    const arrays = paths.map((path) => /^(.*)\.(\w)/.exec(path)).filter((cut) => cut && crosses(cut[1], cut[2]));
    const aggregates = ['count()', ...new Set(arrays.map((cut) => `count(${cut[1]})`))].join();
    const rows = await rowsOf({ aggregates, key: ['row', ...paths], files });
    expect(rows.map((row) => paths.map((path) => textOf(row[path])))).toEqual(
      records.map((record) => paths.map((path) => textOf(at(record, path)))),
    );
  }));

test('members may be absent from records whose gaps are known', () =>
  rolls(10, async (dice) => {
    const names = dice.list(40, (index) => `m${index}`);
    const valueOf = (name) => (name.endsWith('7') ? { m1: dice.below(9), m2: [dice.below(9)] } : dice.below(1000));
    const rarity = dice.pick([2, 10]);
    const present = () => names.filter(() => !dice.oneIn(rarity)).map((name) => [name, valueOf(name)]);
    const records = dice.list(200, (row) => ({ row, ...Object.fromEntries(present()) }));
    const files = write('in.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
    const rows = await rowsOf({ aggregates: 'count()', key: 'row,m1,m2,m17.m1,m39', files });
    expect(rows.map((row) => [row.m1, row.m2, row['m17.m1'], row.m39].map(textOf))).toEqual(
      records.map(({ m1, m2, m17, m39 }) => [m1, m2, m17?.m1, m39].map(textOf)),
    );
  }));

test.each([
  ['a member that comes twice', '{"a":{"x":1},"b":1,"a":{"y":1}}', 'twice'],
  ['a bracket that is not the open one', '{"b":[1,"a":{"y":1}}', 'broken'],
  ['a record that goes on', '{"b":1,"a":{"y":1}}}', 'broken'],
])('known gaps do not let through %s', async (_, bad, reason) => {
  const good = ['{"a":{"x":1},"b":1}', '{"b":1,"a":{"y":1}}', '{"b":[1]}'];
  const files = write('in.jsonl', [...good, ...good, bad].join('\n'));
  await expect(rowsOf({ aggregates: 'sum(a.x)', files })).rejects.toThrow(new RegExp(`:7: .*${reason}`));
});

test('lines are counted alike whether or not records follow known gaps', () =>
  rolls(30, async (dice) => {
    const [ending, rarity] = [dice.pick(['\n', '\r\n', '\r', '\n\n']), dice.pick([3, 40, 10_000])];
    const recordAt = (row) => JSON.stringify({ v: row, w: [1] }, null, dice.oneIn(rarity) ? 1 : 0);
    const gap = () => (dice.oneIn(rarity) ? dice.pick(['', ' ', ' \n', '\r\r', '\n\r\n']) : ending);
    const before = `{"v":0}\n${dice.list(200, (row) => recordAt(row) + gap()).join('')}`;
    const files = write('in.json', `${before}{"v":"one"}\n`);
    const line = before.split(/\r\n|\r|\n/).length;
    const query = { aggregates: 'sum(v)', files, ...asIfLarge(dice.pick([300, 2000]), 1) };
    await expect(rowsOf(query)).rejects.toThrow(`:${line}: `);
  }));
