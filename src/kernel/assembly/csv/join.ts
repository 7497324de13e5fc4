// Gives neighbouring cells joined by field breaks. In most rows that is their text with the delimiters replaced.
import { byteAt, CR, LF, setSpan, SPACE, spanStart } from '../memory/bytes';
import { firstBytes, matches } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { dialect, NO_QUOTE } from './dialect';

/** The cells from `column` to a later `lastColumn`, of the listed `rows` of the scan that `rowSpans` and `ends` hold. */
// @shared
@unmanaged
export class Join {
  rowSpans: usize;
  ends: usize;
  rows: usize;
  column: usize;
  lastColumn: usize;
  /** Where the next row's text goes, and a span for each listed row. */
  text: usize;
  out: usize;
  /** The indexes of the rows whose spans are wrong, since a cell has a quote, an escape or padding, or is lacking. */
  list: usize;
  listed: usize;
}

/** Joins the listed rows from index `i` up to `stop`, which is greater. */
export function joinCsvCells(join: Join, i: usize, stop: usize): void {
  const rows = join.rows;
  const rowSpans = join.rowSpans;
  const ends = join.ends;
  const column = join.column;
  const lastColumn = join.lastColumn;
  const out = join.out;
  const rowSize = usize(dialect.width) << 2;
  const delimiters = i8x16.splat(i8(dialect.delimiter));
  const quotes = i8x16.splat(i8(dialect.quote == NO_QUOTE ? CR : dialect.quote));
  const escapes = i8x16.splat(i8(dialect.escape == NO_QUOTE ? CR : dialect.escape));
  let text = join.text;
  do {
    const row = itemAt(rows, i);
    const slots = ends + row * rowSize;
    const start = column == 0 ? spanStart(rowSpans, row) : itemAt(slots, column - 1) + 1;
    const lastTwo = load<u64>(slots + ((lastColumn - 1) << 2));
    const isShort = usize(lastTwo) == usize(lastTwo >> 32);
    let end = isShort ? start : usize(lastTwo >> 32);
    let lastByte = byteAt(end - 1);
    if (lastByte == CR && !isShort) lastByte = byteAt(--end - 1);

    let oddities = i8x16.splat(0);
    let done: usize = 0;
    do {
      const bytes = v128.load(start + done);
      const next = v128.load(start + done + 1);
      const breaks = i8x16.eq(bytes, delimiters);
      const padding = v128.or(v128.and(breaks, mayPad(next)), v128.and(mayPad(bytes), i8x16.eq(next, delimiters)));
      const marks = v128.or(i8x16.eq(bytes, quotes), i8x16.eq(bytes, escapes));
      oddities = v128.or(oddities, v128.and(v128.or(padding, marks), firstBytes(min<usize>(end - start - done, 16))));
      // A field break is all ones.
      v128.store(text + done, v128.or(bytes, breaks));
    } while ((done += 16) < end - start);
    setSpan(out, i, text, end - start);
    text += end - start;
    if (u32(v128.any_true(oddities)) | u32(isShort) | u32(byteAt(start) <= SPACE) | u32(lastByte <= SPACE))
      store<usize>(join.list + (join.listed++ << 2), i);
  } while (++i < stop);
  join.text = text;
}

// @inline
function mayPad(bytes: v128): v128 {
  return v128.andnot(i8x16.le_u(bytes, i8x16.splat(i8(SPACE))), matches(bytes, LF));
}
