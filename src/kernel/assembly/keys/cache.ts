// Remembers the ids of short keys in lines that hold the key itself, so that a look-up touches memory once. Lines come
// in pairs, and a key may be in either line of its pair.
import { spanAt } from '../memory/bytes';
import { fetch } from '../memory/fetching';
import { itemAt } from '../selection/selection';
import { fitsLine, hashOfLine, ID_SHIFT, lastWordOf, lineBytes, textOf } from './lines';

/** So many rows are looked up together: few enough that what one loop fetches is still at hand for the next. */
export const RUN: usize = 512;

const MOST_PAIRS: usize = 1 << 18;
const FEWEST_PAIRS: usize = 1 << 9;
/** A cache of so few keys stays in the processor's, and is so roomy that nearly all are first in their pair. */
const FEW_KEYS: usize = 2048;
const PAIRS_FOR_ONE_OF_FEW: usize = 16;
const PAIRS_FOR_ONE_OF_MANY: usize = 2;

const LINES = memory.data(i32(RUN) * 32, 64);
const PAIRS = memory.data(i32(RUN) << 2, 64);

@unmanaged
export class KeyCache {
  allocation: usize;
  pairs: usize;
  mask: usize;
  isWide: bool;
  hasFewKeys: bool;
}

// @inline
function pairsFor(keyCount: usize): usize {
  const each = keyCount <= FEW_KEYS ? PAIRS_FOR_ONE_OF_FEW : PAIRS_FOR_ONE_OF_MANY;
  return min(keyCount * each, MOST_PAIRS);
}

export function mustGrow(cache: KeyCache, keyCount: usize): bool {
  return cache.mask + 1 < pairsFor(keyCount);
}

/** Makes room for so many keys, as far as it may. The cache is emptied if it has to change. */
export function fitCache(cache: KeyCache, keyCount: usize, isWide: bool): void {
  cache.hasFewKeys = keyCount <= FEW_KEYS;
  const wanted = pairsFor(keyCount);
  let count = max(cache.mask + 1, FEWEST_PAIRS);
  while (count < wanted) count <<= 1;
  if (count == cache.mask + 1 && isWide == cache.isWide) return;
  if (cache.allocation != 0) heap.free(cache.allocation);
  const size = count * 2 * lineBytes(isWide);
  cache.allocation = heap.alloc(size + 64);
  cache.pairs = (cache.allocation + 63) & ~63;
  cache.mask = count - 1;
  cache.isWide = isWide;
  memory.fill(cache.pairs, 0, size);
}

/** Writes the ids that it knows of a run of rows, lists the other rows in `misses`, and returns how many. */
export function lookUp(cache: KeyCache, spans: usize, ids: usize, misses: usize): usize {
  const forNarrow = cache.hasFewKeys ? findAmongFewNarrow : findAmongManyNarrow;
  const forWide = cache.hasFewKeys ? findAmongFewWide : findAmongManyWide;
  const find = cache.isWide ? forWide : forNarrow;
  return find(cache, spans, ids, misses);
}

// Called directly, these four would be inlined into one function, in which V8 hoists no constants.

function findAmongFewNarrow(cache: KeyCache, spans: usize, ids: usize, misses: usize): usize {
  return findAmongFew(cache, spans, ids, misses, false);
}

function findAmongFewWide(cache: KeyCache, spans: usize, ids: usize, misses: usize): usize {
  return findAmongFew(cache, spans, ids, misses, true);
}

function findAmongManyNarrow(cache: KeyCache, spans: usize, ids: usize, misses: usize): usize {
  return findAmongMany(cache, spans, ids, misses, false);
}

function findAmongManyWide(cache: KeyCache, spans: usize, ids: usize, misses: usize): usize {
  return findAmongMany(cache, spans, ids, misses, true);
}

/** By the hash's highest bits, since no others depend on all the bytes of a key. */
// @inline
function pairOf(pairs: usize, shift: u64, hash: u64, isWide: bool): usize {
  return pairs + usize(hash >> shift) * 2 * lineBytes(isWide);
}

