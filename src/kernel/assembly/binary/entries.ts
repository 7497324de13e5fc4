// Finds the bytes of each entry of a page. An entry is a value only if its level of definition is the highest.
import { setSpan } from '../memory/bytes';
import { strideSpans } from '../spans/spans';

/** Values that lie in a row. */
// @shared
@unmanaged
class StoredValues {
  count: usize;
  /** With a width, the address of the first. Otherwise that of a span for each. */
  start: usize;
  width: usize;
}

/** Lists values that each have their length before them. It returns false if they do not all lie before `end`. */
export function listPrefixed(at: usize, end: usize, count: usize, spans: usize): bool {
  for (let index: usize = 0; index < count; index++) {
    const length = usize(load<u32>(at));
    if ((at += 4) > end || length > end - at) return false;
    setSpan(spans, index, at, length);
    at += length;
  }
  return true;
}

export function countLevel(levels: usize, entries: usize, level: u32): usize {
  let count: usize = 0;
  for (let at = levels; at < levels + (entries << 2); at += 4) count += usize(load<u32>(at) == level);
  return count;
}

/** Where the entries from `start` on come to the row after so many, or else end. */
export function passRows(repetitions: usize, start: usize, entries: usize, rows: usize): usize {
  for (let entry = start; entry < entries; entry++) {
    rows -= usize(load<u32>(repetitions + (entry << 2)) == 0);
    if (i32(rows) < 0) return entry;
  }
  return entries;
}

/** Writes each entry's row, of which one starts wherever no list repeats, and returns how many rows there are. */
export function numberRows(repetitions: usize, entries: usize, out: usize): usize {
  let rows: usize = 0;
  for (let at: usize = 0; at < entries << 2; at += 4) {
    rows += usize(load<u32>(repetitions + at) == 0);
    store<usize>(out + at, rows - 1);
  }
  return rows;
}

/**
 * Writes a span for each entry, from the value `next` on, which is looked up in `codes` if there are any. One that is no
 * value is empty, at `noValue`. It returns the next value after them, or -1 if one does not exist.
 */
export function spreadEntries(
  values: StoredValues,
  codes: usize,
  next: usize,
  definitions: usize,
  highest: u32,
  entries: usize,
  noValue: usize,
  out: usize,
): i32 {
  const count = values.count;
  const start = values.start;
  const width = values.width;
  if ((definitions | codes) == 0 && width != 0 && next + entries <= count) {
    strideSpans(start + next * width, width, width, entries, out);
    return i32(next + entries);
  }
  for (let entry: usize = 0; entry < entries; entry++) {
    if (definitions != 0 && load<u32>(definitions + (entry << 2)) != highest) {
      setSpan(out, entry, noValue, 0);
      continue;
    }
    const index = codes == 0 ? next : usize(load<u32>(codes + (next << 2)));
    next++;
    if (index >= count) return -1;
    if (width != 0) setSpan(out, entry, start + index * width, width);
    else store<u64>(out + (entry << 3), load<u64>(start + (index << 3)));
  }
  return i32(next);
}

/** As `spreadEntries`, but it writes the codes into a dictionary of `size` values, and `size` for an entry that is none. */
export function spreadCodes(
  size: u32,
  codes: usize,
  next: usize,
  definitions: usize,
  highest: u32,
  entries: usize,
  out: usize,
): i32 {
  const first = codes + (next << 2);
  let from = first;
  if (definitions == 0) {
    memory.copy(out, from, entries << 2);
    from += entries << 2;
  } else {
    for (let at: usize = 0; at < entries << 2; at += 4) {
      const isValue = load<u32>(definitions + at) == highest;
      store<u32>(out + at, select<u32>(load<u32>(from), size, isValue));
      from += usize(isValue) << 2;
    }
  }
  return areBelow(first, from, size) ? i32((from - codes) >> 2) : -1;
}

function areBelow(at: usize, end: usize, bound: u32): bool {
  let beyond = i32x4.splat(0);
  for (; at + 16 <= end; at += 16) beyond = v128.or(beyond, i32x4.ge_u(v128.load(at), i32x4.splat(bound)));
  for (; at < end; at += 4) if (load<u32>(at) >= bound) return false;
  return !v128.any_true(beyond);
}
