// What must be known of some cells before they are taken apart.
import { CellType } from '../json/cells';
import { OPEN_ARRAY } from '../json/text';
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

/** Lists the rows that are neither missing nor an array, and returns their number. Without types none is an array. */
export function findNonArrays(cells: usize, types: usize, rows: usize, out: usize): usize {
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    if (spanLength(cells, row) == 0) continue;
    const isArray = types != 0 && byteAt(types + row) == CellType.Json && byteAt(spanStart(cells, row)) == OPEN_ARRAY;
    if (!isArray) store<u32>(out + (count++ << 2), row);
  }
  return count;
}
