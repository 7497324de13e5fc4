// A fixed set of byte strings. It holds no address, so it can be kept anywhere and copied in when it is needed.
//
// A slot is the hash of a member, its length plus 1, and its offset among the members' bytes; slots are probed linearly.
import { hashOf } from '../keys/hash';
import { spanLength, spanStart } from '../memory/bytes';
import { sameBytes } from '../memory/vectors';
import { truthOf } from '../truths/truths';

// @shared
@unmanaged
class SetSlot {
  hash: u32;
  size: usize;
  offset: usize;
}

/** The slot that has these bytes, or else the empty one where they would go. */
// @inline
function slotFor(slots: usize, mask: u32, bytes: usize, start: usize, length: usize, hash: u32): SetSlot {
  let index = hash;
  let slot: SetSlot;
  do slot = changetype<SetSlot>(slots + (index++ & mask) * offsetof<SetSlot>());
  while (
    slot.size != 0 &&
    !(slot.hash == hash && slot.size == length + 1 && sameBytes(bytes + slot.offset, start, length))
  );
  return slot;
}

/** The members all lie after `bytes`. The slots are empty, and outnumber them. */
export function fillSet(slots: usize, mask: u32, bytes: usize, members: usize, count: usize): void {
  for (let member: usize = 0; member < count; member++) {
    const start = spanStart(members, member);
    const length = spanLength(members, member);
    const slot = slotFor(slots, mask, bytes, start, length, hashOf(start, length));
    slot.hash = hashOf(start, length);
    slot.size = length + 1;
    slot.offset = start - bytes;
  }
}

export function lookUpInSet(slots: usize, mask: u32, bytes: usize, spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const length = spanLength(spans, row);
    store<u8>(out + row, truthOf(slotFor(slots, mask, bytes, start, length, hashOf(start, length)).size != 0));
  }
}
