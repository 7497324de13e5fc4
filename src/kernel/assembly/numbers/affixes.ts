// Takes a unit or a currency that a column is known to have off its cells, so that what is left parses as a plain number.
import { byteAt, isDigit, MINUS, setSpan, SPACE, spaceAt, spanLength, spanStart } from '../memory/bytes';
import { copyOver, sameBytes } from '../memory/vectors';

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

/**
 * As `stripAffix`, for a symbol on either side, which may have a space beside it and a sign outside it. A cell with such
 * a sign is copied to `text`, and the end of the copies is returned.
 */
export function stripCurrency(spans: usize, rows: usize, symbol: usize, mark: u32, marks: usize, text: usize): usize {
  const bytes = spanStart(symbol, 0);
  const width = spanLength(symbol, 0);
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    let end = start + spanLength(spans, row);
    while (start < end && byteAt(start) == SPACE) start++;
    while (start < end && byteAt(end - 1) == SPACE) end--;
    const signs = usize(isSign(byteAt(start)));
    if (end - start <= signs + width || byteAt(marks + row) != 0) continue;
    if (sameBytes(start + signs, bytes, width)) {
      const rest = start + signs + width + spaceAt(start + signs + width);
      if (rest >= end || !(isDigit(byteAt(rest)) || isSign(byteAt(rest)))) continue;
      if (signs == 0) {
        setSpan(spans, row, rest, end - rest);
      } else {
        store<u8>(text, byteAt(start));
        copyOver(text + 1, rest, end - rest);
        setSpan(spans, row, text, end - rest + 1);
        text += end - rest + 1;
      }
    } else if (sameBytes(end - width, bytes, width)) {
      end -= width;
      end -= spaceAt(end - 1) == 1 ? 1 : spaceAt(end - 2) == 2 ? 2 : 0;
      if (end <= start) continue;
      setSpan(spans, row, start, end - start);
    } else {
      continue;
    }
    store<u8>(marks + row, mark);
  }
  return text;
}

/** A minus, or the bracket that stands for one. */
// @inline
function isSign(byte: u32): bool {
  return byte == MINUS || byte == 0x28;
}
