// The insides of cells that hold valid JSON. An element and its wanted members are found in one walk.
import { CellType } from '../json/cells';
import { sawLoneSurrogate, unescape } from '../json/escapes';
import { OPEN_ARRAY, OPEN_OBJECT, skipString, skipWhitespace } from '../json/text';
import { BACKSLASH, byteAt, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { hasByte, sameBytes } from '../memory/vectors';
import { closes, nextItem, skipValue, valueAfter } from './walk';

// @shared
const enum Presence {
  Absent,
  Once,
  Twice,
}

/** The results are columns of `capacity` cells, end to end: one for each of the names, and then the items. */
// @shared
@unmanaged
class Walk {
  cells: usize;
  rows: usize;
  /** The spans of the wanted members' names. */
  names: usize;
  nameCount: usize;
  capacity: usize;
  spans: usize;
  types: usize;
  presences: usize;
  /** Strings that have escapes are rewritten here. */
  spare: usize;
  /** Set if a result has half of a surrogate pair, which is not UTF-8. */
  sawLoneSurrogate: u32;
}

/** Whether the cell at hand has a backslash anywhere. */
let mayEscape = false;

/**
 * Lists the elements of each array, or the names of each object, and the row that each came from. A cell with none
 * gives one that is null. Returns the number listed.
 */
export function listItems(walk: Walk, parents: usize): usize {
  const items = walk.nameCount * walk.capacity;
  let listed: usize = 0;
  for (let row: usize = 0; row < walk.rows; row++) {
    const first = listed;
    if (spanLength(walk.cells, row) > 0) {
      const start = enter(walk, row);
      const isObject = byteAt(start) == OPEN_OBJECT;
      for (let at = skipWhitespace(start + 1); !closes(at); listed++) {
        clearMembers(walk, listed);
        const end = byteAt(at) == OPEN_OBJECT ? putMembers(walk, listed, at) : skipValue(at);
        putCell(walk, items + listed, at, end);
        store<u32>(parents + (listed << 2), row);
        at = nextItem(isObject ? skipValue(valueAfter(end)) : end);
      }
    }
    if (listed > first) continue;
    clearMembers(walk, listed);
    clear(walk, items + listed);
    store<u32>(parents + (listed++ << 2), row);
  }
  return listed;
}

/**
 * Lists the members of each object, and after a member that is an object, its own. Their names are the first column and
 * their values the second. `parents` gets the member that each is in, or -1. Returns the number listed.
 */
export function listMembers(walk: Walk, owners: usize, parents: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < walk.rows; row++) {
    let parent = -1;
    let at = skipWhitespace(enter(walk, row) + 1);
    while (!closes(at) || parent >= 0) {
      if (closes(at)) {
        parent = load<i32>(parents + (usize(parent) << 2));
        at = nextItem(at + 1);
        continue;
      }
      const nameEnd = skipString(at + 1);
      const value = valueAfter(nameEnd);
      const hasMembers = byteAt(value) == OPEN_OBJECT && !closes(skipWhitespace(value + 1));
      const end = hasMembers ? value + 1 : skipValue(value);
      putCell(walk, listed, at, nameEnd);
      putCell(walk, walk.capacity + listed, value, end);
      store<usize>(owners + (listed << 2), row);
      store<i32>(parents + (listed << 2), parent);
      if (hasMembers) parent = i32(listed);
      listed++;
      at = nextItem(end);
    }
  }
  return listed;
}

/** Gives each object's member of the one name, or with an `index` from 0 each array's element. Other cells have none. */
export function findMembers(walk: Walk, cellTypes: usize, index: i32): void {
  const opening = index < 0 ? OPEN_OBJECT : OPEN_ARRAY;
  for (let row: usize = 0; row < walk.rows; row++) {
    clear(walk, row);
    if (byteAt(cellTypes + row) != CellType.Json || spanLength(walk.cells, row) == 0) continue;
    const start = enter(walk, row);
    if (byteAt(start) != opening) continue;
    if (index < 0) putMembers(walk, row, start);
    else putElement(walk, row, start, index);
  }
}

// @inline
function enter(walk: Walk, row: usize): usize {
  const start = spanStart(walk.cells, row);
  mayEscape = hasByte(start, spanLength(walk.cells, row), BACKSLASH);
  return start;
}

function putElement(walk: Walk, row: usize, array: usize, index: i32): void {
  let at = skipWhitespace(array + 1);
  for (; index > 0 && !closes(at); index--) at = nextItem(skipValue(at));
  if (closes(at)) return;
  putCell(walk, row, at, skipValue(at));
  store<u8>(walk.presences + row, Presence.Once);
}

/** Returns the object's end. */
// @inline
function putMembers(walk: Walk, row: usize, object: usize): usize {
  let at = skipWhitespace(object + 1);
  while (!closes(at)) {
    const nameEnd = skipString(at + 1);
    const value = valueAfter(nameEnd);
    const end = skipValue(value);
    const column = columnOf(walk, at + 1, nameEnd - at - 2);
    if (column < walk.nameCount) {
      const cell = column * walk.capacity + row;
      const isFirst = byteAt(walk.presences + cell) == Presence.Absent;
      if (isFirst) putCell(walk, cell, value, end);
      store<u8>(walk.presences + cell, isFirst ? Presence.Once : Presence.Twice);
    }
    at = nextItem(end);
  }
  return at + 1;
}

/** Which of the wanted names this is, or their count. */
// @inline
function columnOf(walk: Walk, name: usize, length: usize): usize {
  if (mayEscape) {
    length = unescape(name, name + length, walk.spare) - walk.spare;
    name = walk.spare;
  }
  const names = walk.names;
  let column: usize = 0;
  for (; column < walk.nameCount; column++) {
    if (spanLength(names, column) == length && sameBytes(spanStart(names, column), name, length)) break;
  }
  return column;
}

// @inline
function clearMembers(walk: Walk, row: usize): void {
  for (let column: usize = 0; column < walk.nameCount; column++) clear(walk, column * walk.capacity + row);
}

// @inline
function clear(walk: Walk, cell: usize): void {
  setSpan(walk.spans, cell, walk.spans, 0);
  store<u8>(walk.types + cell, CellType.Null);
  store<u8>(walk.presences + cell, Presence.Absent);
}

// @inline
function putCell(walk: Walk, cell: usize, start: usize, end: usize): void {
  const opening = byteAt(start);
  let type = opening <= 0x39 ? CellType.Number : CellType.Json;
  if (opening == QUOTE) {
    type = CellType.Text;
    start++;
    end--;
    if (mayEscape) {
      end = unescape(start, end, walk.spare);
      start = walk.spare;
      walk.spare = end;
      walk.sawLoneSurrogate |= u32(sawLoneSurrogate);
    }
  } else if ((opening | SPACE) == 0x6e) {
    // null or NaN
    type = CellType.Null;
    end = start;
  }
  setSpan(walk.spans, cell, start, end - start);
  store<u8>(walk.types + cell, type);
}
