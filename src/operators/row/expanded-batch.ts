import { dataError, type Place, type Fault } from '../../base/errors.js';
import { RowMap } from '../../columns/rows/row-map.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import type { CallExpr, RowLeaf } from '../../query/expr.js';
import type { RowBatch, RowContext } from './contract.js';

/** A batch that has one or more rows for each row of another, in order. */
export abstract class ExpandedBatch<Own extends RowLeaf> implements RowBatch {
  readonly length: number;
  readonly position: number;
  readonly room: number;

  constructor(
    private readonly inner: RowBatch,
    /** The row of `inner` that each came from. */
    protected readonly parents: Int32Array,
    protected readonly context: RowContext,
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

  /** Whether the operator adds this leaf. Any other has the value that it has in the parent row. */
  protected abstract owns(leaf: RowLeaf): leaf is Own;
  protected abstract readOwn(leaf: Own, doubts: Doubt[]): Vector;

  read(leaf: RowLeaf, doubts: Doubt[]): Vector {
    if (this.owns(leaf)) return this.readOwn(leaf, doubts);
    return this.ofParents((inherited) => this.inner.read(leaf, inherited), doubts);
  }

  /** For each element in turn, `length(list)` would take the square of the list's length. */
  inherit(call: CallExpr, leaves: readonly RowLeaf[], doubts: Doubt[]): Vector | undefined {
    if (leaves.some((leaf) => this.owns(leaf))) return undefined;
    return this.ofParents((inherited) => this.context.evaluate(call, inherited), doubts);
  }

  placeOf(row: number): Place {
    return this.inner.placeOf(this.parents[row]);
  }

  settle(faults: RowMap<Fault>): void {
    const ofParents = new RowMap<Fault>(this.inner.length);
    faults.forEach((fault, row) => ofParents.add(this.parents[row], fault));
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

  private ofParents(read: (doubts: Doubt[]) => Vector, doubts: Doubt[]): Vector {
    const inherited: Doubt[] = [];
    const vector = read(inherited);
    this.handDown(inherited, doubts);
    return takeRows(vector, this.parents);
  }
}

/** A record is bad as a whole, so a fault in one of its rows is given to all. */
export function withSiblings(faults: RowMap<Fault>, { origins }: RowBatch): RowMap<Fault> {
  if (!origins || faults.size === 0) return faults;
  const firsts = new Map<number, Fault>();
  for (const [row, fault] of faults.inOrder().reverse()) firsts.set(origins[row], fault);
  const all = new RowMap<Fault>(origins.length);
  origins.forEach((record, row) => firsts.has(record) && all.add(row, firsts.get(record)!));
  return all;
}
