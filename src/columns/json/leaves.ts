// The values in JSON records, each under its dotted path. Results are in scratch memory.
import { distinctOf } from '../texts/dictionary.js';
import type { Texts } from '../texts/texts.js';
import { allMembersOf } from './items.js';

/** The members of some records, and for each its record and the index of its path, or `BRANCH`. */
export interface Leaves {
  values: Texts;
  rows: Int32Array;
  pathIds: Int32Array;
  paths: string[];
}

/** A member that has members of its own is no value. */
export const BRANCH = -1;

export function leavesIn(records: Texts): Leaves {
  const { names, values, rows, parents } = allMembersOf(records);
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
