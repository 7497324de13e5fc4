// Measures texts and takes parts of them. A part is a span into its text, so nothing is copied.
import { byteAt, LF, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { matches } from '../memory/vectors';
import { find } from './search';
import { codePointAt, countCodePoints, isAscii, isContinuation, isSpace, skipCodePoints, widthOf } from './utf8';

/** The number of code points in each text, or NaN if there are none. */
export function measureTexts(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const count = countCodePoints(spanStart(spans, row), spanLength(spans, row));
    store<f64>(out + (row << 3), count == 0 ? NaN : f64(count));
  }
}

export function trimTexts(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++)
    setTrimmed(out, row, spanStart(spans, row), spanStart(spans, row) + spanLength(spans, row));
}

// @inline
function setTrimmed(out: usize, row: usize, start: usize, end: usize): void {
  while (start < end && i8(byteAt(start)) <= i8(SPACE) && isSpace(codePointAt(start))) start += widthOf(byteAt(start));
  while (start < end && i8(byteAt(end - 1)) <= i8(SPACE)) {
    let last = end - 1;
    while (last > start && isContinuation(byteAt(last))) last--;
    if (!isSpace(codePointAt(last))) break;
    end = last;
  }
  setSpan(out, row, start, end - start);
}

/** `starts` and `counts` are doubles. A start counts from 1, or from the end if it is negative. `counts` may be 0. */
export function cutTexts(spans: usize, starts: usize, counts: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const text = spanStart(spans, row);
    const length = spanLength(spans, row);
    const isPlain = isAscii(text, length);
    const start = load<f64>(starts + (row << 3));
    const from = start >= 0 ? start - 1 : f64(isPlain ? length : countCodePoints(text, length)) + start;
    const to = from + (counts == 0 ? Infinity : load<f64>(counts + (row << 3)));
    // What is negative or NaN becomes 0.
    const first = min(usize(from), length);
    const count = max(min(usize(to), length), first) - first;
    const part = isPlain ? text + first : skipCodePoints(text, text + length, first);
    setSpan(out, row, part, isPlain ? count : skipCodePoints(part, text + length, count) - part);
  }
}

/** The part of each text that its place, a double, names: from 1, or from the end if negative. It is trimmed. */
export function splitTexts(spans: usize, separators: usize, places: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    const separator = spanStart(separators, row);
    const width = spanLength(separators, row);
    let place = width == 0 ? 0 : i32(load<f64>(places + (row << 3)));
    if (place < 0) place += countParts(start, end, separator, width) + 1;
    let cut: usize = 0;
    for (; place > 0; place--) {
      cut = find(start, end, separator, width);
      if (place == 1 || cut == 0) break;
      start = cut + width;
    }
    setTrimmed(out, row, start, place != 1 ? start : cut == 0 ? end : cut);
  }
}

function countParts(start: usize, end: usize, separator: usize, width: usize): i32 {
  let count = 1;
  for (; (start = find(start, end, separator, width)) != 0; start += width) count++;
  return count;
}

/** Makes spans of the first lines of a text that has at least so many line feeds. */
export function cutLines(text: usize, rows: usize, out: usize): void {
  for (let row: usize = 0, at = text; row < rows; at += 16) {
    for (let feeds = i8x16.bitmask(matches(v128.load(at), LF)); feeds != 0 && row < rows; feeds &= feeds - 1) {
      const end = at + usize(ctz(feeds));
      setSpan(out, row++, text, end - text);
      text = end + 1;
    }
  }
}
