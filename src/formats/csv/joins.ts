// Neighbouring cells of a scan's rows as one text each, with field breaks between them.
import { JoinStruct } from '../../kernel/bindings.generated.js';
import { integersAt } from '../../kernel/instance.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';

/** Two or more columns that follow one another. */
export interface Neighbours {
  column: number;
  lastColumn: number;
}

/** The addresses of a scan's row spans and of its fields' ends. */
export interface Matrix {
  rowSpans: number;
  ends: number;
}

/** The spans are wrong in the rows whose indexes are listed as `odd`. */
export interface PlainJoin {
  spans: Int32Array;
  odd: Int32Array;
}

export function neighboursOf(columns: readonly number[]): Neighbours | undefined {
  const [column] = columns;
  const follow = columns.length > 1 && column >= 0 && columns.every((own, index) => own === column + index);
  return follow ? { column, lastColumn: column + columns.length - 1 } : undefined;
}

/** What a join of so many rows takes, if their text is no more than `bytes`. */
export function joinBytes(rowCount: number, bytes: number): number {
  return JoinStruct.bytes + 12 * rowCount + bytes + 16;
}

/** Lays the kernel's `Join` out at `address`, with its results behind it and their text last. */
export function layOutJoin(address: number, cells: Matrix & Neighbours, rows: Int32Array): number {
  const out = address + JoinStruct.bytes;
  const list = out + 8 * rows.length;
  return writeStruct(JoinStruct, address, { ...cells, rows: rows.byteOffset, out, list, text: list + 4 * rows.length });
}

export function readJoin(address: number, rowCount: number): PlainJoin {
  const { out, list, listed } = readStruct(JoinStruct, address);
  return { spans: integersAt(out, 2 * rowCount), odd: integersAt(list, listed) };
}
