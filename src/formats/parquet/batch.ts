import type { Place, Fault } from '../../base/errors.js';
import type { Batch } from '../../columns/batch.js';
import type { ColumnExpr, InputExpr } from '../../columns/input-expr.js';
import { jsonOf } from '../../columns/json/cells.js';
import type { Elements } from '../../columns/json/items.js';
import type { RowMap } from '../../columns/rows/row-map.js';
import { columnKey, type Column } from '../../columns/schema.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import type { ColumnReader } from '../column-reader.js';
import type { Input } from '../contract.js';
import type { Ledger } from '../ledger.js';
import type { Cells } from './columns.js';
import { decoding } from './file.js';

/** A batch takes its rows from the bound columns, or as whole records, at most once. */
export interface BatchContext {
  input: Input;
  readers: ReadonlyMap<string, ColumnReader>;
  ledger: Ledger;
  takeCells(): Map<string, Cells>;
  takeRecords(): Cells;
}

/** Some rows of a row group. A row's line is its number in the file. */
export class ParquetBatch implements Batch {
  private columns?: Map<string, Cells>;
  private records?: Cells;

  constructor(
    private readonly context: BatchContext,
    private readonly firstRow: number,
    readonly length: number,
    readonly position: number,
    readonly room: number,
  ) {}

  read(leaf: InputExpr, doubts: Doubt[]): Vector {
    const { context, length } = this;
    const { name } = context.input;
    if (leaf.op === 'file') return Texts.filled(length, name);
    if (leaf.op !== 'column') return (this.records ??= decoding(name, () => context.takeRecords())).texts();
    return this.readCells(leaf, this.cells().get(columnKey(leaf.column))!, doubts);
  }

  readSome(leaf: InputExpr, rows: Int32Array, doubts: Doubt[]): Vector | undefined {
    if (leaf.op !== 'column') return undefined;
    const cells = this.cells().get(columnKey(leaf.column))!.some?.(rows);
    return cells && this.readCells(leaf, cells, doubts);
  }

  elements(column: Column, names: readonly string[]): Elements | undefined {
    const { name, markers, columns } = this.context.input;
    const key = columnKey(column);
    const { elementMembers } = columns.find((bound) => bound.key === key)!;
    // Whoever needs the structs themselves gets them from the JSON.
    if (markers || (names.length > 0 && !elementMembers)) return undefined;
    return decoding(name, () => this.cells().get(key)!.elements?.(names));
  }

  /** The row shows only the columns that were read. */
  placeOf(row: number): Place {
    const { name, columns } = this.context.input;
    const members = columns.map((column) => {
      const texts = decoding(name, () => this.cells().get(column.key)!.texts());
      return `${JSON.stringify(column.name)}:${jsonOf(texts.at(row), texts.typeAt(row))}`;
    });
    return { file: name, line: this.firstRow + row + 1, row: `{${members.join()}}` };
  }

  settle(faults: RowMap<Fault>): void {
    const { ledger } = this.context;
    for (const [key, { isSeen }] of this.cells()) if (isSeen) ledger.see(key);
    for (const [row, fault] of faults.inOrder()) ledger.setAside(this, fault, () => this.placeOf(row));
    ledger.count(this, this.length - faults.size);
  }

  private readCells(leaf: ColumnExpr, cells: Cells, doubts: Doubt[]): Vector {
    const { name, markers } = this.context.input;
    const vector = decoding(name, () => cells.vector?.());
    if (vector?.type === leaf.type && !markers && !leaf.stripsUnits) return vector;
    const reader = this.context.readers.get(columnKey(leaf.column))!;
    const own = decoding(name, () => cells.texts()).through(reader.dictionary);
    // A binary number or date prints as no marker but one that is given.
    return vector && leaf.type === 'text' && !markers ? own : reader.read(own, leaf, doubts);
  }

  private cells(): Map<string, Cells> {
    const { context } = this;
    return (this.columns ??= decoding(context.input.name, () => context.takeCells()));
  }
}
