// The escapes in JSON's strings.
import { BACKSLASH, byteAt, CR, HIGH_BITS, LF, ONES, QUOTE, TAB } from '../memory/bytes';

/** A backslash and a `u`. */
const UNIT_OPENING: u16 = 0x755c;
const FOUR_ONES: u32 = 0x01010101;
const FOUR_HIGH_BITS: u32 = 0x80808080;

/** What each byte stands for after a backslash, or 0. */
const ESCAPED = memory.data(256);
store<u8>(ESCAPED + QUOTE, QUOTE);
store<u8>(ESCAPED + BACKSLASH, BACKSLASH);
store<u8>(ESCAPED + 0x2f, 0x2f);
store<u8>(ESCAPED + 0x62, 0x08);
store<u8>(ESCAPED + 0x66, 0x0c);
store<u8>(ESCAPED + 0x6e, LF);
store<u8>(ESCAPED + 0x72, CR);
store<u8>(ESCAPED + 0x74, TAB);

/** It is 0 if no valid escape starts here. */
// @inline
export function escapeLength(at: usize): usize {
  const word = load<u64>(at);
  if (u16(word) == UNIT_OPENING) return notHex(u32(word >> 16)) == 0 ? 6 : 0;
  return u8(word) == BACKSLASH && byteAt(ESCAPED + u8(word >> 8)) != 0 ? 2 : 0;
}

/** The first byte that keeps one from being valid. */
export function faultInEscape(at: usize): usize {
  if (load<u16>(at) != UNIT_OPENING) return at + usize(byteAt(at) == BACKSLASH);
  return at + 2 + (usize(ctz(notHex(load<u32>(at + 2)))) >> 3);
}

/** The high bit of each of four bytes that is no hexadecimal digit, for as far as the first such. */
// @inline
function notHex(bytes: u32): u32 {
  const areHex = areWithin(bytes, 0x30, 0x39) | areWithin(bytes | (FOUR_ONES * 0x20), 0x61, 0x66);
  return (~areHex | bytes) & FOUR_HIGH_BITS;
}

// @inline
function areWithin(bytes: u32, least: u32, most: u32): u32 {
  return (bytes + FOUR_ONES * (0x80 - least)) & ~(bytes + FOUR_ONES * (0x7f - most));
}

/** Set when `unescape` meets half of a surrogate pair, which it writes as bytes that are not UTF-8. */
export let sawLoneSurrogate = false;

/** Writes a valid string's content without its escapes, which never makes it longer, and up to 8 bytes more. Returns its end. */
export function unescape(at: usize, end: usize, out: usize): usize {
  sawLoneSurrogate = false;
  while (at < end) {
    const word = load<u64>(at);
    if (u8(word) != BACKSLASH) {
      store<u64>(out, word);
      const backslashes = ((word ^ (ONES * BACKSLASH)) - ONES) & ~word & HIGH_BITS;
      const plain: usize = backslashes == 0 ? 8 : usize(ctz(backslashes)) >> 3;
      at += plain;
      out += plain;
    } else if (u16(word) != UNIT_OPENING) {
      store<u8>(out++, byteAt(ESCAPED + u8(word >> 8)));
      at += 2;
    } else {
      let point = unitOf(u32(word >> 16));
      at += 6;
      if (point >> 11 == 0x1b) {
        const next = at < end && load<u16>(at) == UNIT_OPENING ? unitOf(load<u32>(at + 2)) : 0;
        if (point >> 10 == 0x36 && next >> 10 == 0x37) {
          point = 0x10000 + ((point & 0x3ff) << 10) + (next & 0x3ff);
          at += 6;
        } else sawLoneSurrogate = true;
      }
      out = writeUtf8(point, out);
    }
  }
  return out - (at - end);
}

/** Of four hexadecimal digits. A letter has bit 6, and its low bits count from 1. */
// @inline
function unitOf(digits: u32): u32 {
  const values = (digits & (FOUR_ONES * 0x0f)) + 9 * ((digits >> 6) & FOUR_ONES);
  const pairs = ((values << 4) | (values >> 8)) & 0x00ff00ff;
  return ((pairs << 8) | (pairs >> 16)) & 0xffff;
}

// @inline
function writeUtf8(point: u32, out: usize): usize {
  if (point < 0x80) {
    store<u8>(out, point);
    return out + 1;
  }
  const last = 0x80 | (point & 0x3f);
  if (point < 0x800) {
    store<u16>(out, 0xc0 | (point >> 6) | (last << 8));
    return out + 2;
  }
  const lastTwo = 0x80 | ((point >> 6) & 0x3f) | (last << 8);
  if (point < 0x10000) {
    store<u32>(out, 0xe0 | (point >> 12) | (lastTwo << 8));
    return out + 3;
  }
  store<u32>(out, 0xf0 | (point >> 18) | ((0x80 | ((point >> 12) & 0x3f)) << 8) | (lastTwo << 16));
  return out + 4;
}
