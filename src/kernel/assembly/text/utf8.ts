// Code points in text that is known to be UTF-8.
import { byteAt } from '../memory/bytes';
import { firstBytes } from '../memory/vectors';

/** Nothing composes below U+0300, whose first byte this is. */
export const FIRST_COMPOSING: u32 = 0xcc;

/** Whether some byte of a text is at least `least`, which is beyond ASCII. */
// @inline
export function hasByteFrom(start: usize, length: usize, least: u32): bool {
  let highest = i8x16.splat(0);
  let done: usize = 0;
  for (; done + 16 < length; done += 16) highest = i8x16.max_u(highest, v128.load(start + done));
  highest = i8x16.max_u(highest, v128.and(v128.load(start + done), firstBytes(length - done)));
  return v128.any_true(i8x16.ge_u(highest, i8x16.splat(i8(least))));
}

// @inline
export function isAscii(start: usize, length: usize): bool {
  return !hasByteFrom(start, length, 0x80);
}

// @inline
export function isContinuation(byte: u32): bool {
  return (byte & 0xc0) == 0x80;
}

/** How many bytes the character with this first byte has. */
// @inline
export function widthOf(lead: u32): usize {
  return usize(1 + u32(lead >= 0xc0) + u32(lead >= 0xe0) + u32(lead >= 0xf0));
}

// @inline
export function codePointAt(at: usize): u32 {
  const lead = byteAt(at);
  if (lead < 0x80) return lead;
  const two = (lead << 6) | (byteAt(at + 1) & 0x3f);
  if (lead < 0xe0) return two & 0x7ff;
  const three = (two << 6) | (byteAt(at + 2) & 0x3f);
  return lead < 0xf0 ? three & 0xffff : ((three << 6) | (byteAt(at + 3) & 0x3f)) & 0x1fffff;
}

// @inline
export function countCodePoints(start: usize, length: usize): usize {
  let count = length;
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.and(v128.load(start + done), firstBytes(min<usize>(length - done, 16)));
    const continuations = i8x16.lt_s(bytes, i8x16.splat(-64));
    if (v128.any_true(continuations)) count -= usize(popcnt(i8x16.bitmask(continuations)));
  }
  return count;
}

/** Where the text goes on after so many characters, or its end. */
export function skipCodePoints(at: usize, end: usize, count: usize): usize {
  for (; at < end; at += 16) {
    let starts = i8x16.bitmask(i8x16.ge_s(v128.load(at), i8x16.splat(-64)));
    if (count >= usize(popcnt(starts))) {
      count -= usize(popcnt(starts));
      continue;
    }
    for (; count > 0; count--) starts &= starts - 1;
    return min(at + usize(ctz(starts)), end);
  }
  return end;
}

/** White space, as JavaScript's `trim` has it. */
// @inline
export function isSpace(point: u32): bool {
  if (point < 0xa0) return point == 0x20 || point - 9 <= 4;
  if (point - 0x2000 <= 0x5f) return point <= 0x200a || point - 0x2028 <= 1 || point == 0x202f || point == 0x205f;
  return point == 0xa0 || point == 0x1680 || point == 0x3000 || point == 0xfeff;
}

/** A bit for each of the next 16 bytes, up to `end`, that starts a character beyond ASCII. */
// @inline
export function leadsAt(at: usize, end: usize): i32 {
  const isLead = i8x16.ge_u(v128.load(at), i8x16.splat(i8(0xc0)));
  return i8x16.bitmask(v128.and(isLead, firstBytes(min<usize>(end - at, 16))));
}
