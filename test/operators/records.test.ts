// Whole JSON records, spread over columns, are what a plain walk of the parsed records gives.
import { expect, test } from 'vitest';
import { Texts } from '../../src/columns/texts/texts.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { pathsInOrder, recordPaths, spreadRecords } from '../../src/operators/result/records.js';
import { rolls } from '../kernel/dice.js';
import { prints, refusesData } from '../support/command.js';

const NAMES = ['a', 'b', 'a.b', '', 'x: {', 'é"\\'];
const VALUES = [1.5, -2, 'some, "text": }', '', null, true, [], [{ a: ' ' }, 2], {}];

function recordOf(dice, depth) {
  const valueOf = () => (depth > 0 && dice.oneIn(3) ? recordOf(dice, depth - 1) : dice.pick(VALUES));
  return Object.fromEntries(dice.list(dice.below(4), () => [dice.pick(NAMES), valueOf()]));
}

function cellsOf(record, prefix = '') {
  return Object.entries(record).flatMap(([name, value]) => {
    const inner = value?.constructor === Object ? cellsOf(value, `${prefix}${name}.`) : [];
    const text = typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
    return inner.length > 0 ? inner : [[prefix + name, text]];
  });
}

function hasNoPathTwice(record) {
  const cells = cellsOf(record);
  return new Map(cells).size === cells.length;
}

const TOP = 'kagg top -v v --from jsonl --to csv';

refusesData('refuses a member that comes twice', TOP, '{"v":1,"s":1,"s":2}\n', 'two values for the column "s"');
refusesData('refuses two members of one path', TOP, '{"v":1,"x.y":7,"x":{"y":8}}\n', '--to jsonl');
prints('takes a value that comes twice alike', TOP, '{"v":1,"x.y":7,"x":{"y":7}}\n', 'v,x.y\n1,7\n');
prints('gives one character for half of a pair', TOP, '{"v":1,"w":"é\\ud83d한"}\n', 'v,w\n1,é\ufffd한\n');

test('gives a column for each path, in the order in which the paths first came', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const records = [{}, ...dice.list(dice.below(20), () => recordOf(dice, 3)).filter(hasNoPathTwice)];
      const texts = records.map((record) => JSON.stringify(record, null, dice.pick([0, 1])));
      const rows = { columns: [Texts.of(texts)], positions: Float64Array.from(texts, (_, row) => -row) };
      const cells = records.map((record) => new Map(cellsOf(record)));
      const paths = [...new Set(cells.toReversed().flatMap((own) => [...own.keys()]))];
      expect(pathsInOrder(recordPaths.of(rows))).toEqual(paths);

      const spread = [];
      spreadRecords.start(paths).apply(rows, ({ columns }) => spread.push(columns.map((column) => column.strings())));
      expect(spread).toEqual([paths.map((path) => cells.map((own) => own.get(path) ?? ''))]);
    }),
  ));
