// Columns of cells as JSON, in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { ByteSet, totalLength } from '../texts/spans.js';
import { CellType, Texts } from '../texts/texts.js';
import { nestedRows } from './items.js';

const SPACES = new ByteSet(/[ \t\r\n]/);
const MAY_BE_NON_FINITE = new ByteSet(/[NI]/);

/** Each cell as `jsonOf` writes it. */
export function jsonValues(cells: Texts): Texts {
  const column = addressesOf(cells);
  const text = scratch.address(kernel.roomForValues(...column, cells.length));
  const out = scratch.integers(cells.length * 2);
  kernel.writeValues(...column, cells.length, text, out.byteOffset);
  return Texts.ofSpans(out);
}

/** Each stretch of `items` as an array. */
export function jsonArrays(items: Texts, counts: Int32Array): Texts {
  const column = addressesOf(items);
  const text = scratch.address(kernel.roomForValues(...column, items.length) + counts.length * 2);
  const out = scratch.integers(counts.length * 2);
  kernel.writeArrays(...column, scratch.place(counts), counts.length, text, out.byteOffset);
  return Texts.ofSpans(out).typed(CellType.Json);
}

/** Cells that are JSON already, without white space between their tokens. */
export function compactJson(cells: Texts): Texts {
  return withCompacted(cells, SPACES.find(cells));
}

/** The same for the arrays and objects among cells of any type. */
export function compactNested(cells: Texts): Texts {
  return withCompacted(cells, nestedRows(cells));
}

/** Valid records in strict JSON, as the kernel gives their cells: NaN is null, and an infinity a string. */
export function strictRecords(records: Texts): Texts {
  return withCompacted(records, MAY_BE_NON_FINITE.find(records));
}

function withCompacted(cells: Texts, rows: Int32Array): Texts {
  if (rows.length === 0) return cells;
  const [spans, out] = [cells.take(rows).spans(), scratch.integers(rows.length * 2)];
  const text = scratch.address(Math.ceil((totalLength(spans) * 4) / 3));
  kernel.compactValues(spans.byteOffset, rows.length, text, out.byteOffset);
  return cells.withRows(rows, Texts.ofSpans(out));
}

function addressesOf(cells: Texts): [spans: number, types: number] {
  return [cells.spans().byteOffset, cells.types ? scratch.place(cells.types) : 0];
}
