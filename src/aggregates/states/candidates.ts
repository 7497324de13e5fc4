import { scratch, withScratch } from '../../kernel/scratch.js';
import { Buckets } from '../../columns/buckets.js';
import { gatherDoubles, gatherIntegers, gatherNumbers, putNumbers } from '../../columns/selection.js';
import { TextLog } from '../../columns/text-store.js';
import type { Texts } from '../../columns/texts.js';
import { copyInto, grown, inRuns, range } from '../../base/arrays.js';
import { Numbers } from '../../columns/numbers.js';
import type { Direction } from './extremes.js';
import { GroupIds } from './group-ids.js';

/** Rows that may be among their keys' best. */
export interface Candidates {
  groupIds: Int32Array;
  ranks: Numbers;
  positions: Float64Array;
}

export function candidatesAt({ groupIds, ranks, positions }: Candidates, rows: Int32Array): Candidates {
  return {
    groupIds: gatherIntegers(groupIds, rows),
    ranks: gatherNumbers(ranks, rows),
    positions: gatherDoubles(positions, rows),
  };
}

/** A list of candidates with their cells. */
export class Entries {
  readonly groupIds = new GroupIds();
  cells = new TextLog();
  private readonly ranks = Numbers.missing(0);
  private positions = new Float64Array(0);

  get length(): number {
    return this.groupIds.length;
  }

  get bytes(): number {
    return this.length * (20 + this.ranks.bytesPerRow) + this.cells.bytes;
  }

  all(): Candidates {
    return { groupIds: this.groupIds.list(), ranks: this.ranks.first(this.length), positions: this.positions };
  }

  append({ groupIds, ranks, positions }: Candidates, cells: Texts): void {
    const start = this.length;
    this.groupIds.append(groupIds, range(0, groupIds.length));
    putNumbers(this.ranks, start, ranks);
    this.positions = grown(this.positions, this.length);
    copyInto(this.positions, positions, start);
    this.cells.append(cells);
  }

  /** Keeps the entries that `pick` names, in its order. It sees them in runs, or all at once if `isWhole`. */
  keep(pick: (candidates: Candidates) => Int32Array, isWhole = false): void {
    const { cells, length } = this;
    const all = this.all();
    const keepOf = (run: Int32Array): void =>
      withScratch(() => {
        const candidates = candidatesAt(all, run);
        const rows = pick(candidates);
        this.append(candidatesAt(candidates, rows), cells.take(gatherIntegers(run, rows)));
      });
    // What is kept is written over what has been seen.
    this.cells = new TextLog();
    this.groupIds.length = 0;
    if (isWhole) keepOf(range(0, length));
    else inRuns(length, keepOf);
    cells.free();
  }

  free(): void {
    this.groupIds.free();
    this.cells.free();
  }
}

/** Up to this many leaders are found by insertion, and more by sorting. */
export const FEW = 16;

/** Which of the candidates are their key's `size` best, by key and best first. A missing rank is the worst. */
export function bestOf(
  { groupIds, ranks, positions }: Candidates,
  keyCount: number,
  size: number,
  direction: Direction,
): Int32Array {
  const { starts, items } = Buckets.ofIndexes(groupIds, keyCount);
  // Gathered first, so that the comparisons below do not wait on memory.
  const sorted = gatherNumbers(ranks, items);
  const byRank: Order = (a, b) =>
    sorted.isMissing(a) || sorted.isMissing(b)
      ? +sorted.isMissing(a) - +sorted.isMissing(b)
      : sorted.compare(b, sorted, a) * direction;
  const order: Order = (a, b) => byRank(a, b) || positions[items[a]] - positions[items[b]];
  const findBest = size <= FEW ? insertBest : sortBest;
  const best = scratch.integers(items.length);
  let filled = 0;
  for (let id = 0; id < keyCount; id++) filled += findBest(starts[id], starts[id + 1], size, order, best, filled);
  return gatherIntegers(items, best.subarray(0, filled));
}

type Order = (a: number, b: number) => number;

/** Writes to `out`, from `at`, the first `size` in `order` of the numbers from `start` to `end`. Returns how many. */
function insertBest(start: number, end: number, size: number, order: Order, out: Int32Array, at: number): number {
  let count = 0;
  for (let item = start; item < end; item++) {
    if (count === size && order(item, out[at + size - 1]) > 0) continue;
    let place = at + (count < size ? count++ : size - 1);
    for (; place > at && order(item, out[place - 1]) < 0; place--) out[place] = out[place - 1];
    out[place] = item;
  }
  return count;
}

function sortBest(start: number, end: number, size: number, order: Order, out: Int32Array, at: number): number {
  const best = Array.from(range(start, end)).sort(order).slice(0, size);
  out.set(best, at);
  return best.length;
}
