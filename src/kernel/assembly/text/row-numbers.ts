// A sheet's XML has a row's number in the row and in each of its cells. Rows are printed before that number is known.
import { byteAt, ZERO } from '../memory/bytes';
import { matches } from '../memory/vectors';

/** Bytes that XML cannot hold. The first stands for the number of a new row, and the second for that number again. */
// @shared
export const NEXT_ROW: u32 = 1;
// @shared
export const SAME_ROW: u32 = 2;

/** Copies text with numbers in place of those bytes, counting on from `row`, which has under 8 digits. Returns its end. */
export function fillRowNumbers(at: usize, length: usize, row: u32, out: usize): usize {
  const end = at + length;
  let digits: u64 = 0;
  let width: usize = 0;
  while (at < end) {
    const bytes = v128.load(at);
    v128.store(out, bytes);
    const marks = i8x16.bitmask(v128.or(matches(bytes, NEXT_ROW), matches(bytes, SAME_ROW)));
    const plain = min<usize>(ctz(marks | 0x10000), end - at);
    at += plain;
    out += plain;
    if (plain == 16 || at == end) continue;
    if (byteAt(at++) == NEXT_ROW) {
      digits = digitsOf(++row);
      width = usize((71 - clz(digits)) >> 3);
    }
    store<u64>(out, digits);
    out += width;
  }
  return out;
}

/** As they lie in memory. */
function digitsOf(value: u32): u64 {
  let digits: u64 = 0;
  for (; value > 0; value /= 10) digits = (digits << 8) | (ZERO + (value % 10));
  return digits;
}
