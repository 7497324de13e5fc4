import { isWhitespace } from '../json/text';
import { byteAt, setSpan, spanLength, spanStart } from '../memory/bytes';
import { matches, sameBytes } from '../memory/vectors';

/** Lists the parts of each cell between separators, trimmed, and the row that each came from. Returns their number. */
export function splitItems(
  cells: usize,
  rows: usize,
  separator: usize,
  separatorLength: usize,
  out: usize,
  parents: usize,
): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(cells, row);
    const end = start + spanLength(cells, row);
    do {
      const next = find(start, end, separator, separatorLength);
      putTrimmed(out, listed, start, next);
      store<u32>(parents + (listed++ << 2), row);
      start = next + separatorLength;
    } while (start <= end);
  }
  return listed;
}

/** The first separator from `at` on, or `end`. */
// @inline
function find(at: usize, end: usize, separator: usize, length: usize): usize {
  const first = byteAt(separator);
  while (at + length <= end) {
    const found = i8x16.bitmask(matches(v128.load(at), first));
    at += found == 0 ? 16 : ctz(found);
    if (found == 0 || at + length > end) continue;
    if (length == 1 || sameBytes(at, separator, length)) return at;
    at++;
  }
  return end;
}

const NO_BREAK_SPACE: u32 = 0xa0c2;

// @inline
function putTrimmed(out: usize, row: usize, start: usize, end: usize): void {
  while (start < end && (isWhitespace(byteAt(start)) || load<u16>(start) == NO_BREAK_SPACE))
    start += byteAt(start) < 0x80 ? 1 : 2;
  while (start < end && (isWhitespace(byteAt(end - 1)) || load<u16>(end - 2) == NO_BREAK_SPACE))
    end -= byteAt(end - 1) < 0x80 ? 1 : 2;
  setSpan(out, row, start, end - start);
}
