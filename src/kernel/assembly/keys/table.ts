// Gives byte strings dense ids in order of arrival.
//
// A slot is a hash and the address of an entry; slots are probed linearly and at most half are used. Entries lie in
// chunks that never move. Another spelling of a known key gets an entry of its own that carries the known key's id,
// so that normalising happens once for each spelling.
import { allocateZeroed } from '../memory/allocation';
import { lengthOf, setSpan, spanAt, spanLength, spanStart, startOf } from '../memory/bytes';
import { hashOf } from './hash';
import { canonicalOf } from './canonical';
import { KeyCache } from './cache';
import { itemAt } from '../selection/selection';
import { copyOver, firstBytes, sameBytes } from '../memory/vectors';

// @shared
const enum Matching {
  Bytes,
  Canonical,
  IgnoreCase,
}

/** The key's bytes follow. */
@unmanaged
export class Entry {
  id: u32;
  length: usize;
}

export const ENTRY_HEAD = offsetof<Entry>();
/** A table starts small, since a query may have one for each of 100,000 columns. */
const FIRST_SLOTS: u32 = 16;
/** Between these sizes it grows fourfold, since placing keys again costs more than the room. */
const FOURFOLD_FROM: u32 = 1 << 12;
const FOURFOLD_TO: u32 = 1 << 16;
/** It gets a cache only when it has had enough rows to pay for one. */
const FIRST_UNCACHED_RUNS: u32 = 16;
const SMALLEST_CHUNK: usize = 256;
const LARGEST_CHUNK: usize = 1 << 22;

// @shared
@unmanaged
export class Table {
  /** The number of ids. */
  size: u32;
  matching: Matching;
  slots: usize;
  mask: u32;
  used: u32;
  /** The entry of each id, and how many ids there is room for. */
  entries: usize;
  idRoom: u32;
  /** The newest chunk. Each starts with the address of the one before. */
  chunk: usize;
  free: usize;
  chunkEnd: usize;
  entryBytes: usize;
  cache: KeyCache;
  /** How many more runs of rows go past the cache, since it did not help. */
  uncachedRuns: u32;
  /** Whether most keys of the last run were new. */
  isFilling: u32;
}

export function createTable(matching: Matching): Table {
  const table = changetype<Table>(allocateZeroed(offsetof<Table>()));
  table.matching = matching;
  table.slots = allocateSlots(FIRST_SLOTS);
  table.mask = FIRST_SLOTS - 1;
  table.cache = changetype<KeyCache>(allocateZeroed(offsetof<KeyCache>()));
  table.entries = heap.alloc(0);
  table.uncachedRuns = FIRST_UNCACHED_RUNS;
  return table;
}

export function freeTable(table: Table): void {
  for (let chunk = table.chunk; chunk != 0;) {
    const previous = load<usize>(chunk);
    heap.free(chunk);
    chunk = previous;
  }
  heap.free(table.slots);
  heap.free(table.entries);
  if (table.cache.allocation != 0) heap.free(table.cache.allocation);
  heap.free(changetype<usize>(table.cache));
  heap.free(changetype<usize>(table));
}

/** What the keys take, counting the slots at their average load. */
export function tableBytes(table: Table): f64 {
  return f64(table.entryBytes) + f64(table.used) * 24 + f64(table.size) * 6;
}

/** Writes the span of each id's key. */
export function tableKeys(table: Table, ids: usize, count: usize, out: usize): void {
  // Two short loops let more cache misses overlap than one.
  for (let i: usize = 0; i < count; i++) store<usize>(out + (i << 3), itemAt(table.entries, itemAt(ids, i)));
  for (let i: usize = 0; i < count; i++) {
    const entry = spanStart(out, i);
    setSpan(out, i, entry + ENTRY_HEAD, changetype<Entry>(entry).length);
  }
}

// @inline
function holds(entry: usize, start: usize, length: usize): bool {
  return changetype<Entry>(entry).length == length && sameBytes(entry + ENTRY_HEAD, start, length);
}

