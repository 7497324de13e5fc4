// Joining, splitting and searching columns of spans.
import { fillBytes } from '../memory/allocation';
import { byteAt, endOf, FIELD_BREAK, lengthOf, setSpan, spanAt, spanLength, startOf } from '../memory/bytes';
import { maskOf } from '../memory/masks';
import { itemAt } from '../selection/selection';
import { copyOver, firstBytes, matches, sumOfBytes } from '../memory/vectors';

export function totalLength(spans: usize, rows: usize): f64 {
  let totals = i64x2.splat(0);
  for (let at = spans; at < spans + ((rows & ~1) << 3); at += 16)
    totals = i64x2.add(totals, i64x2.shr_u(v128.load(at), 32));
  const last = rows & 1 ? spanLength(spans, rows - 1) : 0;
  return f64(i64x2.extract_lane(totals, 0) + i64x2.extract_lane(totals, 1) + i64(last));
}

// The three joins write each row's cells to `text`, one row after another, and the rows' spans to `out`. There is at
// least one row. `columns` holds the addresses of `width` columns.

export function packSpans(spans: usize, rows: usize, text: usize, out: usize): void {
  let row: usize = 0;
  do {
    const start = text;
    text = append(text, spans, row);
    setSpan(out, row, start, text - start);
  } while (++row < rows);
}

/** Puts one byte between the cells, and after the last `ending`, unless that is negative. */
export function delimitSpans(
  columns: usize,
  width: usize,
  between: u32,
  ending: i32,
  rows: usize,
  text: usize,
  out: usize,
): void {
  if (width == 2 && ending < 0) return delimitTwo(itemAt(columns, 0), itemAt(columns, 1), between, rows, text, out);
  const columnsEnd = columns + (width << 2);
  const unended = usize(ending < 0);
  let row: usize = 0;
  do {
    const start = text;
    let column = columns;
    do {
      text = append(text, load<usize>(column), row);
      store<u8>(text++, between);
    } while ((column += 4) < columnsEnd);
    store<u8>(text - 1, ending);
    text -= unended;
    setSpan(out, row, start, text - start);
  } while (++row < rows);
}

/** Most compound keys have two fields, and a loop over so few costs as much as copying them. */
function delimitTwo(first: usize, second: usize, between: u32, rows: usize, text: usize, out: usize): void {
  let row: usize = 0;
  do {
    const start = text;
    text = append(text, first, row);
    store<u8>(text, between);
    text = append(text + 1, second, row);
    setSpan(out, row, start, text - start);
  } while (++row < rows);
}

/** `glue` has a span for before each cell and one for after the last. */
export function joinSpans(columns: usize, width: usize, glue: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = text;
    for (let column: usize = 0; column < width; column++) {
      text = append(text, glue, column);
      text = append(text, itemAt(columns, column), row);
    }
    text = append(text, glue, width);
    setSpan(out, row, start, text - start);
  }
}

// @inline
function append(text: usize, spans: usize, row: usize): usize {
  const span = spanAt(spans, row);
  copyOver(text, startOf(span), lengthOf(span));
  return text + lengthOf(span);
}

/** Puts a byte in place of each field break in some text, and maybe in the spare bytes after it. */
export function replaceBreaks(start: usize, length: usize, byte: u32): void {
  const change = i8x16.splat(i8(byte ^ FIELD_BREAK));
  let at = start;
  do v128.store(at, v128.xor(v128.load(at), v128.and(matches(v128.load(at), FIELD_BREAK), change)));
  while ((at += 16) < start + length);
}

