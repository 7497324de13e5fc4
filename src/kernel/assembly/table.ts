// Gives byte strings dense ids in order of arrival.
//
// A slot is a hash and the address of an entry; slots are probed linearly and at most half are used. Entries lie in
// chunks that never move. Another spelling of a known key gets an entry of its own that carries the known key's id,
// so that normalising happens once for each spelling.
import { byteAt, copyOver, firstBytes, keepText, lowerCase, sameBytes, setSpan, spanLength, spanStart } from './bytes';
import { hashOf, hashSpans } from './hash';
import { canonicalKey } from './host';

/** In the order of `MATCHINGS` in kernel/key-table.ts. */
const enum Matching {
  Bytes,
  Canonical,
  IgnoreCase,
}

/** The key's bytes follow. */
@unmanaged
class Entry {
  id: u32;
  length: usize;
}

const ENTRY_HEAD = offsetof<Entry>();
const FIRST_SLOTS: u32 = 2048;
const LARGEST_CHUNK: usize = 1 << 22;

@unmanaged
class Table {
  /** The number of ids. TypeScript reads it. */
  size: u32;
  matching: Matching;
  slots: usize;
  mask: u32;
  used: u32;
  /** The entry of each id. It has room for as many ids as may use slots. */
  entries: usize;
  /** The newest chunk. Each starts with the address of the one before. */
  chunk: usize;
  free: usize;
  chunkEnd: usize;
  entryBytes: usize;
}

export function createTable(matching: Matching): Table {
  const table = changetype<Table>(allocateZeroed(offsetof<Table>()));
  table.matching = matching;
  table.slots = allocateSlots(FIRST_SLOTS);
  table.mask = FIRST_SLOTS - 1;
  table.entries = heap.alloc(FIRST_SLOTS << 1);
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
  heap.free(changetype<usize>(table));
}

/** What the keys take, counting the slots at their average load. */
export function tableBytes(table: Table): f64 {
  return f64(table.entryBytes) + f64(table.used) * 30;
}

/** Writes the span of each id's key. */
export function tableKeys(table: Table, ids: usize, count: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const entry = load<usize>(table.entries + (load<usize>(ids + (i << 2)) << 2));
    setSpan(out, i, entry + ENTRY_HEAD, changetype<Entry>(entry).length);
  }
}

/** So many rows are looked up together: few enough that what one pass fetches is still in the cache for the next. */
const RUN: usize = 512;
const HASHES = memory.data(i32(RUN) << 2, 16);
const GUESSES = memory.data(i32(RUN) << 2, 16);
const MISSES = memory.data(i32(RUN) << 2, 16);
/** An entry that equals no key. */
const NO_ENTRY = memory.data<i32>([0, -1, 0, 0, 0, 0]);

/**
 * Writes the id of each span to `ids`, and the row in which each new id first came to `firstRows`.
 * The work is done in short loops with few branches, so that the cache misses of many rows overlap.
 */
export function intern(table: Table, spans: usize, rows: usize, ids: usize, firstRows: usize): void {
  const known = table.size;
  for (let first: usize = 0; first < rows; first += RUN) {
    const count = min(RUN, rows - first);
    hashSpans(spans + (first << 3), count, HASHES);
    guessEntries(table, count);
    fetchIds(count, ids + (first << 2));
    const missed = listMisses(spans + (first << 3), count);

    for (let miss: usize = 0; miss < missed; miss++) {
      const index = load<usize>(MISSES + (miss << 2));
      const row = first + index;
      const size = table.size;
      const hash = load<u32>(HASHES + (index << 2));
      const id = findOrAdd(table, spanStart(spans, row), spanLength(spans, row), hash, table.matching);
      store<u32>(ids + (row << 2), id);
      if (id == size) store<u32>(firstRows + ((id - known) << 2), row);
    }
  }
}

/** For each hash, the entry in its first or second slot that has that hash. */
function guessEntries(table: Table, count: usize): void {
  const slots = table.slots;
  const mask = table.mask;

  let at: usize = 0;
  do {
    const hash = load<u32>(HASHES + at);
    const slot = slots + ((hash & mask) << 3);
    const home = load<u64>(slot);
    const chosen = home ^ ((home ^ load<u64>(slot, 8)) & -u64(u32(home) != hash));
    const entry = u32(chosen >> 32) & -u32(u32(chosen) == hash);
    store<u32>(GUESSES + at, entry | (u32(NO_ENTRY) & -u32(entry == 0)));
    at += 4;
  } while (at < count << 2);
}

