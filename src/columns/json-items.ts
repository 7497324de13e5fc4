// The arrays and objects in a column of JSON values. Results are in scratch memory.
import { range } from '../base/arrays.js';
import { bytesAt, integersAt, kernel } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';
import { ByteSet, totalLength } from './spans.js';
import { CellType, Texts } from './texts.js';

const OPENINGS = new ByteSet(/$^/, /[[{]/);
const COMMA = 0x2c;

/** What some cells hold, one cell's after another's. A cell that holds nothing has one item, which is missing. */
export interface Items {
  values: Texts;
  /** The row that each came from. */
  parents: Int32Array;
}

/** The rows that hold an array or an object. */
export function nestedRows(cells: Texts): Int32Array {
  const { types } = cells;
  if (!types?.includes(CellType.Json)) return range(0, 0);
  return OPENINGS.find(cells).filter((row) => types[row] === CellType.Json);
}

/** The elements of arrays and the names of objects, and how many each row has. Any other cell must be missing. */
export function itemsOf(cells: Texts): Items & { counts: Int32Array } {
  const from = [cells.spans().byteOffset, cells.length] as const;
  const most = kernel.countInSpans(...from, COMMA) + cells.length;
  const [spans, types, parents] = [8, 1, 4].map((size) => scratch.address(most * size));
  const counts = scratch.integers(cells.length);
  const spare = scratch.address(totalLength(cells.spans()));
  const length = kernel.listItems(...from, spans, types, spare, parents, counts.byteOffset);
  const values = Texts.ofSpans(integersAt(spans, 2 * length), new Uint8Array(bytesAt(types, length)));
  return { values, parents: integersAt(parents, length), counts };
}

/** Each object's member of this name, or each array's element at this index, and the rows that have it twice. */
export function membersOf(cells: Texts, label: string | number): { values: Texts; repeats: Int32Array } {
  const { length } = cells;
  const [name, nameLength] = typeof label === 'string' ? Texts.of([label]).spans() : [0, ~label];
  const from = [cells.spans().byteOffset, scratch.place(cells.types ?? new Uint8Array(length)), length] as const;
  const spans = scratch.integers(2 * length);
  const [types, repeats, spare] = [length, 4 * length, totalLength(cells.spans())].map(scratch.address);
  const count = kernel.membersOf(...from, name, nameLength, spans.byteOffset, types, spare, repeats);
  return { values: Texts.ofSpans(spans, new Uint8Array(bytesAt(types, length))), repeats: integersAt(repeats, count) };
}

/** The parts of texts between separators, trimmed. */
export function partsOf(cells: Texts, separator: string): Items {
  const from = [cells.spans().byteOffset, cells.length] as const;
  const most = kernel.countInSpans(...from, Buffer.from(separator)[0]) + cells.length;
  const [spans, parents] = [8, 4].map((size) => scratch.address(most * size));
  const [address, size] = Texts.of([separator]).spans();
  const length = kernel.splitItems(...from, address, size, spans, parents);
  return { values: Texts.ofSpans(integersAt(spans, 2 * length)), parents: integersAt(parents, length) };
}
