// A result as rows of JavaScript values, for a program or a library that wants them so.
import { FIELD_BREAK } from '../kernel/bindings.generated.js';
import { fieldsOf } from '../kernel/instance.js';
import { join } from './texts/spans.js';
import { Texts } from './texts/texts.js';

export interface Cell {
  text: string;
  /** A `CellType`. */
  type: number;
}

export type Row = Cell[];

/**
 * Only a `number` is rounded by `--decimals`. A `written` cell is the input's own, a `loose` one is that in a column
 * of numbers, a `truth` is that in a column of booleans, and a `record` is a whole JSON record. A sheet has a
 * `loose key` as text, since `3.1` and `3.10` are two keys.
 */
export type Role = 'key' | 'number' | 'count' | 'written' | 'loose' | 'loose key' | 'truth' | 'record' | 'other';

export interface Heading {
  name: string;
  role: Role;
}

export interface Grid {
  headings: Heading[];
  rows: Row[];
}

/** What a total has in place of a key. */
export const TOTAL_NAME = '(total)';

const TYPE_DIGITS = ['0', '1', '2', '3', '4'];

/** Encodes rows for `decodeRows`: each cell is the digit of its type, its text and a field break. */
export function encodeRows(columns: readonly Texts[]): Int32Array {
  const typeDigits = ({ types, length }: Texts): Texts =>
    Texts.ofCodes(types ? new Int32Array(types) : new Int32Array(length), TYPE_DIGITS);
  const pieces = columns.flatMap((column) => [typeDigits(column).spans(), column.spans()]);
  const glue = columns.flatMap(() => [Uint8Array.of(), Uint8Array.of(FIELD_BREAK)]);
  return join(pieces, [Uint8Array.of(), ...glue]).spans;
}

export function decodeRows(bytes: Uint8Array, width: number): Row[] {
  const fields = fieldsOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const cells = fields.slice(0, -1).map((field) => ({ text: field.slice(1), type: Number(field[0]) }));
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

export function columnOf(rows: readonly Row[], index: number): Texts {
  const texts = rows.map((row) => row[index].text);
  const types = Uint8Array.from(rows, (row) => row[index].type);
  return Texts.of(texts, types);
}
