import { byteAt, CR, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { dialect, isEscape, isPadding, NO_QUOTE } from './dialect';
import { itemAt } from '../selection/selection';
import { copyOver, hasByte } from '../memory/vectors';

/**
 * Gives one column of scanned rows as spans, without padding and quotes. A cell with doubled quotes or an escape is rewritten at
 * `spare`, which has room for the whole column; the end of what was written there is returned.
 */
export function csvCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  return takeCells(rowSpans, ends, rows, column, out, spare, false);
}

/** As `csvCells`, with every cell copied to `spare`, which needs twice the room. */
export function copiedCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  return takeCells(rowSpans, ends, rows, column, out, spare, true);
}

// @inline
function takeCells(
  rowSpans: usize,
  ends: usize,
  rows: usize,
  column: usize,
  out: usize,
  spare: usize,
  copies: bool,
): usize {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  // A cell starts after the separator before it, and the first one where its row does.
  let before = column == 0 ? rowSpans : ends + (column << 2) - 4;
  const stride: usize = column == 0 ? 8 : rowSize;
  const gap = usize(column != 0);

  if (rows == 0) return spare;
  let slot = ends + (column << 2);
  const mayEscape = dialect.escape != NO_QUOTE;
  const startsQuoted = byteAt(load<usize>(before) + gap) == quote;
  const afterQuoted = startsQuoted && !mayEscape ? takeQuoted(before, stride, gap, slot, rows, out, spare, copies) : 0;
  if (afterQuoted != 0) return afterQuoted;
  let needsUnwrapping: u32 = 0;
  let row: usize = 0;
  do {
    const start = load<usize>(before) + gap;
    const end = load<usize>(slot);
    const first = byteAt(start);
    needsUnwrapping |= (first - SPACE - 1) | (byteAt(end - 1) - SPACE - 1) | ((first ^ quote) - 1) | u32(end - start);
    spare = setCell(out, row, start, end, spare, copies);
    slot += rowSize;
    before += stride;
  } while (++row < rows);
  // One of those differences is negative for a cell with padding or a quote, or one that a short row lacks.
  return i32(needsUnwrapping) < 0 || mayEscape ? unwrap(out, rows, spare) : spare;
}

/** As `csvCells`, for just the `count` rows that are listed. */
export function someCsvCells(
  rowSpans: usize,
  ends: usize,
  rows: usize,
  count: usize,
  column: usize,
  out: usize,
  spare: usize,
): usize {
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const slot = ends + ((row * dialect.width + column) << 2);
    const start = column == 0 ? spanStart(rowSpans, row) : load<usize>(slot - 4) + 1;
    setSpan(out, i, start, load<usize>(slot) - start);
  }
  return unwrap(out, count, spare);
}

/** For a column in which every cell is in quotes, with none inside. Returns the end of `spare`, or 0 at the first that is not. */
// @inline
function takeQuoted(
  before: usize,
  stride: usize,
  gap: usize,
  slot: usize,
  rows: usize,
  out: usize,
  spare: usize,
  copies: bool,
): usize {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  let row: usize = 0;
  do {
    const start = load<usize>(before) + gap + 1;
    const last = load<usize>(slot) - 1;
    const end = last - usize(byteAt(last) == CR);
    if ((byteAt(start - 1) ^ quote) | (byteAt(end) ^ quote) | u32(end < start)) return 0;
    if (hasByte(start, end - start, quote)) return 0;
    spare = setCell(out, row, start, end, spare, copies);
    slot += rowSize;
    before += stride;
  } while (++row < rows);
  return spare;
}

/** A copy takes the byte after the cell along, since the number parsers are quickest where no digit follows. */
// @inline
function setCell(out: usize, row: usize, start: usize, end: usize, spare: usize, copies: bool): usize {
  if (!copies) {
    setSpan(out, row, start, end - start);
    return spare;
  }
  const length = usize(max(i32(end - start), 0));
  copyOver(spare, start, length + 1);
  setSpan(out, row, spare, length);
  return spare + length + usize(length != 0);
}

function unwrap(spans: usize, rows: usize, spare: usize): usize {
  const quote = dialect.quote;
  const escape = dialect.escape;
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    let end = start + usize(max(i32(spanLength(spans, row)), 0));
    // Padding is rare, but for the CR of a line end.
    end -= usize(byteAt(end - 1) == CR) & usize(start != end);
    if (u32(byteAt(start) <= SPACE) | u32(byteAt(end - 1) <= SPACE)) {
      while (start != end && isPadding(byteAt(end - 1))) end--;
      while (start != end && isPadding(byteAt(start))) start++;
    }
    const quotes = usize(byteAt(start) == quote) & usize(start != end);
    start += quotes;
    end -= quotes;
    if ((quotes && hasByte(start, end - start, quote)) || (escape != NO_QUOTE && hasByte(start, end - start, escape))) {
      const rewritten = spare;
      spare = unescape(start, end, spare, quotes ? quote : NO_QUOTE);
      start = rewritten;
      end = spare;
    }
    setSpan(spans, row, start, end - start);
  }
  return spare;
}

// @inline
function unescape(at: usize, end: usize, out: usize, doubled: u32): usize {
  for (; at < end; at++) {
    if (byteAt(at) == doubled || isEscape(at)) at++;
    store<u8>(out++, byteAt(at));
  }
  return out;
}
