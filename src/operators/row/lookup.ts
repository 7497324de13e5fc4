// Adds the columns of a table to each row. A row with no match stays, and they are missing in it.
import type { Place, Fault } from '../../base/errors.js';
import type { RowMap } from '../../columns/rows/row-map.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { columnKey } from '../../columns/schema.js';
import type { Texts } from '../../columns/texts/texts.js';
import { asTexts, doubtsAmong, type Doubt, type Vector } from '../../columns/vector.js';
import type { CallExpr, RowLeaf } from '../../query/expr.js';
import type { LookupStep } from '../../query/rows/row-steps.js';
import type { RowBatch, RowContext, RowOperator } from './contract.js';
import { Dictionaries } from './dictionaries.js';
import { LookupTable, type TablePiece } from './lookup-table.js';

type JoinedLeaf = Extract<RowLeaf, { op: 'joined' }>;

export class Lookup implements RowOperator {
  readonly table: LookupTable;
  readonly dictionaries = new Dictionaries();

  constructor(
    readonly step: LookupStep,
    pieces: readonly TablePiece[],
    ignoresCase: boolean,
  ) {
    this.table = new LookupTable(pieces, step.keys.length, step.columns.length, ignoresCase);
  }

  apply(batch: RowBatch, context: RowContext): RowBatch {
    return new Joined(batch, this, context);
  }

  free(): void {
    this.table.free();
    this.dictionaries.free();
  }
}

class Joined implements RowBatch {
  readonly length: number;
  readonly position: number;
  readonly room: number;
  private readonly keys: Texts[];
  /** About the keys. They count wherever a column of the table is reached. */
  private readonly doubts: Doubt[] = [];
  private readonly match: { rows: Int32Array; unmatched: number };

  constructor(
    private readonly inner: RowBatch,
    private readonly lookup: Lookup,
    private readonly context: RowContext,
  ) {
    this.length = inner.length;
    this.position = inner.position;
    this.room = inner.room;
    this.keys = lookup.step.on.map((key) => asTexts(context.evaluate(key, this.doubts)));
    this.match = lookup.table.rowsOf(this.keys);
  }

  get origins(): Int32Array | undefined {
    return this.inner.origins;
  }

  read(leaf: RowLeaf, doubts: Doubt[]): Vector {
    if (!this.owns(leaf)) return this.inner.read(leaf, doubts);
    for (const doubt of this.doubts) doubts.push(doubt);
    return this.cellsOf(leaf, this.match.rows);
  }

  readSome(leaf: RowLeaf, rows: Int32Array, doubts: Doubt[]): Vector | undefined {
    if (!this.owns(leaf)) return this.inner.readSome?.(leaf, rows, doubts);
    for (const doubt of doubtsAmong(rows, this.doubts)) doubts.push(doubt);
    return this.cellsOf(leaf, gatherIntegers(this.match.rows, rows));
  }

  inherit(call: CallExpr, leaves: readonly RowLeaf[], doubts: Doubt[]): Vector | undefined {
    return leaves.some((leaf) => this.owns(leaf)) ? undefined : this.inner.inherit?.(call, leaves, doubts);
  }

  placeOf(row: number): Place {
    return this.inner.placeOf(row);
  }

  /** A row that is left out as bad is not counted as unmatched too. */
  settle(faults: RowMap<Fault>): void {
    this.inner.settle(faults);
    const { rows, unmatched } = this.match;
    const { step, table } = this.lookup;
    const count = unmatched - faults.rows.filter((row) => rows[row] === table.size).length;
    if (count === 0) return;
    let first = rows.indexOf(table.size);
    while (faults.has(first)) first = rows.indexOf(table.size, first + 1);
    const key = this.keys.map((cells) => cells.at(first));
    this.context.noteUnmatched({ table: step.table, count, position: this.position + first, key });
  }

  private owns(leaf: RowLeaf): leaf is JoinedLeaf {
    return leaf.op === 'joined' && leaf.table === this.lookup.step.table;
  }

  private cellsOf(leaf: JoinedLeaf, rowsOfTable: Int32Array): Texts {
    const { step, table, dictionaries } = this.lookup;
    const key = columnKey(leaf.column);
    const index = step.columns.findIndex((column) => columnKey(column) === key);
    return dictionaries.attach(key, table.cells(index, rowsOfTable));
  }
}
