// Steps through JSON that is known to be valid.
import { CLOSE_OBJECT, OPEN_OBJECT, skipString, skipWhitespace } from '../json/text';
import { byteAt, COMMA, QUOTE, SPACE } from '../memory/bytes';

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
  do at++;
  while (u32(byteAt(at) != COMMA) & u32(!closes(at)) & u32(byteAt(at) > SPACE));
  return at;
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
