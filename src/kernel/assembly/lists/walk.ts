// Steps through JSON that is known to be valid.
import { CLOSE_OBJECT, OPEN_OBJECT, skipString, skipWhitespace } from '../json/text';
import { byteAt, COMMA, HIGH_BITS, ONES, QUOTE, SPACE } from '../memory/bytes';

/** A bracket and its brace differ only in the bit of a space. */
// @inline
export function closes(at: usize): bool {
  return (byteAt(at) | SPACE) == CLOSE_OBJECT;
}

// @inline
export function valueAfter(nameEnd: usize): usize {
  return skipWhitespace(skipWhitespace(nameEnd) + 1);
}

// @inline
export function nextItem(end: usize): usize {
  const at = skipWhitespace(end);
  return byteAt(at) == COMMA ? skipWhitespace(at + 1) : at;
}

// @inline
export function skipValue(at: usize): usize {
  if (byteAt(at) == QUOTE) return skipString(at + 1);
  if ((byteAt(at) | SPACE) == OPEN_OBJECT) return skipContainer(at);
  return skipBare(at);
}

/** A number or a word ends at a comma, a closing bracket or white space. Eight bytes are tested at a time. */
// @inline
function skipBare(at: usize): usize {
  while (true) {
    const word = load<u64>(at);
    const commas = (word ^ (ONES * COMMA)) - ONES;
    const closings = ((word | (ONES * SPACE)) ^ (ONES * CLOSE_OBJECT)) - ONES;
    const found = (commas | closings | (word - ONES * (SPACE + 1))) & HIGH_BITS;
    if (found != 0) return at + (usize(ctz(found)) >> 3);
    at += 8;
  }
}

function skipContainer(at: usize): usize {
  let depth = 0;
  do {
    const byte = byteAt(at);
    depth += i32((byte | SPACE) == OPEN_OBJECT) - i32((byte | SPACE) == CLOSE_OBJECT);
    at = byte == QUOTE ? skipString(at + 1) : at + 1;
  } while (depth > 0);
  return at;
}
