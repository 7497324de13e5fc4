// Whole JSON records, spread over columns, are what a plain walk of the parsed records gives.
import { expect, test } from 'vitest';
import { Texts } from '../../src/columns/texts/texts.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { pathsInOrder, recordPaths, spreadRecords } from '../../src/operators/result/records.js';
import { rolls } from '../kernel/dice.js';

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

test('gives a column for each path, in the order in which the paths first came', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const records = dice.list(1 + dice.below(20), () => recordOf(dice, 3));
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
