// Quick first looks for cells that are, start with or end with one of a few words.
import { byteAt, ONES, SPACE, spanLength, spanStart } from '../memory/bytes';

/** A filter has a bit for each hash of a word. */
// @shared
export const EDGE_FILTER_BYTES: u32 = 8192;
/** Most cells are ruled out by so many bytes at each end, which every word has. */
const TIP: usize = 3;

/** Lists the rows of 1 to `longest` bytes whose first has a 1 in `firstBytes`. Returns how many. */
export function findShort(spans: usize, rows: usize, longest: usize, firstBytes: usize, out: usize): u32 {
  let count: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    const length = spanLength(spans, row);
    store<u32>(out + (count << 2), row);
    count += u32(length != 0) & u32(length <= longest) & u32(byteAt(firstBytes + byteAt(spanStart(spans, row))) != 0);
  }
  return count;
}

/** Adds the last word of each span to a filter, and its two tips. */
export function markEdges(spans: usize, rows: usize, filter: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const end = spanStart(spans, row) + spanLength(spans, row);
    const length = lengthOfLastWord(spanStart(spans, row), end);
    mark(filter, hashOf(end - length, length));
    mark(filter, tipAt(end - length));
    mark(filter, tipAt(end - TIP));
  }
}

/** Lists the rows whose first or last word, within any punctuation, may be in the filter. Returns how many. */
export function findEdges(spans: usize, rows: usize, filter: usize, out: usize): u32 {
  let count: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    let start = spanStart(spans, row);
    let end = start + spanLength(spans, row);
    while (start < end && isPunctuation(byteAt(start))) start++;
    while (start < end && isPunctuation(byteAt(end - 1))) end--;
    if (start == end || !(isMarked(filter, tipAt(start)) | isMarked(filter, tipAt(end - TIP)))) continue;
    const last = lengthOfLastWord(start, end);
    if (isMarked(filter, firstWord(start, end)) | isMarked(filter, hashOf(end - last, last)))
      store<u32>(out + (count++ << 2), row);
  }
  return count;
}

// @inline
function firstWord(start: usize, end: usize): u32 {
  return hashOf(start, min<usize>(ctz(~lettersAt(start)), end - start));
}

// @inline
function lengthOfLastWord(start: usize, end: usize): usize {
  return min<usize>(clz(~(lettersAt(end - 16) << 16)), end - start);
}

/** A word is known by its length and its first seven bytes, with ASCII letters alike in either case. */
// @inline
function hashOf(start: usize, length: usize): u32 {
  const mask = (u64(1) << (u64(min<usize>(length, 7)) << 3)) - 1;
  const word = ((load<u64>(start) | (ONES * SPACE)) & mask) | (u64(length) << 56);
  return u32((word * 0x9e3779b97f4a7c15) >> 48);
}

/** It is hashed otherwise than the word of these bytes, such as `com`, would be. */
// @inline
function tipAt(start: usize): u32 {
  return (((load<u32>(start) | 0x202020) << 8) * 0x9e3779b1) >> 16;
}

function mark(filter: usize, bit: u32): void {
  store<u8>(filter + (bit >> 3), byteAt(filter + (bit >> 3)) | (1 << (bit & 7)));
}

// @inline
function isMarked(filter: usize, bit: u32): u32 {
  return (byteAt(filter + (bit >> 3)) >> (bit & 7)) & 1;
}

/** A bit for each of 16 bytes that is a letter, beyond ASCII, or one of the few marks among those. */
// @inline
function lettersAt(at: usize): u32 {
  return i8x16.bitmask(i8x16.gt_u(v128.load(at), i8x16.splat(0x40)));
}

/** Whether a byte is below the digits, or one of `:;<=>?`. */
// @inline
function isPunctuation(byte: u32): bool {
  return byte < 0x30 || byte - 0x3a < 6;
}
