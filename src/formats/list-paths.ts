// The paths into the arrays that an input's head has, such as `items[].price`.
import type { Cell } from '../columns/grid.js';
import { nestedRows } from '../columns/json/items.js';
import { valuesAt } from '../columns/json/path-values.js';
import { pathText, type PathStep } from '../columns/json/paths.js';
import { columnAt, type Kind } from '../columns/schema.js';
import type { Texts } from '../columns/texts/texts.js';
import { presentRows } from '../columns/vector.js';
import { range } from '../kernel/ranges.js';
import { withScratch } from '../kernel/scratch.js';
import { Markers } from '../scalars/markers.js';
import type { Head } from './contract.js';
import { kindOf } from './evidence.js';

export interface ListPath {
  name: string;
  /** The column that has the array. */
  column: string;
  kind: Kind;
  example: Cell;
}

/** Each path costs a pass over the sample, so no more than this are listed for a column. */
const MAX_PATHS = 200;

/** In the order of the columns, and then of appearance. */
export function listPathsOf(head: Head): ListPath[] {
  return head
    .names()
    .flatMap((name, index, names) =>
      withScratch(() => head.sample(columnAt(names, index), (cells) => pathsIn(cells.take(nestedRows(cells)), name))),
    );
}

function pathsIn(cells: Texts, column: string): ListPath[] {
  const paths = new Map<string, PathStep[]>();
  for (const text of cells.strings()) if (text.startsWith('[')) addPaths(JSON.parse(text), [], paths);
  return [...paths].map(([rest, path]) =>
    withScratch(() => {
      const values = valuesAt(cells, path);
      const [first = 0] = presentRows(values, range(0, values.length));
      const example = { text: values.at(first), type: values.typeAt(first) };
      return { name: column + rest, column, kind: kindOf(values, new Markers()), example };
    }),
  );
}

function addPaths(value: unknown, path: PathStep[], paths: Map<string, PathStep[]>): void {
  if (value === null || paths.size >= MAX_PATHS) return;
  if (Array.isArray(value)) for (const element of value) addPaths(element, [...path, {}], paths);
  else if (typeof value === 'object')
    for (const [name, member] of Object.entries(value)) addPaths(member, [...path, name], paths);
  else paths.set(pathText(path), path);
}
