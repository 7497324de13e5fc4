// What must be known of some cells before they are taken apart.
import { CellType } from '../json/cells';
import { nonFiniteAt, OPEN_ARRAY } from '../json/text';
import { skipValue } from '../json/value';
import { byteAt, spanLength, spanStart } from '../memory/bytes';
import { firstBytes, matches, sumOfBytes } from '../memory/vectors';

/** How often a byte occurs in all the spans. The count of commas bounds that of items. */
export function countInSpans(cells: usize, rows: usize, byte: u32): usize {
  let count: usize = 0;
  // A lane counts to 255 at most.
  let lanes = i8x16.splat(0);
  let steps = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(cells, row);
    const length = spanLength(cells, row);
    for (let done: usize = 0; done < length; done += 16) {
      lanes = i8x16.sub(lanes, v128.and(matches(v128.load(start + done), byte), firstBytes(min(length - done, 16))));
      if (++steps < 255) continue;
      count += sumOfBytes(lanes);
      lanes = i8x16.splat(0);
      steps = 0;
    }
  }
  return count + sumOfBytes(lanes);
}

/** Lists the rows that are neither missing nor plainly an array, and returns their number. */
export function findNonArrays(cells: usize, types: usize, rows: usize, out: usize): usize {
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    if (spanLength(cells, row) == 0) continue;
    const start = spanStart(cells, row);
    const isJson = types != 0 && byteAt(types + row) == CellType.Json;
    const isArray = byteAt(start) == OPEN_ARRAY && (isJson || isStrictJson(start, start + spanLength(cells, row)));
    if (!isArray) store<u32>(out + (count++ << 2), row);
  }
  return count;
}

/** The reader needs a zero after its text, so the byte there is borrowed. */
function isStrictJson(start: usize, end: usize): bool {
  const following = byteAt(end);
  store<u8>(end, 0);
  const isValid = skipValue(start) == end;
  store<u8>(end, following);
  return isValid && (nonFiniteAt < start || nonFiniteAt >= end);
}
