import { byteAt, CR, endOf, lengthOf, setSpan, SPACE, spanLength, spanStart, startOf } from '../memory/bytes';
import { dialect, isEscape, isPadding, NO_QUOTE } from './dialect';
import { itemAt } from '../selection/selection';
import { copyOver, hasByte, matches } from '../memory/vectors';

/**
 * Gives one column of scanned rows as spans, without padding and quotes. A cell with doubled quotes or an escape is rewritten at
 * `spare`, which has room for the whole column; the end of what was written there is returned.
 */
export function csvCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  if (column == 0) return takeCells(rowSpans, ends, rows, out, spare, true, false);
  return takeCells(rowSpans, ends + (column << 2), rows, out, spare, false, false);
}

/** As `csvCells`, with every cell copied to `spare`, which needs twice the room. */
export function copiedCells(rowSpans: usize, ends: usize, rows: usize, column: usize, out: usize, spare: usize): usize {
  if (column == 0) return takeCells(rowSpans, ends, rows, out, spare, true, true);
  return takeCells(rowSpans, ends + (column << 2), rows, out, spare, false, true);
}

/** The span of the field that ends at the address in `slot`. Its length is -1 if a short row lacks it. */
// @inline
function fieldAt(rowSpans: usize, row: usize, slot: usize, isFirst: bool): u64 {
  // A field starts after the separator before it, and the first one where its row does.
  const ends = isFirst ? u64(spanStart(rowSpans, row)) | (u64(load<u32>(slot)) << 32) : load<u64>(slot - 4) + 1;
  return ends - (ends << 32);
}

// @inline
function takeCells(
  rowSpans: usize,
  slot: usize,
  rows: usize,
  out: usize,
  spare: usize,
  isFirst: bool,
  copies: bool,
): usize {
  if (rows == 0) return spare;
  const rowSize = usize(dialect.width) << 2;
  const mayEscape = dialect.escape != NO_QUOTE;
  const startsQuoted = byteAt(startOf(fieldAt(rowSpans, 0, slot, isFirst))) == dialect.quote;
  const afterQuoted = startsQuoted && !mayEscape ? takeQuoted(rowSpans, slot, rows, out, spare, isFirst, copies) : 0;
  if (afterQuoted != 0) return afterQuoted;

  const lowestPlain = max(dialect.quote & 0xff, SPACE) + 1;
  let needsUnwrapping: u32 = 0;
  let row: usize = 0;
  do {
    const field = fieldAt(rowSpans, row, slot, isFirst);
    const atEnds = (byteAt(startOf(field)) - lowestPlain) | (byteAt(endOf(field) - 1) - SPACE - 1);
    // The bytes around an empty cell are not its own.
    needsUnwrapping |= atEnds & -u32(lengthOf(field));
    if (!copies) needsUnwrapping |= u32(lengthOf(field));
    spare = setCell(out, row, field, spare, copies);
    slot += rowSize;
  } while (++row < rows);
  // One of those numbers is negative for a cell with padding or a quote, or one that a short row lacks.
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
  rowSpans: usize,
  slot: usize,
  rows: usize,
  out: usize,
  spare: usize,
  isFirst: bool,
  copies: bool,
): usize {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  let row: usize = 0;
  do {
    const field = fieldAt(rowSpans, row, slot, isFirst);
    const start = startOf(field) + 1;
    let end = endOf(field) - 1;
    if (byteAt(end) != quote) {
      if (byteAt(end) != CR || byteAt(--end) != quote) return 0;
    }
    if (byteAt(start - 1) != quote) return 0;
    if (end < start || hasByte(start, end - start, quote)) return 0;
    spare = setCell(out, row, u64(start) | (u64(end - start) << 32), spare, copies);
    slot += rowSize;
  } while (++row < rows);
  return spare;
}

/** A copy takes the byte after the cell along, since the number parsers are quickest where no digit follows. */
// @inline
function setCell(out: usize, row: usize, cell: u64, spare: usize, copies: bool): usize {
  if (!copies) {
    store<u64>(out + (row << 3), cell);
    return spare;
  }
  const length = lengthOf(cell);
  v128.store(spare, v128.load(startOf(cell)));
  setSpan(out, row, spare, length);
  if (length >= 16) {
    if (i32(length) < 0) setSpan(out, row, spare, 0);
    else copyOver(spare + 16, startOf(cell) + 16, length - 15);
  }
  return spare + length + 1;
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
  while (at < end) {
    const bytes = v128.load(at);
    v128.store(out, bytes);
    const marks = i8x16.bitmask(v128.or(matches(bytes, doubled), matches(bytes, dialect.escape)));
    const plain = min<usize>(ctz(marks | 0x10000), end - at);
    out += plain;
    at += plain;
    if (plain == 16 || at == end) continue;
    if (byteAt(at) == doubled || isEscape(at)) at++;
    store<u8>(out++, byteAt(at++));
  }
  return out;
}
