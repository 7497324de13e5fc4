// Finds values by their rank within each key, without sorting them.
import { copyInto } from '../../base/arrays.js';
import { toDoubles } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { doublesAt, isInKernel, kernel } from '../../kernel/instance.js';
import { inRuns } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

const MAX_PLACED_BYTES = 2 ** 29;

/** Some keys' values, by rank. */
export interface Ranking {
  counts: Float64Array;
  /** Each key's value that has its rank of others before it, and the next, or at the end the same. */
  neighbours(ranks: Float64Array): [Numbers, Numbers];
}

/** `values` has a stretch for each key, within which it may be reordered. */
export function rankingOf(counts: Int32Array, values: Numbers): Ranking {
  return {
    counts: new Float64Array(counts),
    neighbours: (ranks) => withScratch(() => neighbours(counts, values, ranks)),
  };
}

function neighbours(counts: Int32Array, values: Numbers, ranks: Float64Array): [Numbers, Numbers] {
  if (values.isShort) {
    const [below, above] = selected(counts, placed(values.units), ranks);
    return [new Numbers(below.slice(), values.scale), new Numbers(above.slice(), values.scale)];
  }
  const nearest = new Float64Array(values.length);
  inRuns(values.length, (rows) => withScratch(() => copyInto(nearest, toDoubles(values.take(rows)), rows[0])));
  const [below, above] = selected(counts, placed(nearest), ranks);
  const column = { counts, values, nearest };
  return [valuesNear(column, below, ranks, 0), valuesNear(column, above, ranks, 1)];
}

/** Where they may be reordered: in the kernel's memory, unless there are more than it can spare room for. */
function placed(doubles: Float64Array): Float64Array {
  return doubles.byteLength > MAX_PLACED_BYTES ? doubles.slice() : doublesAt(scratch.place(doubles), doubles.length);
}

function selected(counts: Int32Array, doubles: Float64Array, ranks: Float64Array): [Float64Array, Float64Array] {
  const [below, above] = [scratch.doubles(counts.length), scratch.doubles(counts.length)];
  if (isInKernel(doubles)) {
    const stretches = [scratch.place(counts), counts.length, doubles.byteOffset] as const;
    kernel.selectNeighbours(...stretches, scratch.place(ranks), below.byteOffset, above.byteOffset);
    return [below, above];
  }
  for (let key = 0, start = 0; key < counts.length; start += counts[key++]) {
    const sorted = doubles.subarray(start, start + counts[key]).sort();
    below[key] = sorted[ranks[key]] ?? NaN;
    above[key] = sorted[ranks[key] + 1] ?? below[key];
  }
  return [below, above];
}

/** The values `step` above these ranks, given their nearest doubles. Only those that share one need exact sorting. */
function valuesNear(
  { counts, values, nearest }: { counts: Int32Array; values: Numbers; nearest: Float64Array },
  wanted: Float64Array,
  ranks: Float64Array,
  step: number,
): Numbers {
  const found = Numbers.missing(counts.length, values.scale);
  const ties: number[] = [];
  for (let key = 0, row = 0; key < counts.length; key++) {
    if (counts[key] === 0) continue;
    let rank = Math.min(ranks[key] + step, counts[key] - 1);
    let tieCount = 0;
    for (const end = row + counts[key]; row < end; row++) {
      rank -= Number(nearest[row] < wanted[key]);
      if (nearest[row] === wanted[key]) ties[tieCount++] = row;
    }
    const sorted = tieCount > 1 ? ties.slice(0, tieCount).sort((a, b) => values.compare(a, values, b)) : ties;
    found.copy(key, values, sorted[rank]);
  }
  return found;
}
