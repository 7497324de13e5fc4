import { byteAt, hasByte, setSpan, SPACE, spanStart } from './bytes';
import { dialect, isPadding } from './csv-dialect';

/**
 * Gives one column of scanned rows as spans, without padding and quotes. A cell with doubled quotes is rewritten at
 * `spare`, which has room for all cells of the rows; the end of what was written there is returned.
 */
export function csvCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  let slot = ends + (column << 2);

  for (let row: usize = 0; row < rows; row++, slot += rowSize) {
    let start = column == 0 ? spanStart(rowSpans, row) : usize(load<u32>(slot - 4)) + 1;
    let end = usize(load<u32>(slot));
    if (byteAt(start) <= SPACE || byteAt(end - 1) <= SPACE) {
      while (start < end && isPadding(byteAt(end - 1))) end--;
      while (start < end && isPadding(byteAt(start))) start++;
    }
    // A field that a short row lacks ends before it starts.
    let length = usize(max(i32(end - start), 0));

    if (byteAt(start) == quote && length > 0) {
      start++;
      length -= 2;
      if (hasByte(start, length, quote)) {
        const rewritten = spare;
        spare = undouble(start, start + length, spare, quote);
        start = rewritten;
        length = spare - rewritten;
      }
    }
    setSpan(out, row, start, length);
  }
  return spare;
}

function undouble(at: usize, end: usize, out: usize, quote: u32): usize {
  for (; at < end; at++) {
    store<u8>(out++, byteAt(at));
    if (byteAt(at) == quote) at++;
  }
  return out;
}
