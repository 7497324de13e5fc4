// Gives whole rows as their cells joined by field breaks. For most rows that is their text with the delimiters replaced.
import { byteAt, CR, FIELD_BREAK, LF, setSpan, SPACE, spanStart } from '../memory/bytes';
import { firstBytes, matches } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { dialect, NO_QUOTE } from './dialect';

/**
 * Joins the `count` listed rows, of two columns or more, at `text`. It lists by their index those that have a quote, an
 * escape or padding, or are short, and returns how many.
 */
export function joinCsvRows(
  rowSpans: usize,
  ends: usize,
  rows: usize,
  count: usize,
  text: usize,
  out: usize,
  list: usize,
): usize {
  const delimiter = dialect.delimiter;
  const quote = dialect.quote == NO_QUOTE ? CR : dialect.quote;
  const escape = dialect.escape == NO_QUOTE ? CR : dialect.escape;
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const last = ends + ((row * dialect.width + dialect.columns - 1) << 2);
    const start = spanStart(rowSpans, row);
    const end = load<usize>(last) - usize(byteAt(load<usize>(last) - 1) == CR);
    const first = text;
    let oddities = i8x16.splat(0);
    for (let at = start; at < end; at += 16, text += 16) {
      const bytes = v128.load(at);
      const next = v128.load(at + 1);
      const breaks = matches(bytes, delimiter);
      const padding = v128.or(v128.and(breaks, mayPad(next)), v128.and(mayPad(bytes), matches(next, delimiter)));
      const marks = v128.or(matches(bytes, quote), matches(bytes, escape));
      oddities = v128.or(oddities, v128.and(v128.or(padding, marks), firstBytes(min<usize>(end - at, 16))));
      v128.store(text, v128.bitselect(i8x16.splat(i8(FIELD_BREAK)), bytes, breaks));
    }
    text = first + end - start;
    setSpan(out, i, first, end - start);
    const isShort = load<usize>(last - 4) == load<usize>(last);
    if (v128.any_true(oddities) || isShort || byteAt(start) <= SPACE || byteAt(end - 1) <= SPACE)
      store<usize>(list + (listed++ << 2), i);
  }
  return listed;
}

// @inline
function mayPad(bytes: v128): v128 {
  return v128.andnot(i8x16.le_u(bytes, i8x16.splat(i8(SPACE))), matches(bytes, LF));
}
