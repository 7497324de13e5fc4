// Compares and searches texts by their bytes. In UTF-8 that is by code point, and no match starts inside a character.
import { byteAt, lengthOf, spanAt, spanLength, spanStart, startOf } from '../memory/bytes';
import { firstBytes, isZero, matches, sameBytes } from '../memory/vectors';
import { truthOf } from '../truths/truths';

// @shared
const enum TextTest {
  Equals,
  Contains,
  StartsWith,
  EndsWith,
}

/** Where the `length` bytes at `part` first occur from `at` to `end`, or else 0. There is at least one of them. */
// @inline
export function find(at: usize, end: usize, part: usize, length: usize): usize {
  const first = byteAt(part);
  const last = byteAt(part + length - 1);
  for (; at + length <= end; at += 16) {
    const likely = v128.and(matches(v128.load(at), first), matches(v128.load(at + length - 1), last));
    if (!v128.any_true(likely)) continue;
    for (let bits = i8x16.bitmask(likely); bits != 0; bits &= bits - 1) {
      const found = at + usize(ctz(bits));
      if (found + length > end) return 0;
      if (length <= 2 || sameBytes(found, part, length)) return found;
    }
  }
  return 0;
}

export function testTexts(test: TextTest, texts: usize, parts: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = startOf(spanAt(texts, row));
    const room = lengthOf(spanAt(texts, row));
    const part = startOf(spanAt(parts, row));
    const length = lengthOf(spanAt(parts, row));
    let holds: bool;
    if (test == TextTest.Contains) {
      holds = length == 0 || find(start, start + room, part, length) != 0;
    } else {
      // Written as a `min`, it would be a branch, and often a mispredicted one.
      const shared = room + ((length - room) & -usize(length < room));
      const fits = test == TextTest.Equals ? length == room : length <= room;
      holds = bool(u32(fits) & u32(sameBytes(test == TextTest.EndsWith ? start + room - shared : start, part, shared)));
    }
    store<u8>(out + row, truthOf(holds));
  }
}

/** `Equals` or `StartsWith`, for a part that is the same in all rows and fits a vector. */
export function testOpenings(test: TextTest, texts: usize, part: usize, rows: usize, out: usize): void {
  const length = spanLength(part, 0);
  const mask = firstBytes(length);
  const wanted = v128.load(spanStart(part, 0));
  // A shorter text wraps round to far more.
  const mostMore: usize = test == TextTest.Equals ? 0 : 0x7fffffff;
  let row: usize = 0;
  do {
    const span = spanAt(texts, row);
    const isSame = isZero(v128.and(v128.xor(v128.load(startOf(span)), wanted), mask));
    store<u8>(out + row, (u32(isSame) & u32(lengthOf(span) - length <= mostMore)) << 1);
  } while (++row < rows);
}

/** `truths` has three bytes: what to write when the left is less, equal and greater. */
export function compareTexts(left: usize, right: usize, rows: usize, truths: u32, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    store<u8>(out + row, truths >> ((orderOfTexts(left, row, right, row) + 1) << 3));
  }
}

/** -1, 0 or 1, as a row of `left` comes before, equals or comes after one of `right`. */
// @inline
export function orderOfTexts(left: usize, leftRow: usize, right: usize, rightRow: usize): i32 {
  const a = spanStart(left, leftRow);
  const b = spanStart(right, rightRow);
  const shared = min(spanLength(left, leftRow), spanLength(right, rightRow));
  let same: usize = 0;
  while (same + 8 <= shared && load<u64>(a + same) == load<u64>(b + same)) same += 8;
  same += usize(ctz(load<u64>(a + same) ^ load<u64>(b + same))) >> 3;
  const x = same < shared ? byteAt(a + same) : u32(spanLength(left, leftRow));
  const y = same < shared ? byteAt(b + same) : u32(spanLength(right, rightRow));
  return i32(x > y) - i32(x < y);
}
