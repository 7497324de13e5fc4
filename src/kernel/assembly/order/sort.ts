// Puts ranks in order, by a stable radix sort from the highest bits down.
//
// An item holds a row and eight bytes of its rank, so that sorting seldom leaves the list of items. A stretch whose
// eight bytes are all equal gets its next eight.
import { lengthOf, spanAt, spanLength, startOf } from '../memory/bytes';

@unmanaged
class Item {
  word: u64;
  row: usize;
}

/** Items that are equal in their first `depth` bytes, and wait to be sorted. */
@unmanaged
class Stretch {
  start: usize;
  end: usize;
  depth: usize;
}

const ITEM_BYTES: usize = 16;
/** For each row: its item, the room to which that is scattered, and its share of the waiting stretches. */
// @shared
export const SORT_ROOM: usize = 48;
const INSERTED_BYTES: usize = 24 * ITEM_BYTES;
const PLACES = memory.data(256 * 4, 4);

let ranks: usize = 0;
let spareOffset: usize = 0;
let waiting: usize = 0;
/** Items from here on need not be in order. */
let unwanted: usize = 0;

/** Writes the first `wanted` of the rows, at least one, in order. `room` has `SORT_ROOM` for each row. */
export function sortRanks(spans: usize, rows: usize, wanted: usize, room: usize, out: usize): void {
  ranks = spans;
  spareOffset = rows * ITEM_BYTES;
  unwanted = room + wanted * ITEM_BYTES;
  const bottom = room + 2 * spareOffset;
  waiting = bottom;
  for (let row: usize = 0; row < rows; row++) changetype<Item>(room + row * ITEM_BYTES).row = row;
  loadWords(room, room + spareOffset, 0);
  schedule(room, room + spareOffset, 0);
  while (waiting > bottom) {
    const next = changetype<Stretch>((waiting -= offsetof<Stretch>()));
    divide(next.start, next.end, next.depth);
  }
  for (let i: usize = 0; i < wanted; i++) store<usize>(out + (i << 2), changetype<Item>(room + i * ITEM_BYTES).row);
}

/** For each rank, how many of the ordered `bounds` are at or before it. */
export function findSlices(spans: usize, rows: usize, bounds: usize, boundCount: usize, out: usize): void {
  // The first word of each bound, between the least and the greatest that there is.
  const words = heap.alloc((boundCount + 2) << 3);
  store<u64>(words, 0);
  for (let i: usize = 0; i < boundCount; i++) store<u64>(words + (i << 3), wordAt(bounds, i, 0), 8);
  store<u64>(words + (boundCount << 3), u64.MAX_VALUE, 8);
  let slice: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const word = wordAt(spans, row, 0);
    // Rows often come nearly in order, and then most lie well inside the slice of the one before.
    const isInside = u32(word > load<u64>(words + (slice << 3))) & u32(word < load<u64>(words + (slice << 3), 8));
    slice &= -usize(isInside);
    for (let left: usize = isInside ? 0 : boundCount; left > 0;) {
      const half = left >> 1;
      const bound = load<u64>(words + ((slice + half) << 3), 8);
      const isAfter = usize(word == bound ? !comesBefore(spans, row, bounds, slice + half, 8) : word > bound);
      slice += (half + 1) & -isAfter;
      left = (left - isAfter) >> 1;
    }
    store<usize>(out + (row << 2), slice);
  }
  heap.free(words);
}

/** Eight bytes from `depth` on, with zeros after the rank's end. */
// @inline
function wordAt(spans: usize, row: usize, depth: usize): u64 {
  const span = spanAt(spans, row);
  const left = i32(lengthOf(span) - depth);
  if (left <= 0) return 0;
  return bswap<u64>(load<u64>(startOf(span) + depth)) & (u64.MAX_VALUE << u64(max(8 - left, 0) << 3));
}

function comesBefore(spans: usize, row: usize, others: usize, other: usize, depth: usize): bool {
  for (; depth < spanLength(spans, row); depth += 8) {
    const ours = wordAt(spans, row, depth);
    const theirs = wordAt(others, other, depth);
    if (ours != theirs) return ours < theirs;
  }
  return false;
}

function loadWords(start: usize, end: usize, depth: usize): void {
  for (let at = start; at < end; at += ITEM_BYTES) {
    changetype<Item>(at).word = wordAt(ranks, changetype<Item>(at).row, depth);
  }
}

// @inline
function schedule(start: usize, end: usize, depth: usize): void {
  if (end - start <= ITEM_BYTES || start >= unwanted) return;
  if (end - start <= INSERTED_BYTES) return insertionSort(start, end, depth);
  const stretch = changetype<Stretch>(waiting);
  stretch.start = start;
  stretch.end = end;
  stretch.depth = depth;
  waiting += offsetof<Stretch>();
}

/** Cuts a stretch by the highest eight bits in which its words differ. */
function divide(start: usize, end: usize, depth: usize): void {
  const first = changetype<Item>(start);
  let differences: u64 = 0;
  for (let at = start; at < end; at += ITEM_BYTES) differences |= changetype<Item>(at).word ^ first.word;
  if (differences == 0) {
    // If one of the ranks ends here they all do, since none is the start of another.
    if (spanLength(ranks, first.row) <= depth + 8) return;
    loadWords(start, end, depth + 8);
    return schedule(start, end, depth + 8);
  }

  const shift = u64(max(56 - i32(clz(differences)), 0));
  memory.fill(PLACES, 0, 256 * 4);
  for (let at = start; at < end; at += ITEM_BYTES) advance(placeOf(at, shift), ITEM_BYTES);
  for (let place = PLACES, next = start; place < PLACES + 256 * 4; place += 4) {
    const size = load<usize>(place);
    store<usize>(place, next);
    next += size;
  }
  for (let at = start; at < end; at += ITEM_BYTES) {
    v128.store(advance(placeOf(at, shift), ITEM_BYTES) + spareOffset, v128.load(at));
  }
  for (let at = start; at < end; at += ITEM_BYTES) v128.store(at, v128.load(at + spareOffset));
  for (let place = PLACES; start < end; place += 4) {
    schedule(start, load<usize>(place), depth);
    start = load<usize>(place);
  }
}

// @inline
function placeOf(item: usize, shift: u64): usize {
  return PLACES + ((usize(changetype<Item>(item).word >> shift) & 0xff) << 2);
}

/** Returns what was there before. */
// @inline
function advance(place: usize, size: usize): usize {
  const before = load<usize>(place);
  store<usize>(place, before + size);
  return before;
}

function insertionSort(start: usize, end: usize, depth: usize): void {
  for (let next = start + ITEM_BYTES; next < end; next += ITEM_BYTES) {
    const item = v128.load(next);
    const word = changetype<Item>(next).word;
    const row = changetype<Item>(next).row;
    let at = next;
    for (; at > start; at -= ITEM_BYTES) {
      const other = changetype<Item>(at - ITEM_BYTES);
      if (word == other.word ? !comesBefore(ranks, row, ranks, other.row, depth + 8) : word > other.word) break;
      v128.store(at, v128.load(at - ITEM_BYTES));
    }
    v128.store(at, item);
  }
}
