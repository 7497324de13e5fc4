// How many cells of a terminal texts take. They hold no control characters. TypeScript fills a table with a byte for each
// code point: 0 until it has been met, and then its width or `JOINS`.
import { byteAt, setSpan, spanLength, spanStart } from '../memory/bytes';
import { codePointAt, leadsAt, widthOf } from './utf8';

/** The character may form one sign with a neighbour. */
// @shared
const JOINS: u32 = 0xff;

/** Lists the code points beyond ASCII that are new to the table, and returns how many. */
export function listNewCharacters(spans: usize, rows: usize, table: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const end = spanStart(spans, row) + spanLength(spans, row);
    for (let at = spanStart(spans, row); at < end; at += 16) {
      for (let leads = leadsAt(at, end); leads != 0; leads &= leads - 1) {
        const point = codePointAt(at + usize(ctz(leads)));
        if (byteAt(table + point) != 0) continue;
        store<u8>(table + point, JOINS);
        store<u32>(list + (listed++ << 2), point);
      }
    }
  }
  return listed;
}

/** The width of a text in which every character stands alone. For any other, -1. */
// @inline
function plainWidth(table: usize, start: usize, end: usize): i32 {
  let total = end - start;
  for (let at = start; at < end; at += 16) {
    for (let leads = leadsAt(at, end); leads != 0; leads &= leads - 1) {
      const lead = at + usize(ctz(leads));
      const width = byteAt(table + codePointAt(lead));
      if (width == JOINS) return -1;
      total += usize(width) - widthOf(byteAt(lead));
    }
  }
  return i32(total);
}

/**
 * Adds up the widths of each row's characters that stand alone. A stretch of joining ones and their neighbours is a
 * *piece*, which is left to TypeScript: its span goes to `pieces` and its row to `owners`. Returns how many there are.
 */
export function measureWidths(
  spans: usize,
  rows: usize,
  table: usize,
  out: usize,
  pieces: usize,
  owners: usize,
): usize {
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const end = spanStart(spans, row) + spanLength(spans, row);
    const plain = plainWidth(table, spanStart(spans, row), end);
    store<i32>(out + (row << 2), plain);
    if (plain >= 0) continue;
    let total: u32 = 0;
    for (let at = spanStart(spans, row); at < end;) {
      const width = widthAt(table, at);
      const next = at + widthOf(byteAt(at));
      if (width != JOINS && (next >= end || widthAt(table, next) != JOINS)) {
        total += width;
        at = next;
        continue;
      }
      const stop = endOfPiece(table, at, end);
      setSpan(pieces, count, at, stop - at);
      store<usize>(owners + (count++ << 2), row);
      at = stop;
    }
    store<u32>(out + (row << 2), total);
  }
  return count;
}

/** A piece ends between two characters that stand alone. */
function endOfPiece(table: usize, at: usize, end: usize): usize {
  for (let previous = JOINS; at < end; at += widthOf(byteAt(at))) {
    const width = widthAt(table, at);
    if (width != JOINS && previous != JOINS) return at;
    previous = width;
  }
  return end;
}

// @inline
function widthAt(table: usize, at: usize): u32 {
  return byteAt(at) < 0x80 ? 1 : byteAt(table + codePointAt(at));
}
