// The form by which a key beyond plain bytes is matched. TypeScript is asked only about characters that depend on their
// neighbours.
import { byteAt, FIELD_BREAK, setSpan } from '../memory/bytes';
import { hasByte, sameBytes } from '../memory/vectors';
import { TextForm } from '../text/characters';
import { writeComposed } from '../text/compose';
import { isComposed, MOST_GROWTH, writeInCase } from '../text/forms';
import { canonicalKey } from './host';

/** A longer key is left to TypeScript. */
const LONGEST: usize = 1024;
const SPAN = memory.data(8, 8);
const COMPOSED = memory.data(i32(LONGEST * MOST_GROWTH) + 64, 16);
const FOLDED = memory.data(i32(LONGEST * MOST_GROWTH * MOST_GROWTH) + 64, 16);

/** The address of a span that lasts until the next call, or 0 if the key is its own form. */
export function canonicalOf(start: usize, length: usize, foldsCase: bool): usize {
  if (!foldsCase && isComposed(start, start + length)) return 0;
  if (length > LONGEST) return canonicalKey(start, length, foldsCase);
  let size = foldsCase ? foldFields(start, start + length) : -1;
  if (size < 0) {
    const end = writeComposed(start, start + length, COMPOSED);
    size = foldsCase ? foldFields(COMPOSED, end) : i32(end - COMPOSED);
  }
  if (size < 0) return canonicalKey(start, length, true);
  const form = foldsCase ? FOLDED : COMPOSED;
  if (usize(size) == length && sameBytes(form, start, length)) return 0;
  setSpan(SPAN, 0, form, size);
  return SPAN;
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