export function findOrAdd(table: Table, start: usize, length: usize, hash: u32, matching: Matching): u32 {
  const slots = table.slots;
  const mask = table.mask;
  let index = hash & mask;
  for (; ; index = (index + 1) & mask) {
    const slot = load<u64>(slots + (index << 3));
    const entry = usize(slot >> 32);
    if (entry == 0) break;
    if (u32(slot) == hash && holds(entry, start, length)) return changetype<Entry>(entry).id;
  }

  const mayDiffer = matching == Matching.IgnoreCase || (matching == Matching.Canonical && isBeyondAscii(start, length));
  const canonicalId = mayDiffer ? addCanonical(table, start, length) : -1;
  const id = canonicalId < 0 ? table.size : u32(canonicalId);
  const entry = addEntry(table, start, length, id);
  const slot = u64(hash) | (u64(entry) << 32);
  if (canonicalId < 0) {
    store<u64>(slots + (index << 3), slot);
    reserveIds(table, id + 1);
    store<usize>(table.entries + (id << 2), entry);
    table.size = id + 1;
  } else {
    // The canonical form may have taken the free slot.
    place(table.slots, table.mask, slot);
  }
  if (++table.used > mask >> 1) grow(table);
  return id;
}

function grow(table: Table): void {
  const mask = table.mask;
  if (table.used > mask >> 1) resize(table, (mask + 1) << (mask > FOURFOLD_FROM && mask < FOURFOLD_TO ? 2 : 1));
}

/** The id of the key's canonical form, or -1 if the key is that form itself. */
function addCanonical(table: Table, start: usize, length: usize): i32 {
  const span = canonicalOf(start, length, table.matching == Matching.IgnoreCase);
  if (span == 0) return -1;
  const form = spanStart(span, 0);
  return findOrAdd(table, form, spanLength(span, 0), hashOf(form, spanLength(span, 0)), Matching.Bytes);
}

/** Such keys are in NFC as they stand. */
export function areAscii(spans: usize, rows: usize): bool {
  for (let row: usize = 0; row < rows; row++) {
    const span = spanAt(spans, row);
    if (isBeyondAscii(startOf(span), lengthOf(span))) return false;
  }
  return true;
}

/** A field break, which is -1 as a signed byte, does not count. */
// @inline
function isBeyondAscii(start: usize, length: usize): bool {
  let lowest = i8x16.splat(0);
  let done: usize = 0;
  for (; done + 16 < length; done += 16) lowest = i8x16.min_s(lowest, v128.load(start + done));
  lowest = i8x16.min_s(lowest, v128.and(v128.load(start + done), firstBytes(length - done)));
  return v128.any_true(i8x16.lt_s(lowest, i8x16.splat(-1)));
}

// @inline
function addEntry(table: Table, start: usize, length: usize, id: u32): usize {
  const size = (ENTRY_HEAD + length + 3) & ~3;
  if (table.free + size > table.chunkEnd) addChunk(table, size);
  const entry = table.free;
  table.free = entry + size;
  table.entryBytes += size;
  store<u64>(entry, u64(id) | (u64(length) << 32));
  copyOver(entry + ENTRY_HEAD, start, length);
  return entry;
}

function addChunk(table: Table, needed: usize): void {
  const size = max(needed, min(table.entryBytes + SMALLEST_CHUNK, LARGEST_CHUNK)) + 4;
  const chunk = heap.alloc(size + 64);
  store<usize>(chunk, table.chunk);
  table.chunk = chunk;
  table.free = chunk + 4;
  table.chunkEnd = chunk + size;
}

// @inline
function place(slots: usize, mask: u32, slot: u64): void {
  let index = u32(slot) & mask;
  while (load<u64>(slots + (index << 3)) != 0) index = (index + 1) & mask;
  store<u64>(slots + (index << 3), slot);
}

/** Makes room at once for so many keys, which saves placing them again at each doubling. */
export function reserveKeys(table: Table, keyCount: u32): void {
  if (keyCount > table.mask >> 1) resize(table, 1 << (33 - clz(keyCount)));
}

// @inline
function reserveIds(table: Table, count: u32): void {
  if (count <= table.idRoom) return;
  table.idRoom = count << 1;
  table.entries = heap.realloc(table.entries, table.idRoom << 2);
}

function resize(table: Table, count: u32): void {
  const slots = allocateSlots(count);
  for (let index: u32 = 0; index <= table.mask; index++) {
    const slot = load<u64>(table.slots + (index << 3));
    if (slot != 0) place(slots, count - 1, slot);
  }
  heap.free(table.slots);
  table.slots = slots;
  table.mask = count - 1;
}

/** One more than is used, which stays empty, so that any slot's neighbour can be read. */
function allocateSlots(count: u32): usize {
  return allocateZeroed((count + 1) << 3);
}
