// The lines of a key cache. A line is 16 bytes, or 32 if it is wide. It is the key padded with zeros, and in the last
// four bytes the id and one more than the length; but the first word is replaced by a hash, from which it follows.
import { lengthOf, startOf } from '../memory/bytes';
import { KEEP } from '../memory/vectors';

export const ID_SHIFT: u64 = 37;
const LENGTH_SHIFT: u64 = 32;

// @inline
export function lineBytes(isWide: bool): usize {
  return isWide ? 32 : 16;
}

// @inline
export function fitsLine(span: u64, isWide: bool): bool {
  return lengthOf(span) <= lineBytes(isWide) - 4;
}

/** The 16 bytes of a key from `offset` on, with zeros past its end, if it fits a line. */
// @inline
export function textOf(span: u64, offset: usize): v128 {
  return v128.and(v128.load(startOf(span) + offset), v128.load(KEEP + 32 + offset - (lengthOf(span) & 31)));
}

/** The last word of a key's line, with an id of 0. `back` is the key's last vector. */
// @inline
export function lastWordOf(span: u64, back: v128): u64 {
  return i64x2.extract_lane(back, 1) + (u64(lengthOf(span) + 1) << LENGTH_SHIFT);
}

/** Keys that agree in their other words have equal hashes only if they are equal. */
// @inline
export function hashOfLine(front: v128, back: v128, last: u64, isWide: bool): u64 {
  let others = last * 0xd6e8feb86659fd93;
  if (isWide) {
    others ^= i64x2.extract_lane(front, 1) * 0xff51afd7ed558ccd;
    others ^= rotl(i64x2.extract_lane(back, 0) * 0xc4ceb9fe1a85ec53, 21);
  }
  return (i64x2.extract_lane(front, 0) ^ rotl(others, 32)) * 0x9e3779b97f4a7c15;
}
