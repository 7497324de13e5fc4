// Spreads rows that are each one JSON record over a column for every path that any of them has.
import { compactJson, membersOf } from '../../base/json-tokens.js';
import { columnOf, EMPTY, type Cell } from '../../columns/grid.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import type { Operator, Survey } from './contract.js';
import type { Rows } from './rows.js';

/** For each path, the position of the first record that has it, and its place in that record. */
type FirstSeen = Map<string, [number, number]>;

const isEarlier = (a: [number, number], b: [number, number]): number => a[0] - b[0] || a[1] - b[1];

export const recordPaths: Survey<undefined, FirstSeen> = {
  of(rows) {
    const seen: FirstSeen = new Map();
    recordsOf(rows).forEach((cells, row) =>
      [...cells.keys()].forEach((path, index) => note(seen, path, [rows.positions[row], index])),
    );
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
  start: (paths) => ({
    apply(rows, emit) {
      const cells = recordsOf(rows).map((record) => paths.map((path) => record.get(path) ?? EMPTY));
      emit({ ...rows, columns: paths.map((_, index) => columnOf(cells, index)) });
    },
  }),
};

function recordsOf({ columns }: Rows): Map<string, Cell>[] {
  return (columns[0] as Texts).strings().map((text) => new Map(cellsOf(text, '')));
}

function cellsOf(object: string, prefix: string): [string, Cell][] {
  return membersOf(object).flatMap(([name, json]): [string, Cell][] => {
    const inner = json[0] === '{' ? cellsOf(json, `${prefix}${name}.`) : [];
    return inner.length > 0 ? inner : [[prefix + name, cellOf(json)]];
  });
}

function cellOf(json: string): Cell {
  if (json[0] === '"') return { text: JSON.parse(json) as string, type: CellType.Text };
  if (json === 'null') return EMPTY;
  return /^[-\d]/.test(json) ? { text: json, type: CellType.Number } : { text: compactJson(json), type: CellType.Json };
}
