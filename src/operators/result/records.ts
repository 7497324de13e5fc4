// Spreads rows that are each one JSON record over a column for every path that any of them has.
import { dataError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { BRANCH, leavesIn, type Leaves } from '../../columns/json/leaves.js';
import { compactNested } from '../../columns/json/writing.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { stacked } from '../../columns/rows/stacking.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Operator, Survey } from './contract.js';
import { batchesOf, keep, type Rows } from './rows.js';

/** For each path, the position of the first record that has it, and its place in that record. */
type FirstSeen = Map<string, [number, number]>;

const isEarlier = (a: [number, number], b: [number, number]): number => a[0] - b[0] || a[1] - b[1];

export const recordPaths: Survey<undefined, FirstSeen> = {
  of(records) {
    const { positions } = records;
    const { rows, pathIds, paths } = membersOf(records);
    const firsts = paths.map((): [number, number] => [Infinity, 0]);
    for (let member = 0, place = 0; member < rows.length; member++, place++) {
      if (member > 0 && rows[member] !== rows[member - 1]) place = 0;
      if (pathIds[member] === BRANCH) continue;
      const [position, first] = [positions[rows[member]], firsts[pathIds[member]]];
      if (position < first[0] || (position === first[0] && place < first[1]))
        firsts[pathIds[member]] = [position, place];
    }
    const seen: FirstSeen = new Map();
    paths.forEach((path, id) => note(seen, path, firsts[id]));
    return seen;
  },
  merge(all, others) {
    for (const [path, place] of others) note(all, path, place);
    return all;
  },
};

function note(seen: FirstSeen, path: string, place: [number, number]): void {
  if (isEarlier(place, seen.get(path) ?? [Infinity, 0]) < 0) seen.set(path, place);
}

export function pathsInOrder(seen: FirstSeen = new Map()): string[] {
  return [...seen].sort(([, a], [, b]) => isEarlier(a, b)).map(([path]) => path);
}

export const spreadRecords: Operator<string[]> = {
  need: () => 'any batch',
  start(paths) {
    const columnOfPath = new Map(paths.map((path, column) => [path, column]));
    return {
      apply(records, emit) {
        for (const batch of batchesOf(records.positions.length, paths.length))
          withScratch(() => emit(spread(keep(records, batch), columnOfPath)));
      },
    };
  },
};

function spread(records: Rows, columnOfPath: ReadonlyMap<string, number>): Rows {
  const { values: written, rows, pathIds, paths } = membersOf(records);
  const values = compactNested(written);
  const cells = stacked([values, Texts.of([''], Uint8Array.of(CellType.Null))]);
  const picks = Array.from(columnOfPath, () => scratch.integers(records.positions.length).fill(values.length));
  const picksOfPath = paths.map((path) => picks[columnOfPath.get(path) ?? -1]);
  for (let member = 0; member < rows.length; member++) {
    if (pathIds[member] === BRANCH) continue;
    const own = picksOfPath[pathIds[member]];
    const earlier = own[rows[member]];
    if (earlier !== values.length && values.at(earlier) !== values.at(member)) throw twoValues(paths[pathIds[member]]);
    own[rows[member]] = member;
  }
  return { ...records, columns: picks.map((members) => cells.take(members)) };
}

/** A record may have a member twice, or `"a.b"` beside `"a": {"b": …}`. */
function twoValues(path: string): Error {
  const reason = `a kept record has two values for the column ${quoted(path)}`;
  return dataError({ reason, hint: '--to jsonl prints records as they are' });
}

function membersOf({ columns }: Rows): Leaves {
  return leavesIn(columns[0] as Texts);
}
