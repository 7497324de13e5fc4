import { byteAt, CR, hasByte, setSpan, SPACE, spanLength, spanStart } from './bytes';
import { dialect, isPadding } from './csv-dialect';

/**
 * Gives one column of scanned rows as spans, without padding and quotes. A cell with doubled quotes is rewritten at
 * `spare`, which has room for the whole column; the end of what was written there is returned.
 */
export function csvCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  // A cell starts after the separator before it, and the first one where its row does.
  let before = column == 0 ? rowSpans : ends + (column << 2) - 4;
  const stride: usize = column == 0 ? 8 : rowSize;
  const gap = usize(column != 0);

  let slot = ends + (column << 2);
  let isDressed: u32 = 0;
  if (rows == 0) return spare;
  let row: usize = 0;
  do {
    const start = load<usize>(before) + gap;
    const end = load<usize>(slot);
    const first = byteAt(start);
    isDressed |= (first - SPACE - 1) | (byteAt(end - 1) - SPACE - 1) | ((first ^ quote) - 1) | u32(end - start);
    setSpan(out, row, start, end - start);
    slot += rowSize;
    before += stride;
  } while (++row < rows);
  // One of those differences is negative for a cell with padding or a quote, or one that a short row lacks.
  return i32(isDressed) < 0 ? undress(out, rows, spare) : spare;
}

function undress(spans: usize, rows: usize, spare: usize): usize {
  const quote = dialect.quote;
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    let end = start + usize(max(i32(spanLength(spans, row)), 0));
    // Padding is rare, but for the CR of a line end.
    end -= usize(byteAt(end - 1) == CR) & usize(start != end);
    if (u32(byteAt(start) <= SPACE) | u32(byteAt(end - 1) <= SPACE)) {
      while (start != end && isPadding(byteAt(end - 1))) end--;
      while (start != end && isPadding(byteAt(start))) start++;
    }
    if (u32(byteAt(start) == quote) & u32(start != end)) {
      start++;
      end--;
      if (hasByte(start, end - start, quote)) {
        const rewritten = spare;
        spare = undouble(start, end, spare, quote);
        start = rewritten;
        end = spare;
      }
    }
    setSpan(spans, row, start, end - start);
  }
  return spare;
}

// @inline
function undouble(at: usize, end: usize, out: usize, quote: u32): usize {
  for (; at < end; at++) {
    store<u8>(out++, byteAt(at));
    if (byteAt(at) == quote) at++;
  }
  return out;
}
