// The names that a query wants from open-ended records, each with a value that is not 0.
import { GOLDEN, hashOf } from '../keys/hash';
import { sameBytes } from '../memory/vectors';

/** Its slots follow it. It is made with a `mask` and then cleared, and is never more than half full. */
// @shared
@unmanaged
export class NameTable {
  /** One less than the number of slots, which is a power of two. */
  mask: usize;
  /** The `markOf` of every name. Most unwanted names need no search. */
  marks: u32;
}

// @shared
@unmanaged
class NameSlot {
  name: usize;
  length: usize;
  value: usize;
}

export function addName(table: NameTable, name: usize, length: usize, value: usize): void {
  const slot = slotOf(table, name, length);
  slot.name = name;
  slot.length = length;
  slot.value = value;
  table.marks |= markOf(name, length);
}

export function clearNames(table: NameTable): void {
  table.marks = 0;
  memory.fill(changetype<usize>(table) + offsetof<NameTable>(), 0, (table.mask + 1) * offsetof<NameSlot>());
}

/** The name's value, or 0. */
// @inline
export function lookUp(table: NameTable, name: usize, length: usize): usize {
  return (markOf(name, length) & ~table.marks) == 0 ? slotOf(table, name, length).value : 0;
}

/** Two bits of 32, chosen by the length and the last eight bytes, since numbered names differ only at their ends. */
// @inline
function markOf(name: usize, length: usize): u32 {
  const ending = length < 8 ? load<u64>(name) & ((u64(1) << (u64(length) << 3)) - 1) : load<u64>(name + length - 8);
  const hash = u32(((ending + u64(length)) * GOLDEN) >> 54);
  return (1 << hash) | (1 << (hash >> 5));
}

/** The slot that has the name, or else the free one where it belongs. */
function slotOf(table: NameTable, name: usize, length: usize): NameSlot {
  const slots = changetype<usize>(table) + offsetof<NameTable>();
  let index = usize(hashOf(name, length));
  while (true) {
    const slot = changetype<NameSlot>(slots + (index++ & table.mask) * offsetof<NameSlot>());
    if (slot.value == 0 || (slot.length == length && sameBytes(slot.name, name, length))) return slot;
  }
}
