// Rows as bytes, for another thread or the spill store.
import { readTexts } from '../../columns/texts/spans.js';
import { readVector, writeVector } from '../../columns/vector-wire.js';
import type { ValueType, Vector } from '../../columns/vector.js';
import { WireWriter, type WireReader } from '../../columns/wire.js';
import type { Rows } from './rows.js';

const TYPES: ValueType[] = ['text', 'number', 'date', 'condition'];

export function writePage(rows: Rows): Uint8Array {
  const out = startPage(headOf(rows));
  out.array(rows.positions);
  for (const column of vectorsOf(rows)) writeVector(out, column);
  return out.finish();
}

/** What a page of such rows starts with: whether they have an order, and then each column's type. */
export function headOf({ columns, order }: Rows): Uint8Array[] {
  return [Uint8Array.of(order ? 1 : 0), Uint8Array.from(columns, ({ type }) => TYPES.indexOf(type))];
}

/** The positions are to follow, and then the vectors. */
export function startPage(head: readonly Uint8Array[]): WireWriter {
  const out = new WireWriter();
  for (const section of head) out.array(section);
  return out;
}

export function vectorsOf({ columns, order }: Rows): Vector[] {
  return order ? [...columns, order] : columns;
}

/** The rows are in scratch memory, and in what was read. */
export function readRows(input: WireReader): Rows {
  const [hasOrder] = input.bytes();
  const types = input.bytes();
  const positions = input.doubles();
  const columns = Array.from(types, (type) => readVector(input, TYPES[type]));
  return { columns, positions, order: hasOrder ? readTexts(input) : undefined };
}
