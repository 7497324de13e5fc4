// Copies valid JSON without the white space between its tokens.
import { BACKSLASH, byteAt, isCapital, MINUS, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { runningParity } from '../memory/masks';
import { copyOver, firstBytes, matches } from '../memory/vectors';
import { isNotANumber, isWhitespace, NULL_WORD, skipNonFinite, skipString } from './text';

/** For each set of eight bits, the places of those that are 1. It is filled on first use. */
const KEPT_LANES = memory.data(256 * 8, 8);

/** A text may grow by a third. */
export function compactValues(spans: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = text;
    text = compact(spanStart(spans, row), spanStart(spans, row) + spanLength(spans, row), text);
    setSpan(out, row, start, text - start);
  }
}

/** Whether it has white space, or a letter that NaN or Infinity starts with, in a string or not. */
export function mayNeedCompacting(start: usize, length: usize): bool {
  let found = i8x16.splat(0);
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.load(start + done);
    const marks = v128.or(areBlank(bytes), mayStartNonFinite(bytes));
    found = v128.or(found, v128.and(marks, firstBytes(min(length - done, 16))));
  }
  return v128.any_true(found);
}

// @inline
function areBlank(bytes: v128): v128 {
  return i8x16.le_u(bytes, i8x16.splat(i8(SPACE)));
}

// @inline
function mayStartNonFinite(bytes: v128): v128 {
  return v128.or(matches(bytes, 0x4e), matches(bytes, 0x49));
}

/** What it writes is strict JSON: NaN becomes null, and an infinity a string. */
export function compact(start: usize, end: usize, out: usize): usize {
  if (load<u64>(KEPT_LANES + 255 * 8) == 0) listKeptLanes();
  const written = compactBlocks(start, end, out);
  return written != 0 ? written : compactTokens(start, end, out);
}

function listKeptLanes(): void {
  for (let kept: usize = 0; kept < 256; kept++) {
    let entry = KEPT_LANES + (kept << 3);
    for (let bits = kept; bits != 0; bits &= bits - 1) store<u8>(entry++, ctz(bits));
  }
}

/** Takes 16 bytes at a time. Returns 0 if it meets a quote after a backslash, or a capital that is in no string. */
function compactBlocks(at: usize, end: usize, out: usize): usize {
  let inStrings: u32 = 0;
  for (; at < end; at += 16) {
    const bytes = v128.load(at);
    const quotes = matches(bytes, QUOTE);
    const count = u32(min<usize>(end - at, 16));
    const own = u32(0xffff) >> (16 - count);
    inStrings = u32(runningParity(u64(i8x16.bitmask(quotes)))) ^ -((inStrings >> 15) & 1);
    const escaped = v128.and(quotes, matches(v128.load(at - 1), BACKSLASH));
    if (u32(v128.any_true(escaped)) | (i8x16.bitmask(mayStartNonFinite(bytes)) & ~inStrings & own)) return 0;
    const kept = (~i8x16.bitmask(areBlank(bytes)) | inStrings) & own;
    out = writeKept(at, kept & 0xff, out);
    out = writeKept(at + 8, kept >> 8, out);
  }
  return out;
}

/** Copies those of eight bytes that have a bit in `kept`. */
// @inline
function writeKept(at: usize, kept: u32, out: usize): usize {
  const lanes = v128.load64_zero(KEPT_LANES + (usize(kept) << 3));
  v128.store64_lane(out, i8x16.swizzle(v128.load64_zero(at), lanes), 0);
  return out + usize(popcnt(kept));
}

function compactTokens(at: usize, end: usize, out: usize): usize {
  while (at < end) {
    const word = at + usize(byteAt(at) == MINUS);
    const nonFiniteEnd = isCapital(byteAt(word)) ? skipNonFinite(word) : 0;
    if (nonFiniteEnd != 0) {
      out = writeNonFinite(at, nonFiniteEnd, out);
      at = nonFiniteEnd;
      continue;
    }
    const length = byteAt(at) == QUOTE ? skipString(at + 1) - at : 1;
    copyOver(out, at, length);
    out += isWhitespace(byteAt(at)) ? 0 : length;
    at += length;
  }
  return out;
}

function writeNonFinite(at: usize, end: usize, out: usize): usize {
  if (isNotANumber(end - 3)) {
    store<u32>(out, NULL_WORD);
    return out + 4;
  }
  store<u8>(out++, QUOTE);
  while (at < end) store<u8>(out++, byteAt(at++));
  store<u8>(out++, QUOTE);
  return out;
}
