// Columns of cells as JSON, in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { ByteSet, totalLength } from '../texts/spans.js';
import { CellType, Texts } from '../texts/texts.js';

const SPACES = new ByteSet(/[ \t\r\n]/);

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
  if (SPACES.find(cells).length === 0) return cells;
  const [spans, out] = [cells.spans(), scratch.integers(cells.length * 2)];
  kernel.compactValues(spans.byteOffset, cells.length, scratch.address(totalLength(spans)), out.byteOffset);
  return Texts.ofSpans(out);
}

function addressesOf(cells: Texts): [spans: number, types: number] {
  return [cells.spans().byteOffset, cells.types ? scratch.place(cells.types) : 0];
}
