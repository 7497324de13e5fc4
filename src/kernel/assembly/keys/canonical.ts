// The form by which a key beyond plain bytes is matched. TypeScript is asked only about characters that depend on their
// neighbours.
import { byteAt, FIELD_BREAK, setSpan } from '../memory/bytes';
import { hasByte, sameBytes } from '../memory/vectors';
import { TextForm } from '../text/characters';
import { isComposed, MOST_GROWTH, writeInCase } from '../text/forms';
import { canonicalKey } from './host';

/** A longer key is left to TypeScript. */
const LONGEST_FOLDED: usize = 1024;
const FOLDED_SPAN = memory.data(8, 8);
const FOLDED = memory.data(i32(LONGEST_FOLDED * MOST_GROWTH) + 64, 16);

/** The address of a span that lasts until the next call, or 0 if the key is its own form. */
export function canonicalOf(start: usize, length: usize, foldsCase: bool): usize {
  if (!foldsCase) return isComposed(start, start + length) ? 0 : canonicalKey(start, length, false);
  const size = length <= LONGEST_FOLDED ? foldFields(start, start + length) : -1;
  if (size < 0) return canonicalKey(start, length, true);
  if (usize(size) == length && sameBytes(FOLDED, start, length)) return 0;
  setSpan(FOLDED_SPAN, 0, FOLDED, size);
  return FOLDED_SPAN;
}

/** Fills `FOLDED`, and returns how many bytes that took, or -1 if it cannot. */
function foldFields(at: usize, end: usize): i32 {
  let out = FOLDED;
  do {
    let length = end - at;
    if (hasByte(at, length, FIELD_BREAK)) for (length = 0; byteAt(at + length) != FIELD_BREAK;) length++;
    const written = writeInCase(TextForm.Folded, at, length, out);
    if (written == 0 && length != 0) return -1;
    store<u8>(out + written, FIELD_BREAK);
    out += written + 1;
    at += length + 1;
  } while (at <= end);
  return i32(out - 1 - FOLDED);
}