// @inline
function findAmongFew(cache: KeyCache, spans: usize, ids: usize, misses: usize, isWide: bool): usize {
  const pairs = cache.pairs;
  const shift = clz(u64(cache.mask));
  let missed: usize = 0;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const front = textOf(span, 0);
    const back = isWide ? textOf(span, 16) : front;
    const last = lastWordOf(span, back);
    const hash = hashOfLine(front, back, last, isWide);
    let line = pairOf(pairs, shift, hash, isWide);
    let differences = load<u64>(line) ^ hash;
    if (differences != 0) differences = load<u64>((line += lineBytes(isWide))) ^ hash;
    const rest = load<u64>(line + lineBytes(isWide) - 8) ^ last;
    differences |= rest << (64 - ID_SHIFT);
    if (isWide) differences |= load<u64>(line + 8) ^ i64x2.extract_lane(front, 1);
    if (isWide) differences |= load<u64>(line + 16) ^ i64x2.extract_lane(back, 0);
    store<u32>(ids + (row << 2), u32(rest >> ID_SHIFT));
    // With `&&`, V8 would work the condition out as a number first.
    if (differences == 0) {
      if (fitsLine(span, isWide)) continue;
    }
    store<usize>(misses + (missed++ << 2), row);
  } while (++row < RUN);
  return missed;
}

/** Fills `LINES` and `PAIRS` for at least one row. The line of a key that does not fit is like none in the cache. */
// @inline
function locate(cache: KeyCache, spans: usize, rows: usize, isWide: bool): void {
  const pairs = cache.pairs;
  const shift = clz(u64(cache.mask));
  const size = lineBytes(isWide);
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const front = textOf(span, 0);
    const back = isWide ? textOf(span, 16) : front;
    const last = lastWordOf(span, back);
    const hash = hashOfLine(front, back, last, isWide);
    const line = LINES + row * size;
    store<u64>(line, hash);
    if (isWide) v128.store(line + 8, i64x2.shuffle(front, back, 1, 2));
    store<u64>(line + size - 8, last);
    store<usize>(PAIRS + (row << 2), pairOf(pairs, shift, hash, isWide));
    if (!fitsLine(span, isWide)) store<i64>(line + size - 8, -1);
  } while (++row < rows);
}

/** It takes three short loops, the second of which only reads memory, so that many cache misses overlap. */
// @inline
function findAmongMany(cache: KeyCache, spans: usize, ids: usize, misses: usize, isWide: bool): usize {
  const size = lineBytes(isWide);
  locate(cache, spans, RUN, isWide);
  fetch(PAIRS, RUN);
  let missed: usize = 0;
  let row: usize = 0;
  do {
    const own = LINES + row * size;
    const hash = load<u64>(own);
    const pair = itemAt(PAIRS, row);
    const line = pair + usize(load<u64>(pair) != hash) * size;
    const rest = load<u64>(line + size - 8) ^ load<u64>(own + size - 8);
    let differences = (load<u64>(line) ^ hash) | (rest << (64 - ID_SHIFT));
    if (isWide)
      differences |= (load<u64>(line + 8) ^ load<u64>(own + 8)) | (load<u64>(line + 16) ^ load<u64>(own + 16));
    store<u32>(ids + (row << 2), u32(rest >> ID_SHIFT));
    if (differences != 0) store<usize>(misses + (missed++ << 2), row);
  } while (++row < RUN);
  return missed;
}

/** Puts each of up to a run of keys first in its pair, and returns how many were not too long for that. */
export function remember(cache: KeyCache, spans: usize, ids: usize, count: usize): usize {
  const isWide = cache.isWide;
  const size = lineBytes(isWide);
  locate(cache, spans, count, isWide);
  let remembered: usize = 0;
  for (let row: usize = 0, own = LINES; row < count; row++, own += size) {
    const id = u64(load<u32>(ids + (row << 2)));
    if (!fitsLine(spanAt(spans, row), isWide) || id >> (64 - ID_SHIFT) != 0) continue;
    store<u64>(own + size - 8, load<u64>(own + size - 8) | (id << ID_SHIFT));
    const pair = itemAt(PAIRS, row);
    for (let at: usize = 0; at < size; at += 16) {
      v128.store(pair + size + at, v128.load(pair + at));
      v128.store(pair + at, v128.load(own + at));
    }
    remembered++;
  }
  return remembered;
}
