// A dense HyperLogLog sketch: for each value of a hash's first bits, the highest rank that the rest has had.
import { byteAt } from '../memory/bytes';
import { itemAt } from '../selection/selection';

// @shared
const INDEX_BITS: u32 = 14;
/** A coupon has 25 bits of hash and then 6 of rank. These of the 25 are not needed to pick a register. */
const SPARE_BITS: u32 = 25 - INDEX_BITS;

/**
 * Enters each coupon whose key has registers, lists the other rows, and returns how many. For such a key, `sketches` has
 * the complement of their address.
 */
export function raiseRegisters(sketches: usize, ids: usize, coupons: usize, count: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < count; row++) {
    const sketch = i32(itemAt(sketches, itemAt(ids, row)));
    if (sketch < 0) raise(usize(~sketch), u32(itemAt(coupons, row)));
    else store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

// @inline
function raise(registers: usize, coupon: u32): void {
  const register = registers + usize((coupon << 1) >> (32 - INDEX_BITS));
  const spare = (coupon >> 6) << (32 - SPARE_BITS);
  const rank = spare == 0 ? SPARE_BITS + (coupon & 63) : clz(spare) + 1;
  if (rank > byteAt(register)) store<u8>(register, rank);
}

export function mergeRegisters(registers: usize, others: usize): void {
  for (let at: usize = 0; at < 1 << INDEX_BITS; at += 16)
    v128.store(registers + at, i8x16.max_u(v128.load(registers + at), v128.load(others + at)));
}