function fetchIds(count: usize, ids: usize): void {
  for (let at: usize = 0; at < count << 2; at += 4) store<u32>(ids + at, load<Entry>(GUESSES + at).id);
}

/** Lists the rows whose guess is not their key, and returns how many. */
function listMisses(spans: usize, count: usize): usize {
  let missed: usize = 0;

  let row: usize = 0;
  do {
    const entry = load<usize>(GUESSES + (row << 2));
    const length = spanLength(spans, row);
    const entryLength = changetype<Entry>(entry).length;
    const isSame = sameBytes(
      entry + ENTRY_HEAD,
      spanStart(spans, row),
      select<usize>(length, 0, entryLength == length),
    );
    store<usize>(MISSES + (missed << 2), row);
    missed += usize(!isSame) | usize(entryLength != length);
  } while (++row < count);
  return missed;
}

// @inline
function holds(entry: usize, start: usize, length: usize): bool {
  return changetype<Entry>(entry).length == length && sameBytes(entry + ENTRY_HEAD, start, length);
}

function findOrAdd(table: Table, start: usize, length: usize, hash: u32, matching: Matching): u32 {
  for (let index = hash & table.mask; ; index = (index + 1) & table.mask) {
    const slot = load<u64>(table.slots + (index << 3));
    const entry = usize(slot >> 32);
    if (entry == 0) break;
    if (u32(slot) == hash && holds(entry, start, length)) return changetype<Entry>(entry).id;
  }

  const canonicalId = matching == Matching.Bytes ? -1 : addCanonical(table, start, length);
  const id = canonicalId < 0 ? table.size : u32(canonicalId);

  if (table.used > table.mask >> 1) doubleSlots(table);
  const entry = addEntry(table, start, length, id);
  place(table.slots, table.mask, u64(hash) | (u64(entry) << 32));
  table.used++;
  if (canonicalId < 0) store<usize>(table.entries + (table.size++ << 2), entry);
  return id;
}

/** The id of the key's canonical form, or -1 if the key is that form itself. */
function addCanonical(table: Table, start: usize, length: usize): i32 {
  const foldsCase = table.matching == Matching.IgnoreCase;
  if (isBeyondAscii(start, length)) {
    const span = canonicalKey(start, length, foldsCase);
    return span == 0 ? -1 : addAsItIs(table, spanStart(span, 0), spanLength(span, 0));
  }
  if (!foldsCase) return -1;
  const folded = keepText(start, length);
  for (let at = folded; at < folded + length; at++) store<u8>(at, lowerCase(byteAt(at)));
  const id = sameBytes(folded, start, length) ? -1 : addAsItIs(table, folded, length);
  heap.free(folded);
  return id;
}

function addAsItIs(table: Table, start: usize, length: usize): i32 {
  return findOrAdd(table, start, length, hashOf(start, length), Matching.Bytes);
}

/** A field break, which is -1 as a signed byte, does not count. */
// @inline
function isBeyondAscii(start: usize, length: usize): bool {
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.and(v128.load(start + done), firstBytes(min<usize>(length - done, 16)));
    if (v128.any_true(i8x16.lt_s(bytes, i8x16.splat(-1)))) return true;
  }
  return false;
}

// @inline
function addEntry(table: Table, start: usize, length: usize, id: u32): usize {
  const size = (ENTRY_HEAD + length + 3) & ~3;
  if (table.free + size > table.chunkEnd) addChunk(table, size);
  const entry = table.free;
  table.free += size;
  table.entryBytes += size;
  changetype<Entry>(entry).id = id;
  changetype<Entry>(entry).length = length;
  copyOver(entry + ENTRY_HEAD, start, length);
  return entry;
}

function addChunk(table: Table, needed: usize): void {
  const size = max(needed, min(table.entryBytes + 4096, LARGEST_CHUNK)) + 4;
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

function doubleSlots(table: Table): void {
  const count = (table.mask + 1) << 1;
  const slots = allocateSlots(count);
  for (let index: u32 = 0; index <= table.mask; index++) {
    const slot = load<u64>(table.slots + (index << 3));
    if (slot != 0) place(slots, count - 1, slot);
  }
  heap.free(table.slots);
  table.slots = slots;
  table.mask = count - 1;
  table.entries = heap.realloc(table.entries, count << 1);
}

/** One more than is used, which stays empty, so that any slot's neighbour can be read. */
function allocateSlots(count: u32): usize {
  return allocateZeroed((count + 1) << 3);
}

function allocateZeroed(size: usize): usize {
  const address = heap.alloc(size);
  memory.fill(address, 0, size);
  return address;
}