/** Cuts each span at its field breaks into `width` columns, which lie one after another at `out`. */
export function splitSpans(spans: usize, rows: usize, width: usize, out: usize): void {
  if (rows == 0) return;
  const stride = rows << 3;
  const lastColumn = out + (width - 1) * stride;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const end = endOf(span);
    let start = startOf(span);
    let chunk = start;
    let slot = out + (row << 3);
    do {
      for (let breaks = breaksIn(chunk, end); breaks != 0; breaks &= breaks - 1, slot += stride) {
        if (slot >= lastColumn) break;
        const cut = chunk + usize(ctz(breaks));
        setSpan(slot, 0, start, cut - start);
        start = cut + 1;
      }
    } while ((chunk += 64) < end && slot < lastColumn);
    for (; slot < lastColumn; slot += stride, start = end) setSpan(slot, 0, start, end - start);
    setSpan(slot, 0, start, end - start);
  } while (++row < rows);
}

/** A bit for each field break among the 64 bytes from `at`, as far as `end`. */
// @inline
function breaksIn(at: usize, end: usize): u64 {
  const all = maskOf(v128.load(at), v128.load(at + 16), v128.load(at + 32), v128.load(at + 48), FIELD_BREAK);
  return all & (((u64(1) << u64(end - at)) - 1) | -u64(end - at >= 64));
}

/** Makes spans of texts that lie one after another at `text`. */
export function layOutSpans(lengths: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    setSpan(out, row, text, itemAt(lengths, row));
    text += itemAt(lengths, row);
  }
}

/** Makes spans of one length that start `stride` bytes apart. */
export function strideSpans(start: usize, stride: usize, length: usize, rows: usize, out: usize): void {
  if (stride == 0) fillBytes(out, rows << 3, i32x4(i32(start), i32(length), i32(start), i32(length)));
  else for (let row: usize = 0; row < rows; row++, start += stride) setSpan(out, row, start, length);
}

export function lengthsOfSpans(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<usize>(out + (row << 2), spanLength(spans, row));
}

/**
 * Lists the rows that have a byte of interest, and returns how many. `classes` has an entry for each byte:
 * bit 1 if it is of interest as the first byte, and bit 2 as the last. Two sets follow, of the bytes below 128 and of
 * those above that are of interest anywhere.
 */
export function findBytes(spans: usize, rows: usize, classes: usize, out: usize): u32 {
  const ascii = v128.load(classes, 256);
  const beyond = v128.load(classes, 256 + 16);
  const onlyEnds = !v128.any_true(v128.or(ascii, beyond));
  let count: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    const span = spanAt(spans, row);
    const start = startOf(span);
    const end = endOf(span);
    if (start == end) continue;
    let found = i8x16.splat(0);
    for (let at = onlyEnds ? end : start; at < end; at += 16) {
      const bytes = v128.load(at);
      const members = v128.or(among(bytes, ascii), among(v128.xor(bytes, i8x16.splat(-128)), beyond));
      found = v128.or(found, v128.and(members, firstBytes(min<usize>(end - at, 16))));
    }
    const atEnds = (byteAt(classes + byteAt(start)) & 2) | (byteAt(classes + byteAt(end - 1)) & 4);
    if ((u32(v128.any_true(found)) | atEnds) != 0) store<u32>(out + (count++ << 2), row);
  }
  return count;
}

/** How many bytes of some text are in a set. */
export function countBytes(start: usize, length: usize, set: usize): u32 {
  const byLowHalf = v128.load(set);
  const end = start + length;
  let count: u32 = 0;
  for (let at = start; at < end;) {
    // A lane counts to 255 at most.
    const stop = min(end, at + 255 * 16);
    let counts = i8x16.splat(0);
    do {
      const found = among(v128.load(at), byLowHalf);
      counts = i8x16.add(counts, v128.and(i8x16.min_u(found, i8x16.splat(1)), firstBytes(min<usize>(end - at, 16))));
    } while ((at += 16) < stop);
    count += sumOfBytes(counts);
  }
  return count;
}

/** Not zero for the bytes that are in a set of ASCII bytes. Its entry `n` has bit `h` set if `16h + n` is in it. */
// @inline
function among(bytes: v128, set: v128): v128 {
  const bitOfHighHalf = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const members = i8x16.swizzle(set, v128.and(bytes, i8x16.splat(15)));
  return v128.and(members, i8x16.swizzle(bitOfHighHalf, i8x16.shr_u(bytes, 4)));
}
