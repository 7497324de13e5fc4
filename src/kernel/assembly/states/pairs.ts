// Spells pairs of a key id and a value, so that a key table can tell which of them have come before.
import { setSpan } from '../memory/bytes';
import { itemAt } from '../selection/selection';

/** Writes each id in 8 bytes at most, six bits to a byte: such bytes are no letters, so no matching changes them. */
export function spellIds(ids: usize, count: usize, text: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const id = u64(itemAt(ids, i));
    const low = (id & 0x3f) | ((id & 0xfc0) << 2) | ((id & 0x3f000) << 4);
    const digits = low | ((id & 0xfc0000) << 6) | ((id & 0x3f000000) << 8);
    store<u64>(text + (i << 3), digits);
    setSpan(out, i, text + (i << 3), usize(71 - clz(digits)) >> 3);
  }
}

/** Writes each id and the whole number beside it as 8 bytes. */
export function spellPairs(ids: usize, values: usize, count: usize, text: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    store<u64>(text + (i << 3), u64(itemAt(ids, i)) | (u64(itemAt(values, i)) << 32));
    setSpan(out, i, text + (i << 3), 8);
  }
}
