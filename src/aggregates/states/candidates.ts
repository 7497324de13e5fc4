import { toDoubles } from '../../columns/numbers/doubles.js';
import { headsOf, sortStretches } from '../../columns/rows/stretches.js';
import { kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { inRuns, range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { Buckets } from '../../columns/rows/buckets.js';
import { gatherDoubles, gatherIntegers, gatherNumbers, putNumbers } from '../../columns/rows/selection.js';
import { TextLog } from '../../columns/texts/store.js';
import type { Texts } from '../../columns/texts/texts.js';
import { copyInto } from '../../base/arrays.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { operand } from '../../columns/numbers/results.js';
import { forEachTie, sortClose, type Visit } from './close-numbers.js';
import type { Direction } from './extremes.js';
import { GroupIds } from './group-ids.js';
import { KeptNumbers } from './kept-numbers.js';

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
  readonly cells = new TextLog();
  private readonly ranks = new KeptNumbers();
  private readonly positions = new KeptDoubles();

  get length(): number {
    return this.groupIds.length;
  }

  get bytes(): number {
    return this.length * (20 + this.ranks.numbers.bytesPerRow) + this.cells.bytes;
  }

  all(): Candidates {
    return {
      groupIds: this.groupIds.list(),
      ranks: this.ranks.numbers.first(this.length),
      positions: this.positions.array,
    };
  }

  append(candidates: Candidates, cells: Texts): void {
    this.list(candidates);
    this.cells.append(cells);
  }

  /** Keeps the entries that `pick` names, in its order. Only if `isWhole` does it see all at once, and may reorder them. */
  keep(pick: (candidates: Candidates) => Int32Array, isWhole = false): void {
    const { cells, length } = this;
    const all = this.all();
    const keepOf = (run: Int32Array): void =>
      withScratch(() => {
        const candidates = candidatesAt(all, run);
        const rows = pick(candidates);
        cells.move(gatherIntegers(run, rows), this.length, !isWhole);
        this.list(candidatesAt(candidates, rows));
      });
    // What is kept is written over what has been seen.
    this.groupIds.length = 0;
    if (isWhole) keepOf(range(0, length));
    else inRuns(length, keepOf);
    // A lone key is refused by its size, which must not count what has been dropped.
    cells.cut(this.length, this.groupIds.keyCount === 1);
  }

  free(): void {
    for (const column of [this.groupIds, this.ranks, this.positions, this.cells]) column.free();
  }

  private list({ groupIds, ranks, positions }: Candidates): void {
    const start = this.length;
    this.groupIds.append(groupIds);
    this.ranks.grow(this.length);
    putNumbers(this.ranks.numbers, start, this.ranks.align(ranks));
    copyInto(this.positions.grow(this.length), positions, start);
  }
}

/** Which of the candidates are their key's `size` best, by key and best first. A missing rank is the worst. */
export function bestOf(
  { groupIds, ranks, positions }: Candidates,
  keyCount: number,
  size: number,
  direction: Direction,
): Int32Array {
  const { counts, items } = Buckets.ofIndexes(groupIds, keyCount).gather(range(0, keyCount));
  const costs = gatherDoubles(ranks.isShort ? ranks.units : toDoubles(ranks), items);
  kernel.turnToCosts(costs.byteOffset, costs.length, direction);
  sortStretches(counts, costs, items, positions);
  if (!ranks.isShort) {
    const column = operand(ranks);
    settleTies(counts, costs, (start, end) => {
      if (!kernel.areAllEqual(column, items.byteOffset + 4 * start, end - start))
        sortClose(items.subarray(start, end), ranks, -direction);
    });
  }
  return headsOf(counts, items, size);
}

/** Hands over each run of one key's items whose numbers have one nearest double. */
function settleTies(counts: Int32Array, costs: Float64Array, settle: Visit): void {
  const settlePresent: Visit = (start, end) => costs[start] < Infinity && settle(start, end);
  for (let key = 0, start = 0; key < counts.length; start += counts[key++])
    forEachTie(costs, start, start + counts[key], settlePresent);
}
