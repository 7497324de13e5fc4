// Where rows stand in the input.
import { gatherDoubles, offsetBy } from '../../columns/rows/selection.js';
import { sortStretches } from '../../columns/rows/stretches.js';
import type { Feed } from '../contract.js';

export function positionsOf({ position, offsets }: Feed, rows: Int32Array): Float64Array {
  return offsets ? shifted(gatherDoubles(offsets, rows), position) : offsetBy(position, rows);
}

/** Saved positions, moved on by `shift`. */
export function shifted(positions: Float64Array, shift: number): Float64Array {
  return shift === 0 ? positions : positions.map((position) => position + shift);
}

/** Sorts each key's stretch of `items` by position. */
export function sortByPosition(items: Int32Array, counts: Int32Array, positions: Float64Array): void {
  sortStretches(counts, gatherDoubles(positions, items), items);
}
