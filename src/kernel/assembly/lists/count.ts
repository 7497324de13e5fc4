// Counts the items of valid JSON arrays and objects by their commas, 64 bytes at a time.
import { CLOSE_OBJECT, OPEN_OBJECT, skipWhitespace } from '../json/text';
import { BACKSLASH, byteAt, COMMA, QUOTE, SPACE, spanLength, spanStart } from '../memory/bytes';
import { maskOf, runningParity } from '../memory/masks';
import { hasByte } from '../memory/vectors';
import { closes, nextItem, skipValue, valueAfter } from './walk';

export function countItems(cells: usize, rows: usize, counts: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(cells, row);
    let count: u32 = 0;
    if (hasByte(start, spanLength(cells, row), BACKSLASH)) count = countByWalking(start);
    else if (!closes(skipWhitespace(start + 1))) count = 1 + countOuterCommas(start);
    store<u32>(counts + (row << 2), count);
  }
}

/** With no escapes, quotes alone tell what is inside a string. */
// @inline
function countOuterCommas(at: usize): u32 {
  let count: u32 = 0;
  let depth = 0;
  let quoting: u64 = 0;
  do {
    const a = v128.load(at);
    const b = v128.load(at + 16);
    const c = v128.load(at + 32);
    const d = v128.load(at + 48);
    const quoted = runningParity(maskOf(a, b, c, d, QUOTE)) ^ quoting;
    let commas = maskOf(a, b, c, d, COMMA) & ~quoted;
    const openings = bracketsOf(a, b, c, d, OPEN_OBJECT);
    const closings = bracketsOf(a, b, c, d, CLOSE_OBJECT);
    for (let brackets = (openings | closings) & ~quoted; brackets != 0; brackets &= brackets - 1) {
      const bracket = brackets & -brackets;
      count += u32(popcnt(commas & (bracket - 1))) * u32(depth == 1);
      commas &= -bracket;
      depth += 2 * i32((openings & bracket) != 0) - 1;
      if (depth == 0) return count;
    }
    count += u32(popcnt(commas)) * u32(depth == 1);
    quoting = u64(i64(quoted) >> 63);
    at += 64;
  } while (depth > 0);
  return count;
}

/** The mask of a brace and its bracket, which differ only in the bit of a space. */
// @inline
function bracketsOf(a: v128, b: v128, c: v128, d: v128, brace: u32): u64 {
  const spaces = i8x16.splat(i8(SPACE));
  return maskOf(v128.or(a, spaces), v128.or(b, spaces), v128.or(c, spaces), v128.or(d, spaces), brace);
}

function countByWalking(start: usize): u32 {
  let count: u32 = 0;
  for (let at = skipWhitespace(start + 1); !closes(at); count++) {
    const end = skipValue(at);
    at = nextItem(byteAt(start) == OPEN_OBJECT ? skipValue(valueAfter(end)) : end);
  }
  return count;
}
