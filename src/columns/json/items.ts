// The arrays and objects in a column of JSON values. Results are in scratch memory.
import { WalkStruct } from '../../kernel/bindings.generated.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import { rowsWithByte } from '../rows/selection.js';
import { ByteSet, bytesOf, totalLength } from '../texts/spans.js';
import { CellType, Texts } from '../texts/texts.js';

const OPENINGS = new ByteSet(undefined, /[[{]/);
/** Its bytes, as Latin-1. */
const HALF_PAIR = /\xed[\xa0-\xbf][\x80-\xbf]/g;
const COMMA = 0x2c;
const COLON = 0x3a;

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
  return rowsWithByte(types, CellType.Json, OPENINGS.find(cells));
}

/** A member of each row, and its `Presence` there. */
export interface Members {
  values: Texts;
  presences: Uint8Array;
}

/** Items, and some of their members. */
export interface Elements extends Items {
  members: Members[];
}

/**
 * The elements of arrays and the names of objects, and the members of these `names` in each element. Any other
 * cell must be missing.
 */
export function itemsOf(cells: Texts, names: readonly string[] = []): Elements {
  const capacity = kernel.countInSpans(cells.spans().byteOffset, cells.length, COMMA) + cells.length;
  const walk = walkOver(cells, names, capacity);
  const parents = scratch.address(capacity * 4);
  const length = kernel.listItems(walk, parents);
  const members = names.map((_, column) => columnIn(walk, column, length));
  return { values: columnIn(walk, names.length, length).values, parents: integersAt(parents, length), members };
}

/** The members of objects at every depth, in the order of their text. One that has members of its own has no whole value. */
export function allMembersOf(objects: Texts): { names: Texts; values: Texts; rows: Int32Array; parents: Int32Array } {
  const capacity = kernel.countInSpans(objects.spans().byteOffset, objects.length, COLON);
  const walk = walkOver(objects, [''], capacity);
  const lists = [scratch.address(capacity * 4), scratch.address(capacity * 4)] as const;
  const length = kernel.listMembers(walk, ...lists);
  const [names, values] = [0, 1].map((column) => columnIn(walk, column, length).values);
  const [rows, parents] = lists.map((list) => integersAt(list, length));
  return { names, values, rows, parents };
}

/** How many elements or members each cell has. All must hold an array or an object. */
export function countsOfItems(cells: Texts): Int32Array {
  const counts = scratch.integers(cells.length);
  kernel.countItems(cells.spans().byteOffset, cells.length, counts.byteOffset);
  return counts;
}

/** Each object's member of this name, or each array's element at this index. */
export function membersOf(cells: Texts, label: string | number): Members {
  const walk = walkOver(cells, typeof label === 'string' ? [label] : [], cells.length);
  const types = scratch.place(cells.types ?? new Uint8Array(cells.length));
  kernel.findMembers(walk, types, typeof label === 'string' ? -1 : label);
  return columnIn(walk, 0, cells.length);
}

function walkOver(cells: Texts, names: readonly string[], capacity: number): number {
  const room = capacity * (names.length + 1);
  return writeStruct(WalkStruct, scratch.address(WalkStruct.bytes), {
    cells: cells.spans().byteOffset,
    rows: cells.length,
    names: Texts.of(names).spans().byteOffset,
    nameCount: names.length,
    capacity,
    spans: scratch.address(room * 8),
    types: scratch.address(room),
    presences: scratch.address(room),
    spare: scratch.address(totalLength(cells.spans())),
    sawLoneSurrogate: 0,
  });
}

/** Half of a surrogate pair becomes the replacement character, so that all values are UTF-8. */
function columnIn(walk: number, column: number, length: number): Members {
  const { capacity, spans, types, presences, sawLoneSurrogate } = readStruct(WalkStruct, walk);
  const first = column * capacity;
  const cells = Texts.ofSpans(
    integersAt(spans + 8 * first, 2 * length),
    new Uint8Array(bytesAt(types + first, length)),
  );
  const values = sawLoneSurrogate ? cells.patched(range(0, length), (row) => mended(cells, row)) : cells;
  return { values, presences: bytesAt(presences + first, length) };
}

function mended(cells: Texts, row: number): string {
  const bytes = bytesOf(cells, row).toString('latin1');
  return Buffer.from(bytes.replace(HALF_PAIR, '\xef\xbf\xbd'), 'latin1').toString();
}

/** A text that holds a JSON array, as a cell of CSV may, counts as one. The other rows are listed, and emptied. */
export function asArrays(cells: Texts): { arrays: Texts; others: Int32Array } {
  const list = scratch.address(cells.length * 4);
  const types = cells.types ? scratch.place(cells.types) : 0;
  const count = kernel.findNonArrays(cells.spans().byteOffset, types, cells.length, list);
  const others = integersAt(list, count).filter((row) => !isJsonArray(cells.at(row)));
  return { arrays: cells.patched(others, () => ''), others };
}

function isJsonArray(text: string): boolean {
  try {
    return text.startsWith('[') && Array.isArray(JSON.parse(text));
  } catch {
    return false;
  }
}

/** The parts of texts between separators, trimmed. A JSON number that is not cut stays one. */
export function partsOf(cells: Texts, separator: string): Items {
  const from = [cells.spans().byteOffset, cells.length] as const;
  const most = kernel.countInSpans(...from, Buffer.from(separator)[0]) + cells.length;
  const [spans, parents] = [8, 4].map((size) => scratch.address(most * size));
  const [address, size] = Texts.of([separator]).spans();
  const length = kernel.splitItems(...from, address, size, spans, parents);
  const items = { values: Texts.ofSpans(integersAt(spans, 2 * length)), parents: integersAt(parents, length) };
  if (!cells.types?.includes(CellType.Number)) return items;

  const types = Uint8Array.from(items.parents, (row, index) => {
    const isWhole = items.parents[index - 1] !== row && items.parents[index + 1] !== row;
    return isWhole && cells.typeAt(row) === CellType.Number ? CellType.Number : CellType.Text;
  });
  return { ...items, values: items.values.typed(types) };
}
