// Copies valid JSON without the white space between its tokens.
import { byteAt, isCapital, MINUS, QUOTE, setSpan, spanLength, spanStart } from '../memory/bytes';
import { copyOver, firstBytes, matches } from '../memory/vectors';
import { isNotANumber, isWhitespace, NULL_WORD, skipNonFinite, skipString } from './text';

/** A text may grow by a third. */
export function compactValues(spans: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = text;
    text = compact(spanStart(spans, row), spanStart(spans, row) + spanLength(spans, row), text);
    setSpan(out, row, start, text - start);
  }
}

/** Whether it has white space, or a letter that NaN or Infinity starts with, in a string or not. */
export function mayNeedCompacting(start: usize, length: usize): bool {
  let found = i8x16.splat(0);
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.load(start + done);
    const marks = v128.or(i8x16.le_u(bytes, i8x16.splat(0x20)), v128.or(matches(bytes, 0x4e), matches(bytes, 0x49)));
    found = v128.or(found, v128.and(marks, firstBytes(min(length - done, 16))));
  }
  return v128.any_true(found);
}

/** What it writes is strict JSON: NaN becomes null, and an infinity a string. */
export function compact(at: usize, end: usize, out: usize): usize {
  while (at < end) {
    const word = at + usize(byteAt(at) == MINUS);
    const nonFiniteEnd = isCapital(byteAt(word)) ? skipNonFinite(word) : 0;
    if (nonFiniteEnd != 0) {
      out = writeNonFinite(at, nonFiniteEnd, out);
      at = nonFiniteEnd;
      continue;
    }
    const length = byteAt(at) == QUOTE ? skipString(at + 1) - at : 1;
    copyOver(out, at, length);
    out += isWhitespace(byteAt(at)) ? 0 : length;
    at += length;
  }
  return out;
}

function writeNonFinite(at: usize, end: usize, out: usize): usize {
  if (isNotANumber(end - 3)) {
    store<u32>(out, NULL_WORD);
    return out + 4;
  }
  store<u8>(out++, QUOTE);
  while (at < end) store<u8>(out++, byteAt(at++));
  store<u8>(out++, QUOTE);
  return out;
}
