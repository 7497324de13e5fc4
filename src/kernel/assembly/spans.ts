// Joining, splitting and searching columns of spans.
import { byteAt, copyOver, FIELD_BREAK, matches, setSpan, spanLength, spanStart } from './bytes';

export function totalLength(spans: usize, rows: usize): f64 {
  let total: u64 = 0;
  for (let row: usize = 0; row < rows; row++) total += spanLength(spans, row);
  return f64(total);
}

/**
 * Writes each row's cells to `text`, one row after another, and their spans to `out`. `columns` holds the addresses
 * of `width` columns, and `glue` has a span for before each cell and one for after the last.
 */
export function joinSpans(columns: usize, width: usize, glue: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = text;
    for (let column: usize = 0; column < width; column++) {
      text = append(text, glue, column);
      text = append(text, load<usize>(columns + (column << 2)), row);
    }
    text = append(text, glue, width);
    setSpan(out, row, start, text - start);
  }
}

// @inline
function append(text: usize, spans: usize, row: usize): usize {
  const length = spanLength(spans, row);
  copyOver(text, spanStart(spans, row), length);
  return text + length;
}

/** Cuts each span at its field breaks into `width` columns, which lie one after another at `out`. */
export function splitSpans(spans: usize, rows: usize, width: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    let column: usize = 0;
    for (let at = start; at < end && column + 1 < width; at += 16) {
      let breaks = i8x16.bitmask(matches(v128.load(at), FIELD_BREAK));
      for (; breaks != 0 && column + 1 < width; breaks &= breaks - 1) {
        const cut = at + usize(ctz(breaks));
        if (cut >= end) break;
        setSpan(out, column++ * rows + row, start, cut - start);
        start = cut + 1;
      }
    }
    for (; column < width; column++, start = end) setSpan(out, column * rows + row, start, end - start);
  }
}

/** Makes spans of texts that lie one after another at `text`. */
export function layOutSpans(lengths: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const length = load<usize>(lengths + (row << 2));
    setSpan(out, row, text, length);
    text += length;
  }
}

/**
 * Lists the rows that have a byte of interest, and returns how many. `classes` has an entry for each byte:
 * bit 0 if it is of interest anywhere, bit 1 as the first byte, and bit 2 as the last.
 */
export function findBytes(spans: usize, rows: usize, classes: usize, out: usize): u32 {
  let count: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    if (start == end) continue;
    let found: u32 = 0;
    for (let at = start; at < end; at++) found |= byteAt(classes + byteAt(at));
    const atEnds = (byteAt(classes + byteAt(start)) & 2) | (byteAt(classes + byteAt(end - 1)) & 4);
    if (((found & 1) | atEnds) != 0) store<u32>(out + (count++ << 2), row);
  }
  return count;
}
