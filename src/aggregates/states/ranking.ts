// Finds values by their rank within each key, without sorting them.
import { copyInto } from '../../base/arrays.js';
import { estimatesOf } from '../../columns/numbers/doubles.js';
import { LIMB_STRIDE, Numbers } from '../../columns/numbers/numbers.js';
import { ESTIMATE_ERROR, FARTHEST_ESTIMATE } from '../../kernel/bindings.generated.js';
import { doublesAt, isInKernel, kernel } from '../../kernel/instance.js';
import { inRuns } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { sortClose } from './close-numbers.js';

const MAX_PLACED_BYTES = 2 ** 29;

/** Some keys' values, by rank. */
export interface Ranking {
  counts: Float64Array;
  /** Each key's value that has its rank of others before it, and the next, or at the end the same. */
  neighbours(ranks: Float64Array): [Numbers, Numbers];
}

/** `values` has a stretch for each key, within which it may be reordered. */
export function rankingOf(counts: Int32Array, values: Numbers): Ranking {
  const neighbours = values.isShort ? shortNeighbours : longNeighbours;
  return {
    counts: new Float64Array(counts),
    neighbours: (ranks) => withScratch(() => neighbours(counts, values, ranks)),
  };
}

function shortNeighbours(counts: Int32Array, values: Numbers, ranks: Float64Array): [Numbers, Numbers] {
  const [below, above] = selected(counts, placed(values.units), ranks);
  return [new Numbers(below.slice(), values.scale), new Numbers(above.slice(), values.scale)];
}

function longNeighbours(counts: Int32Array, values: Numbers, ranks: Float64Array): [Numbers, Numbers] {
  const estimates = boundedEstimates(values);
  const [below, above] = selected(counts, placed(estimates), ranks);
  const found: [Numbers, Numbers] = [
    Numbers.missing(counts.length, values.scale),
    Numbers.missing(counts.length, values.scale),
  ];
  for (let key = 0, start = 0; key < counts.length; start += counts[key++]) {
    if (counts[key] === 0) continue;
    const { rows, passed } = rowsNear(estimates, start, start + counts[key], below[key], above[key]);
    sortClose(rows, values, 1);
    const rank = ranks[key] - passed;
    found[0].copy(key, values, rows[rank]);
    found[1].copy(key, values, rows[Math.min(rank + 1, rows.length - 1)]);
  }
  return found;
}

/** Those beyond the range of doubles are all alike. */
function boundedEstimates(values: Numbers): Float64Array {
  const estimates = new Float64Array(values.length);
  const estimateRun = (rows: Int32Array): Float64Array => estimatesOf(runOf(values, rows), FARTHEST_ESTIMATE);
  inRuns(values.length, (rows) => withScratch(() => copyInto(estimates, estimateRun(rows), rows[0])));
  return estimates;
}

/** A view, unless there are decimals, which are listed by their rows. */
function runOf(values: Numbers, rows: Int32Array): Numbers {
  if (values.decimals.size > 0) return values.take(rows);
  const [start, end] = [rows[0], rows[0] + rows.length];
  return values.with(values.units.subarray(start, end), values.limbs.subarray(start * LIMB_STRIDE, end * LIMB_STRIDE));
}

/** The rows whose values may lie between two estimates, which alone need exact sorting; and how many lie below. */
function rowsNear(
  estimates: Float64Array,
  start: number,
  end: number,
  from: number,
  to: number,
): { rows: Int32Array; passed: number } {
  const least = from - Math.abs(from) * ESTIMATE_ERROR - 1 / FARTHEST_ESTIMATE;
  const most = to + Math.abs(to) * ESTIMATE_ERROR + 1 / FARTHEST_ESTIMATE;
  const rows: number[] = [];
  let passed = 0;
  for (let row = start; row < end; row++) {
    const isBelow = Number(estimates[row] < least);
    passed += isBelow;
    if (isBelow + Number(estimates[row] > most) === 0) rows.push(row);
  }
  return { rows: new Int32Array(rows), passed };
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
