// The insides of cells that hold JSON which is known to be valid.
import { CellType } from '../json/cells';
import { CLOSE_OBJECT, OPEN_ARRAY, OPEN_OBJECT, skipString, skipWhitespace, unescape } from '../json/text';
import { BACKSLASH, byteAt, COMMA, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { firstBytes, hasByte, matches, sameBytes } from '../memory/vectors';

/** Where the values go, as cells. Strings that have escapes are rewritten at `spare`. */
let spans: usize = 0;
let types: usize = 0;
let spare: usize = 0;

/** How often a byte occurs in all the spans. The count of commas bounds that of items. */
export function countInSpans(cells: usize, rows: usize, byte: u32): usize {
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(cells, row);
    const length = spanLength(cells, row);
    for (let done: usize = 0; done < length; done += 16) {
      const found = v128.and(matches(v128.load(start + done), byte), firstBytes(min(length - done, 16)));
      count += popcnt(i8x16.bitmask(found));
    }
  }
  return count;
}

/**
 * Lists the elements of each array, or the names of each object, and the row that each came from. A cell with none
 * gives one that is null, and counts 0. Returns the number listed.
 */
export function listItems(
  cells: usize,
  rows: usize,
  outSpans: usize,
  outTypes: usize,
  outSpare: usize,
  parents: usize,
  counts: usize,
): usize {
  prepare(outSpans, outTypes, outSpare);
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const first = listed;
    if (spanLength(cells, row) > 0) {
      const start = spanStart(cells, row);
      const isObject = byteAt(start) == OPEN_OBJECT;
      for (let at = skipWhitespace(start + 1); !closes(at); listed++) {
        const end = skipValue(at);
        putCell(listed, at, end);
        store<u32>(parents + (listed << 2), row);
        at = nextItem(isObject ? skipValue(valueAfter(end)) : end);
      }
    }
    store<u32>(counts + (row << 2), listed - first);
    if (listed > first) continue;
    putNull(listed);
    store<u32>(parents + (listed++ << 2), row);
  }
  return listed;
}

/**
 * Gives each object's member of this name, or with a `nameLength` of ~i each array's element i. It is null in a cell
 * of any other type. Lists the rows that have the member twice, and returns their number.
 */
export function membersOf(
  cells: usize,
  cellTypes: usize,
  rows: usize,
  name: usize,
  nameLength: i32,
  outSpans: usize,
  outTypes: usize,
  outSpare: usize,
  repeats: usize,
): usize {
  prepare(outSpans, outTypes, outSpare);
  const opening = nameLength < 0 ? OPEN_ARRAY : OPEN_OBJECT;
  let repeatCount: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    putNull(row);
    const start = spanStart(cells, row);
    if (byteAt(cellTypes + row) != CellType.Json || spanLength(cells, row) == 0 || byteAt(start) != opening) continue;
    const first = skipWhitespace(start + 1);
    if (nameLength < 0) putElement(row, first, ~nameLength);
    else if (putMember(row, first, name, nameLength) > 1) store<u32>(repeats + (repeatCount++ << 2), row);
  }
  return repeatCount;
}

function putElement(row: usize, at: usize, index: i32): void {
  for (; index > 0 && !closes(at); index--) at = nextItem(skipValue(at));
  if (!closes(at)) putCell(row, at, skipValue(at));
}

/** Returns how many members have the name. */
// @inline
function putMember(row: usize, at: usize, name: usize, nameLength: usize): u32 {
  let found: u32 = 0;
  while (!closes(at)) {
    const nameEnd = skipString(at + 1);
    const value = valueAfter(nameEnd);
    const end = skipValue(value);
    if (isName(at + 1, nameEnd - at - 2, name, nameLength) && found++ == 0) putCell(row, value, end);
    at = nextItem(end);
  }
  return found;
}

// @inline
function isName(at: usize, length: usize, name: usize, nameLength: usize): bool {
  if (length < nameLength) return false;
  if (!hasByte(at, length, BACKSLASH)) return length == nameLength && sameBytes(at, name, length);
  return unescape(at, at + length, spare) - spare == nameLength && sameBytes(spare, name, nameLength);
}

function prepare(outSpans: usize, outTypes: usize, outSpare: usize): void {
  spans = outSpans;
  types = outTypes;
  spare = outSpare;
}

// @inline
function putNull(row: usize): void {
  setSpan(spans, row, spans, 0);
  store<u8>(types + row, CellType.Null);
}

// @inline
function putCell(row: usize, start: usize, end: usize): void {
  const opening = byteAt(start);
  let type = opening <= 0x39 ? CellType.Number : CellType.Json;
  if (opening == QUOTE) {
    type = CellType.Text;
    start++;
    end--;
    if (hasByte(start, end - start, BACKSLASH)) {
      end = unescape(start, end, spare);
      start = spare;
      spare = end;
    }
  } else if ((opening | SPACE) == 0x6e) {
    // null or NaN
    type = CellType.Null;
    end = start;
  }
  setSpan(spans, row, start, end - start);
  store<u8>(types + row, type);
}

/** A bracket and its brace differ only in the bit of a space. */
// @inline
function closes(at: usize): bool {
  return (byteAt(at) | SPACE) == CLOSE_OBJECT;
}

// @inline
function valueAfter(nameEnd: usize): usize {
  return skipWhitespace(skipWhitespace(nameEnd) + 1);
}

// @inline
function nextItem(end: usize): usize {
  const at = skipWhitespace(end);
  return byteAt(at) == COMMA ? skipWhitespace(at + 1) : at;
}

// @inline
function skipValue(at: usize): usize {
  if (byteAt(at) == QUOTE) return skipString(at + 1);
  if ((byteAt(at) | SPACE) == OPEN_OBJECT) return skipContainer(at);
  do at++;
  while (u32(byteAt(at) != COMMA) & u32(!closes(at)) & u32(byteAt(at) > SPACE));
  return at;
}

function skipContainer(at: usize): usize {
  let depth = 0;
  do {
    const byte = byteAt(at);
    depth += i32((byte | SPACE) == OPEN_OBJECT) - i32((byte | SPACE) == CLOSE_OBJECT);
    at = byte == QUOTE ? skipString(at + 1) : at + 1;
  } while (depth > 0);
  return at;
}
