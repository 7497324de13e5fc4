// Takes a unit that a column is known to have off its cells, so that what is left parses as a plain number.
import { byteAt, isDigit, setSpan, spanLength, spanStart } from '../memory/bytes';
import { sameBytes } from '../memory/vectors';

/** Shortens in place each span that has `affix` next to a digit and no mark yet, and marks its row with `mark`. */
export function stripAffix(spans: usize, rows: usize, affix: usize, leads: bool, mark: u32, marks: usize): void {
  const bytes = spanStart(affix, 0);
  const width = spanLength(affix, 0);
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    if (spanLength(spans, row) <= width || byteAt(marks + row) != 0) continue;
    const rest = spanLength(spans, row) - width;
    if (!isDigit(byteAt(leads ? start + width : start + rest - 1))) continue;
    if (!sameBytes(leads ? start : start + rest, bytes, width)) continue;
    setSpan(spans, row, leads ? start + width : start, rest);
    store<u8>(marks + row, mark);
  }
}
