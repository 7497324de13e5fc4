import { byteAt, lengthOf, spanAt, spanLength, spanStart, startOf } from '../memory/bytes';
import { firstBytes } from '../memory/vectors';

export const GOLDEN: u64 = 0x9e3779b97f4a7c15;
const MIXER: u64 = 0xd6e8feb86659fd93;

/** The hash of key tables. It is never stored, so it may change from one release to the next. */
// @inline
export function hashOf(start: usize, length: usize): u32 {
  let hash = u64(length) * GOLDEN;
  let done: usize = 0;
  for (; done + 16 < length; done += 16) {
    hash = mix(hash, load<u64>(start + done), load<u64>(start + done, 8));
  }
  const tail = v128.and(v128.load(start + done), firstBytes(length - done));
  hash = mix(hash, i64x2.extract_lane(tail, 0), i64x2.extract_lane(tail, 1));
  return u32((hash * GOLDEN) >> 32);
}

// @inline
function mix(hash: u64, first: u64, second: u64): u64 {
  hash = (hash ^ first) * MIXER;
  hash = (hash ^ (hash >> 32) ^ second) * MIXER;
  return hash ^ (hash >> 32);
}

export function hashSpans(spans: usize, rows: usize, out: usize): void {
  if (rows == 0) return;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    store<u32>(out + (row << 2), hashOf(startOf(span), lengthOf(span)));
  } while (++row < rows);
}

/** Writes `bits` bits of each hash: those that follow the first `skipped`. */
export function cutHashes(hashes: usize, rows: usize, skipped: u32, bits: u32, out: usize): void {
  for (let at: usize = 0; at < rows << 2; at += 16)
    v128.store(out + at, i32x4.shr_u(i32x4.shl(v128.load(hashes + at), skipped), 32 - bits));
}

/** Copies to `out` the hashes that have none of the bits of `mask`, and returns how many. */
export function sampleHashes(hashes: usize, rows: usize, mask: u32, out: usize): usize {
  let kept: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const hash = load<u32>(hashes + (row << 2));
    if ((hash & mask) == 0) store<u32>(out + (kept++ << 2), hash);
  }
  return kept;
}

/** Makes each hash that of a pair, of which `others` has the second. */
export function pairHashes(hashes: usize, others: usize, rows: usize): void {
  for (let at: usize = 0; at < rows << 2; at += 4)
    store<u32>(hashes + at, load<u32>(hashes + at) + load<u32>(others + at) * u32(GOLDEN));
}

/**
 * The HyperLogLog coupon of each span: 25 bits of its hash, and 6 for the rank of the rest. Saved states hold these,
 * so the hash must never change: it is 64-bit FNV-1a followed by the finaliser of MurmurHash3.
 */
export function sketchSpans(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    let hash: u64 = 0xcbf29ce484222325;
    for (let at = start; at < end; at++) hash = (hash ^ byteAt(at)) * 0x100000001b3;
    hash = (hash ^ (hash >> 33)) * 0xff51afd7ed558ccd;
    hash = (hash ^ (hash >> 33)) * 0xc4ceb9fe1a85ec53;
    hash ^= hash >> 33;
    const rank = u32(clz((hash << 25) | (1 << 24))) + 1;
    store<u32>(out + (row << 2), (u32(hash >> 39) << 6) | rank);
  }
}
