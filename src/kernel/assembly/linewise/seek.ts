// Searches within one line. Its line end stops every loop that is given no `end`.
import { BACKSLASH, byteAt, isBlank, QUOTE, SPACE, TAB } from '../memory/bytes';
import { matches } from '../memory/vectors';

/** The first of three bytes from `at` on, or `end`. */
// @inline
export function seekAny(at: usize, end: usize, first: u32, second: u32, third: u32): usize {
  do {
    const bytes = v128.load(at);
    const found = v128.or(v128.or(matches(bytes, first), matches(bytes, second)), matches(bytes, third));
    const low = i64x2.extract_lane(found, 0);
    const high = i64x2.extract_lane(found, 1);
    if ((low | high) != 0) return min(at + (usize(select<i64>(ctz(low), 64 + ctz(high), low != 0)) >> 3), end);
  } while ((at += 16) < end);
  return end;
}

// @inline
export function seek(at: usize, end: usize, first: u32, second: u32): usize {
  return seekAny(at, end, first, second, second);
}

// @inline
export function skipBlanks(at: usize): usize {
  while (isBlank(byteAt(at))) at++;
  return at;
}

// @inline
export function endOfWord(at: usize, end: usize): usize {
  return seek(at, end, SPACE, TAB);
}

export function trimmedEnd(start: usize, end: usize): usize {
  while (end > start && isBlank(byteAt(end - 1))) end--;
  return end;
}

/** Whether the text that `closingQuote` last passed has an escape. */
export let wasEscaped = false;

/** `at` is just after the opening quote. It returns `end` if none closes. */
// @inline
export function closingQuote(at: usize, end: usize, quote: u32 = QUOTE): usize {
  wasEscaped = false;
  while ((at = seek(at, end, quote, BACKSLASH)) < end && byteAt(at) == BACKSLASH) {
    wasEscaped = true;
    at += 2;
  }
  return at;
}
