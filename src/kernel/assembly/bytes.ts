export const TAB: u32 = 0x09;
export const LF: u32 = 0x0a;
export const CR: u32 = 0x0d;
export const SPACE: u32 = 0x20;
export const QUOTE: u32 = 0x22;
export const PLUS: u32 = 0x2b;
export const COMMA: u32 = 0x2c;
export const MINUS: u32 = 0x2d;
export const POINT: u32 = 0x2e;
export const ZERO: u32 = 0x30;
export const COLON: u32 = 0x3a;
export const BACKSLASH: u32 = 0x5c;
/** Never occurs in UTF-8, so it can part the fields of a compound key. */
export const FIELD_BREAK: u32 = 0xff;

export const ONES: u64 = 0x0101010101010101;
export const HIGH_BITS: u64 = 0x8080808080808080;

export function memoryPages(): i32 {
  return memory.size();
}

export function allocate(size: usize): usize {
  return heap.alloc(size + 64);
}

export function reallocate(address: usize, size: usize): usize {
  return heap.realloc(address, size + 64);
}

export function fillDoubles(start: usize, count: usize, value: f64): void {
  for (let at = start; at < start + (count << 3); at += 8) store<f64>(at, value);
}

export function release(address: usize): void {
  heap.free(address);
}

/** Copies some bytes to an allocation of their own. */
export function keepText(from: usize, length: usize): usize {
  const to = heap.alloc(length + 16);
  copyOver(to, from, length);
  return to;
}

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

// @inline
export function isDigit(byte: u32): bool {
  return byte - ZERO < 10;
}

export function isByteOrderMark(at: usize): bool {
  return (load<u32>(at) & 0xffffff) == 0xbfbbef;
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

/** Copies in whole vectors, so it may write up to 16 bytes too many. */
// @inline
export function copyOver(to: usize, from: usize, length: usize): void {
  v128.store(to, v128.load(from));
  if (length <= 16) return;
  let done: usize = 16;
  do v128.store(to + done, v128.load(from + done));
  while ((done += 16) < length);
}

const KEEP = memory.data<u64>([u64.MAX_VALUE, u64.MAX_VALUE, 0, 0], 16);

/** A vector whose first `count` bytes, 16 at most, are all ones. */
// @inline
export function firstBytes(count: usize): v128 {
  return v128.load(KEEP + 16 - count);
}

// @inline
export function sameBytes(a: usize, b: usize, length: usize): bool {
  let done: usize = 0;
  for (; done + 16 < length; done += 16) {
    if (v128.any_true(v128.xor(v128.load(a + done), v128.load(b + done)))) return false;
  }
  const difference = v128.xor(v128.load(a + done), v128.load(b + done));
  return isZero(v128.and(difference, firstBytes(length - done)));
}

/** Whether the text that `countLines` last counted was all ASCII. */
export let wasAscii = false;

/** Counts LF, CRLF and lone CR alike. */
export function countLines(from: usize, to: usize): u32 {
  let lines: u32 = 0;
  let at = from;
  let bits = i8x16.splat(0);
  while (at + 16 <= to) {
    // A lane counts to 255 at most.
    const stop = min(to, at + 255 * 16);
    let counts = i8x16.splat(0);
    do {
      const bytes = v128.load(at);
      const loneReturns = v128.andnot(matches(bytes, CR), matches(v128.load(at + 1), LF));
      counts = i8x16.sub(counts, v128.or(matches(bytes, LF), loneReturns));
      bits = v128.or(bits, bytes);
    } while ((at += 16) + 16 <= stop);
    lines += sumOfBytes(counts);
  }
  wasAscii = i8x16.bitmask(v128.or(bits, v128.load(at))) == 0;
  for (; at < to; at++) lines += u32(endsLine(at));
  return lines;
}

/** Whether this is the last byte of a line end. */
// @inline
export function endsLine(at: usize): bool {
  return byteAt(at) == LF || (byteAt(at) == CR && byteAt(at + 1) != LF);
}

// @inline
export function matches(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(byte)));
}

// @inline
export function hasByte(start: usize, length: usize, byte: u32): bool {
  let done: usize = 0;
  for (; done + 16 < length; done += 16) {
    if (v128.any_true(matches(v128.load(start + done), byte))) return true;
  }
  return !isZero(v128.and(matches(v128.load(start + done), byte), firstBytes(length - done)));
}

export function lowerCase(byte: u32): u32 {
  return byte - 0x41 < 26 ? byte | SPACE : byte;
}

export function endOfLine(at: usize, end: usize): usize {
  while (at < end && !endsLine(at)) at++;
  return at;
}

// @inline
function isZero(bytes: v128): bool {
  return (i64x2.extract_lane(bytes, 0) | i64x2.extract_lane(bytes, 1)) == 0;
}

// @inline
export function sumOfBytes(bytes: v128): u32 {
  const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(bytes));
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}
