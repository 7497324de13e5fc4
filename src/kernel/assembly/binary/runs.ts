// Parquet's hybrid of runs, in which levels and dictionary codes are stored. A run repeats one value, or packs groups of eight.
import { byteAt } from '../memory/bytes';

/** Writes `count` values of `bits` bits, 32 at most, as words. It returns false if they do not all lie before `end`. */
export function decodeRuns(at: usize, end: usize, bits: u32, count: usize, out: usize): bool {
  const mask = (u64(1) << bits) - 1;
  while (count > 0) {
    let header: u64 = 0;
    let shift: u64 = 0;
    do {
      if (at >= end || shift > 28) return false;
      header |= u64(byteAt(at) & 0x7f) << shift;
      shift += 7;
    } while (byteAt(at++) >= 0x80);

    // The last run may have more values than are wanted, and need not store those.
    const isPacked = (header & 1) != 0;
    const length = usize(min<u64>(isPacked ? (header >> 1) << 3 : header >> 1, count));
    const size = (u64(isPacked ? length : 1) * bits + 7) >> 3;
    if (size > u64(end - at)) return false;
    if (isPacked) unpack(at, bits, mask, length, out);
    else repeat(u32(load<u64>(at) & mask), length, out);
    at += usize(size);
    out += length << 2;
    count -= length;
  }
  return true;
}

function unpack(at: usize, bits: u32, mask: u64, count: usize, out: usize): void {
  const end = out + (count << 2);
  let position: u64 = 0;
  // Four such values lie in one word, wherever in a byte they start.
  for (; bits <= 14 && out + 16 <= end; out += 16) {
    const word = load<u64>(at + usize(position >> 3)) >> (position & 7);
    const pairs = i64x2(word, word >> (2 * bits));
    const values = i32x4.shuffle(pairs, i64x2.shr_u(pairs, bits), 0, 4, 2, 6);
    v128.store(out, v128.and(values, i32x4.splat(u32(mask))));
    position += 4 * bits;
  }
  for (; out < end; out += 4) {
    store<u32>(out, u32((load<u64>(at + usize(position >> 3)) >> (position & 7)) & mask));
    position += bits;
  }
}

function repeat(value: u32, count: usize, out: usize): void {
  for (const end = out + (count << 2); out < end; out += 4) store<u32>(out, value);
}
