import { dataError, type Place } from '../../base/errors.js';
import type { RowFault } from '../../columns/batch.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import type { RowLeaf } from '../../query/expr.js';
import type { RowBatch } from './contract.js';

/** A batch that has one or more rows for each row of another, in order. */
export abstract class ExpandedBatch implements RowBatch {
  readonly length: number;
  readonly position: number;
  readonly room: number;

  constructor(
    private readonly inner: RowBatch,
    /** The row of `inner` that each came from. */
    protected readonly parents: Int32Array,
  ) {
    this.length = parents.length;
    this.position = inner.position;
    this.room = inner.room;
    if (this.length > this.room)
      throw dataError(
        { reason: 'the lists from here on have too many elements for the size of their rows' },
        inner.placeOf(0),
      );
  }

  get origins(): Int32Array {
    return this.inner.origins ? gatherIntegers(this.inner.origins, this.parents) : this.parents;
  }

  /** What the operator adds. Any other leaf has the value that it has in the parent row. */
  protected abstract readOwn(leaf: RowLeaf, doubts: Doubt[]): Vector | undefined;

  read(leaf: RowLeaf, doubts: Doubt[]): Vector {
    const own = this.readOwn(leaf, doubts);
    if (own) return own;
    const inherited: Doubt[] = [];
    const vector = this.inner.read(leaf, inherited);
    this.handDown(inherited, doubts);
    return takeRows(vector, this.parents);
  }

  placeOf(row: number): Place {
    return this.inner.placeOf(this.parents[row]);
  }

  settle(faults: ReadonlyMap<number, RowFault>): void {
    const ofParents = new Map<number, RowFault>();
    for (const [row, fault] of faults) if (!ofParents.has(this.parents[row])) ofParents.set(this.parents[row], fault);
    this.inner.settle(ofParents);
  }

  /** Adds each doubt about a parent row once for each of its rows. */
  protected handDown(inherited: readonly Doubt[], doubts: Doubt[]): void {
    if (inherited.length === 0) return;
    const { parents } = this;
    const starts = new Int32Array(this.inner.length);
    for (let row = parents.length - 1; row >= 0; row--) starts[parents[row]] = row;
    for (const doubt of inherited) {
      for (let row = starts[doubt.row]; parents[row] === doubt.row; row++) doubts.push({ ...doubt, row });
    }
  }
}

/** A record is bad as a whole, so a fault in one of its rows is given to all. */
export function withSiblings(faults: Map<number, RowFault>, { origins }: RowBatch): Map<number, RowFault> {
  if (!origins || faults.size === 0) return faults;
  const firsts = new Map<number, RowFault>();
  for (const [row, fault] of [...faults].sort(([a], [b]) => b - a)) firsts.set(origins[row], fault);
  const all = new Map<number, RowFault>();
  origins.forEach((record, row) => firsts.has(record) && all.set(row, firsts.get(record)!));
  return all;
}
