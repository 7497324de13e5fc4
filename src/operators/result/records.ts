// Spreads rows that are each one JSON record over a column for every path that any of them has.
import { allMembersOf } from '../../columns/json/items.js';
import { compactJson } from '../../columns/json/writing.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { stacked } from '../../columns/rows/stacking.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Operator, Survey } from './contract.js';
import { batchesOf, keep, type Rows } from './rows.js';

/** For each path, the position of the first record that has it, and its place in that record. */
type FirstSeen = Map<string, [number, number]>;

/** The members of some records, and for each the index of its path, or `BRANCH`. */
interface Members {
  values: Texts;
  rows: Int32Array;
  pathIds: Int32Array;
  paths: string[];
}

/** A member that has members of its own gets no column. */
const BRANCH = -1;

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
  const { values, rows, pathIds, paths } = membersOf(records);
  const cells = stacked([values, Texts.of([''], Uint8Array.of(CellType.Null))]);
  const picks = Array.from(columnOfPath, () => scratch.integers(records.positions.length).fill(values.length));
  const picksOfPath = paths.map((path) => picks[columnOfPath.get(path) ?? -1]);
  for (let member = 0; member < rows.length; member++) {
    if (pathIds[member] !== BRANCH) picksOfPath[pathIds[member]][rows[member]] = member;
  }
  return { ...records, columns: picks.map((members) => cells.take(members)) };
}

function membersOf({ columns }: Rows): Members {
  const { names, values, rows, parents } = allMembersOf(compactJson(columns[0] as Texts));
  const { codes, values: distinct } = distinctOf(names);
  const paths: string[] = [];
  // For the top and then for each path, the paths that go on from it, by their last names.
  const longer = [new Map<number, number>()];
  const pathIds = new Int32Array(rows.length);
  for (let member = 0; member < rows.length; member++) {
    const outer = parents[member] < 0 ? -1 : pathIds[parents[member]];
    let id = longer[outer + 1].get(codes[member]);
    if (id === undefined) {
      id = paths.push((outer < 0 ? '' : `${paths[outer]}.`) + distinct[codes[member]]) - 1;
      longer[outer + 1].set(codes[member], id);
      longer.push(new Map());
    }
    pathIds[member] = id;
  }
  for (const parent of parents) if (parent >= 0) pathIds[parent] = BRANCH;
  return { values, rows, pathIds, paths };
}
