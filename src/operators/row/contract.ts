// What a row operator is. It stands between a format and the combiners, and wraps each batch in another.
import type { Batch } from '../../columns/batch.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import type { CallExpr, Expr, RowLeaf } from '../../query/expr.js';

/** A batch that also has what the operators so far have added. */
export interface RowBatch extends Batch {
  read(leaf: RowLeaf, doubts: Doubt[]): Vector;
  readSome?(leaf: RowLeaf, rows: Int32Array, doubts: Doubt[]): Vector | undefined;
  /** Works a call out before the rows were multiplied, if none of its `leaves` came of that or later. */
  inherit?(call: CallExpr, leaves: readonly RowLeaf[], doubts: Doubt[]): Vector | undefined;
  /** Once rows have been multiplied: the row of the input's batch that each came from. */
  readonly origins?: Int32Array;
}

export interface RowContext {
  /** Works an expression out over the batch that the operator was given, and adds the doubts that it reaches. */
  evaluate: <T extends Vector = Vector>(expr: Expr, doubts: Doubt[]) => T;
  /** Says that some row has this member. */
  see: (name: string) => void;
  /** Counts rows that a table has no match for, with the position and the key of the first. */
  noteUnmatched: (found: { table: number; count: number; position: number; key: string[] }) => void;
}

/** One serves a thread for a whole run. */
export interface RowOperator {
  apply(batch: RowBatch, context: RowContext): RowBatch;
  /** Gives back kernel memory. */
  free(): void;
}
