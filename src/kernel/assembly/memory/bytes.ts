// Single bytes, and spans of them.

export const TAB: u32 = 0x09;
export const LF: u32 = 0x0a;
export const CR: u32 = 0x0d;
export const ESCAPE: u32 = 0x1b;
export const SPACE: u32 = 0x20;
export const QUOTE: u32 = 0x22;
export const PLUS: u32 = 0x2b;
export const COMMA: u32 = 0x2c;
export const MINUS: u32 = 0x2d;
export const POINT: u32 = 0x2e;
export const SLASH: u32 = 0x2f;
export const ZERO: u32 = 0x30;
export const COLON: u32 = 0x3a;
export const BACKSLASH: u32 = 0x5c;
/** Never occurs in UTF-8, so it can part the fields of a compound key. */
// @shared
export const FIELD_BREAK: u32 = 0xff;

export const ONES: u64 = 0x0101010101010101;
export const HIGH_BITS: u64 = 0x8080808080808080;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

// @inline
export function isDigit(byte: u32): bool {
  return byte - ZERO < 10;
}

// @inline
export function isLetter(byte: u32): bool {
  return (byte | SPACE) - 0x61 < 26;
}

// @inline
export function isCapital(byte: u32): bool {
  return byte - 0x41 < 26;
}

// @inline
export function isBlank(byte: u32): bool {
  return byte == SPACE || byte == TAB;
}

/** The length of the space, no-break space or narrow no-break space here, or 0. */
// @inline
export function spaceAt(at: usize): usize {
  if (byteAt(at) == SPACE) return 1;
  if (load<u16>(at) == 0xa0c2) return 2;
  return (load<u32>(at) & 0xffffff) == 0xaf80e2 ? 3 : 0;
}

export function isByteOrderMark(at: usize): bool {
  return (load<u32>(at) & 0xffffff) == 0xbfbbef;
}

/** A hot loop loads a span whole, since V8 may check the bounds of every load. */
// @inline
export function spanAt(spans: usize, row: usize): u64 {
  return load<u64>(spans + (row << 3));
}

// @inline
export function startOf(span: u64): usize {
  return usize(span);
}

// @inline
export function lengthOf(span: u64): usize {
  return usize(span >> 32);
}

// @inline
export function endOf(span: u64): usize {
  return usize(span + (span >> 32));
}

// @inline
export function spanStart(spans: usize, row: usize): usize {
  return load<u32>(spans + (row << 3));
}

// @inline
export function spanLength(spans: usize, row: usize): usize {
  return load<u32>(spans + (row << 3), 4);
}

// @inline
export function setSpan(spans: usize, row: usize, start: usize, length: usize): void {
  store<u64>(spans + (row << 3), u64(start) | (u64(length) << 32));
}

export function lowerCase(byte: u32): u32 {
  return byte - 0x41 < 26 ? byte | SPACE : byte;
}
