import type { Place } from '../../base/errors.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import { addDoubtsAmong, type Doubt, type Vector } from '../../columns/vector.js';
import type { CallExpr, RowLeaf } from '../../query/expr.js';
import type { RowBatch } from './contract.js';

/** The rows of a batch that have passed a test, so that no work is done on the others. */
export class Narrowed {
  readonly length: number;

  constructor(
    private readonly batch: RowBatch,
    /** In rising order. */
    readonly rows: Int32Array,
  ) {
    this.length = rows.length;
  }

  narrowed(rows: Int32Array): Narrowed {
    return new Narrowed(this.batch, gatherIntegers(this.rows, rows));
  }

  read(leaf: RowLeaf, doubts: Doubt[]): Vector {
    const { batch, rows } = this;
    return batch.readSome?.(leaf, rows, doubts) ?? this.ofAll((all) => batch.read(leaf, all), doubts)!;
  }

  inherit(call: CallExpr, leaves: readonly RowLeaf[], doubts: Doubt[]): Vector | undefined {
    return this.ofAll((all) => this.batch.inherit?.(call, leaves, all), doubts);
  }

  placeOf(row: number): Place {
    return this.batch.placeOf(this.rows[row]);
  }

  private ofAll(read: (doubts: Doubt[]) => Vector | undefined, doubts: Doubt[]): Vector | undefined {
    const all: Doubt[] = [];
    const vector = read(all);
    addDoubtsAmong(this.rows, all, doubts);
    return vector && takeRows(vector, this.rows);
  }
}
