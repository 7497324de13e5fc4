import { sortedIndexes } from '../columns/buckets.js';
import { gatherDoubles } from '../columns/selection.js';
import { copyInto } from '../base/arrays.js';

/** What orders result rows: their sort keys if there are any, and then the positions at which their groups began. */
export interface Ranks {
  positions: Float64Array;
  keys?: string[];
}

/** One row's rank. */
export interface Rank {
  position: number;
  key?: string;
}

/** The rows in order. Those of equal rank, which are rows of one group, stay as they are. Uses scratch memory. */
export function inOrder({ positions, keys }: Ranks): Int32Array {
  const rows = sortedIndexes(positions);
  if (!keys) return rows;
  // An array's sort is stable, and much quicker with a comparator than a typed array's.
  return Int32Array.from(Array.from(rows).sort((a, b) => (keys[a] < keys[b] ? -1 : +(keys[a] > keys[b]))));
}

export function rankAt({ positions, keys }: Ranks, row: number): Rank {
  return { position: positions[row], key: keys?.[row] };
}

export function takeRanks({ positions, keys }: Ranks, rows: Int32Array): Ranks {
  return { positions: gatherDoubles(positions, rows), keys: keys && Array.from(rows, (row) => keys[row]) };
}

export function joinRanks(all: readonly Ranks[]): Ranks {
  const positions = new Float64Array(all.reduce((sum, ranks) => sum + ranks.positions.length, 0));
  let filled = 0;
  for (const ranks of all) {
    copyInto(positions, ranks.positions, filled);
    filled += ranks.positions.length;
  }
  return { positions, keys: all.at(0)?.keys && all.flatMap((ranks) => ranks.keys!) };
}

/** For each row, how many of the ordered `bounds` are at or before it. */
export function slicesOf({ positions, keys }: Ranks, bounds: readonly Rank[]): Int32Array {
  if (bounds.length === 0) return new Int32Array(positions.length);
  const boundPositions = Float64Array.from(bounds, (bound) => bound.position);
  const slices = new Int32Array(positions.length);
  const isAtOrBefore = (bound: number, row: number): boolean =>
    keys && keys[row] !== bounds[bound].key ? bounds[bound].key! < keys[row] : boundPositions[bound] <= positions[row];
  let slice = 0;
  for (let row = 0; row < slices.length; row++) {
    // Rows come in runs that are nearly in order, so the last answer is tried first.
    const fits =
      (slice === 0 || isAtOrBefore(slice - 1, row)) && (slice === bounds.length || !isAtOrBefore(slice, row));
    if (!fits) {
      slice = 0;
      for (let end = bounds.length; slice < end;) {
        const middle = (slice + end) >> 1;
        if (isAtOrBefore(middle, row)) slice = middle + 1;
        else end = middle;
      }
    }
    slices[row] = slice;
  }
  return slices;
}
