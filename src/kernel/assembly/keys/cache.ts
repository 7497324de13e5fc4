// Remembers the ids of short keys in lines that hold the key itself, so that a look-up touches memory once.
//
// A line is 16 bytes: the key padded with zeros to 12, and a word of the id and one more than the length. Lines come
// in pairs, and a key may be in either line of its pair.
import { spanLength, spanStart } from '../memory/bytes';
import { itemAt } from '../selection/selection';
import { firstBytes } from '../memory/vectors';

const LONGEST: usize = 12;
const ID_SHIFT: u64 = 36;
const FEWEST_PAIRS: usize = 1 << 9;
const MOST_PAIRS: usize = 1 << 18;

@unmanaged
export class KeyCache {
  allocation: usize;
  pairs: usize;
  mask: usize;
}

/** Gives the cache two pairs for each key, as far as it may. It is emptied if it has to grow. */
export function fitCache(cache: KeyCache, keyCount: usize): void {
  let count = max(cache.mask + 1, FEWEST_PAIRS);
  while (count < keyCount << 1 && count < MOST_PAIRS) count <<= 2;
  count = min(count, MOST_PAIRS);
  if (count == cache.mask + 1) return;
  if (cache.allocation != 0) heap.free(cache.allocation);
  cache.allocation = heap.alloc((count << 5) + 32);
  cache.pairs = (cache.allocation + 31) & ~31;
  cache.mask = count - 1;
  memory.fill(cache.pairs, 0, count << 5);
}

/** A key as a line with an id of 0. That of a long key is like no line. */
// @inline
function lineOf(spans: usize, row: usize): v128 {
  const length = spanLength(spans, row);
  const kept = length ^ ((length ^ (LONGEST + 1)) & -usize(length > LONGEST));
  return i32x4.replace_lane(v128.and(v128.load(spanStart(spans, row)), firstBytes(kept)), 3, i32(kept + 1));
}

// @inline
function pairOf(pairs: usize, mask: usize, low: u64, high: u64): usize {
  const hash = (rotl(low * 0xd6e8feb86659fd93, 32) ^ high) * 0x9e3779b97f4a7c15;
  return pairs + ((usize(hash >> 44) & mask) << 5);
}

/** Writes each row's line to `lines`, and the address of its pair to `pairs`. There is at least one row. */
export function locate(cache: KeyCache, spans: usize, rows: usize, lines: usize, pairs: usize): void {
  const first = cache.pairs;
  const mask = cache.mask;
  let row: usize = 0;
  do {
    const line = lineOf(spans, row);
    v128.store(lines + (row << 4), line);
    store<usize>(pairs + (row << 2), pairOf(first, mask, i64x2.extract_lane(line, 0), i64x2.extract_lane(line, 1)));
  } while (++row < rows);
}

const FETCHED = memory.data(4, 4);

/** Reads each pair in a loop so short that many cache misses overlap. */
export function fetch(pairs: usize, rows: usize): void {
  let sum: u32 = 0;
  for (let row: usize = 0; row < rows; row++) sum += load<u32>(itemAt(pairs, row));
  store<u32>(FETCHED, sum);
}

/** Writes the ids that it knows, lists the other rows in `misses`, and returns how many those are. */
export function lookUp(lines: usize, pairs: usize, rows: usize, ids: usize, misses: usize): usize {
  let missed: usize = 0;
  let row: usize = 0;
  do {
    const low = load<u64>(lines + (row << 4));
    const high = load<u64>(lines + (row << 4), 8);
    const pair = itemAt(pairs, row);
    const isInSecond = ((load<u64>(pair) ^ low) | ((load<u64>(pair, 8) ^ high) << (64 - ID_SHIFT))) != 0;
    const line = pair + (usize(isInSecond) << 4);
    const rest = load<u64>(line, 8) ^ high;
    store<u32>(ids + (row << 2), u32(rest >> ID_SHIFT));
    store<usize>(misses + (missed << 2), row);
    missed += usize(((load<u64>(line) ^ low) | (rest << (64 - ID_SHIFT))) != 0);
  } while (++row < rows);
  return missed;
}

/** Puts a key first in its pair and returns 1, or returns 0 if it is long. */
// @inline
export function remember(line: usize, pair: usize, id: u32): usize {
  if (load<usize>(line, 12) > LONGEST + 1) return 0;
  v128.store(pair, v128.load(pair), 16);
  store<u64>(pair, load<u64>(line));
  store<u64>(pair, load<u64>(line, 8) | (u64(id) << ID_SHIFT), 8);
  return 1;
}
