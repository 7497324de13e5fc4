// Writes stretches of cells as JSON arrays.
import { BACKSLASH, byteAt, COMMA, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { copyOver, firstBytes, matches } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { CellType } from './cells';
import { skipNumber } from './text';

/** `null`, or two quotes, and a comma. */
// @shared
export const MOST_ITEM_EXTRA: usize = 5;
const NULL: u32 = 0x6c6c756e;

/** Lists the rows that have a byte which a JSON string must escape, and returns how many. */
export function listEscaped(spans: usize, rows: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const length = spanLength(spans, row);
    let found = i8x16.splat(0);
    for (let done: usize = 0; done < length; done += 16) {
      const bytes = v128.load(spanStart(spans, row) + done);
      const marks = v128.or(matches(bytes, QUOTE), matches(bytes, BACKSLASH));
      const odd = v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(i8(SPACE))));
      found = v128.or(found, v128.and(odd, firstBytes(min<usize>(length - done, 16))));
    }
    if (v128.any_true(found)) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

/** Strings have been escaped already. With no `types`, all cells are strings. */
export function writeArrays(spans: usize, types: usize, counts: usize, arrays: usize, text: usize, out: usize): void {
  let row: usize = 0;
  for (let array: usize = 0; array < arrays; array++) {
    const start = text;
    store<u8>(text++, 0x5b);
    for (const end = row + itemAt(counts, array); row < end; row++) {
      const type = types == 0 ? CellType.Text : byteAt(types + row);
      text = writeItem(text, spanStart(spans, row), spanLength(spans, row), type);
      store<u8>(text, COMMA);
      text += usize(row + 1 < end);
    }
    store<u8>(text++, 0x5d);
    setSpan(out, array, start, text - start);
  }
}

// @inline
function writeItem(out: usize, start: usize, length: usize, type: i32): usize {
  if (type != CellType.Text) {
    store<u32>(out, NULL);
    if (length == 0) return out + 4;
    copyOver(out, start, length);
    store<u8>(out + length, COMMA);
    if (type != CellType.Loose || skipNumber(out) == out + length) return out + length;
  }
  store<u8>(out, QUOTE);
  copyOver(out + 1, start, length);
  store<u8>(out + 1 + length, QUOTE);
  return out + length + 2;
}
