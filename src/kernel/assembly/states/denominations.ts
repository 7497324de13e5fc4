// An exact sum for each key, in machine words.
//
// A *denomination* holds, for one power of ten, an i64 for each key, and a key's sum is the total over the denominations. A word that
// passes 2^62 carries into the denomination seven places up. Most columns never need a second denomination.
import { MAX_UNITS } from '../numbers/arithmetic';
import { allocateZeroed } from '../memory/allocation';
import { itemAt } from '../selection/selection';

/** Exponents lie within this of zero, which is more than the fourth power of a long number needs. */
const BIAS = 1600;
// @shared
export const LIMB: i64 = 10_000_000;
// @shared
export const LIMB_DIGITS = 7;
export const CARRY_AT: i64 = i64(1) << 62;

// @shared
@unmanaged
export class Sums {
  denominationCount: usize;
  /** Its `Denomination`s, one after another. */
  denominations: usize;
  keyCount: usize;
  capacity: usize;
}

@unmanaged
class Denomination {
  exponent: i32;
  words: usize;
}

// For each exponent, the words of its denomination, and the length of the run (see runs.ts) that is open from there.
// A query may have 100,000 sums, so they take turns with one index.
const DENOMINATIONS = memory.data(BIAS * 8, 4);
const RUNS = memory.data(BIAS * 2);
let indexed: usize = 0;

export function createSums(): usize {
  const sums = allocateZeroed(offsetof<Sums>());
  changetype<Sums>(sums).denominations = heap.alloc(0);
  return sums;
}

export function freeSums(sums: Sums): void {
  clearIndex();
  for (let index: usize = 0; index < sums.denominationCount; index++) heap.free(denominationAt(sums, index).words);
  heap.free(sums.denominations);
  heap.free(changetype<usize>(sums));
}

export function growSums(sums: Sums, keyCount: usize): void {
  sums.keyCount = keyCount;
  if (keyCount <= sums.capacity) return;
  clearIndex();
  const capacity = max(keyCount, sums.capacity << 1);
  for (let index: usize = 0; index < sums.denominationCount; index++) {
    const denomination = denominationAt(sums, index);
    denomination.words = heap.realloc(denomination.words, capacity << 3);
    memory.fill(denomination.words + (sums.capacity << 3), 0, (capacity - sums.capacity) << 3);
  }
  sums.capacity = capacity;
}

function denominationAt(sums: Sums, index: usize): Denomination {
  return changetype<Denomination>(sums.denominations + index * offsetof<Denomination>());
}

/** Must come before anything that finds a denomination by its exponent. */
export function indexDenominations(sums: Sums): void {
  if (indexed == changetype<usize>(sums)) return;
  clearIndex();
  for (let index: usize = 0; index < sums.denominationCount; index++) {
    store<usize>(denominationSlot(denominationAt(sums, index).exponent), denominationAt(sums, index).words);
  }
  indexed = changetype<usize>(sums);
}

function clearIndex(): void {
  if (indexed == 0) return;
  const sums = changetype<Sums>(indexed);
  for (let index: usize = 0; index < sums.denominationCount; index++) {
    store<usize>(denominationSlot(denominationAt(sums, index).exponent), 0);
    store<u8>(runSlot(denominationAt(sums, index).exponent), 0);
  }
  indexed = 0;
}

// @inline
export function denominationSlot(exponent: i32): usize {
  return DENOMINATIONS + usize((exponent + BIAS) << 2);
}

// @inline
export function runSlot(exponent: i32): usize {
  return RUNS + usize(exponent + BIAS);
}

export function denominationOf(sums: Sums, exponent: i32): usize {
  const slot = denominationSlot(exponent);
  if (load<usize>(slot) == 0) {
    const words = allocateZeroed(sums.capacity << 3);
    sums.denominations = heap.realloc(sums.denominations, (sums.denominationCount + 1) * offsetof<Denomination>());
    const denomination = denominationAt(sums, sums.denominationCount++);
    denomination.exponent = exponent;
    denomination.words = words;
    store<usize>(slot, words);
  }
  return load<usize>(slot);
}

/** Adds `units * 10^exponent`, where `units` is within 2^62 of zero. */
// @inline
export function addTo(sums: Sums, id: usize, exponent: i32, units: i64): void {
  let denomination = load<usize>(denominationSlot(exponent));
  if (denomination == 0) denomination = denominationOf(sums, exponent);
  const sum = load<i64>(denomination + (id << 3)) + units;
  store<i64>(denomination + (id << 3), sum);
  if (sum + CARRY_AT < 0) carry(sums, id, exponent);
}

export function carry(sums: Sums, id: usize, exponent: i32): void {
  const slot = denominationOf(sums, exponent) + (id << 3);
  const sum = load<i64>(slot);
  store<i64>(slot, sum % LIMB);
  addTo(sums, id, exponent + LIMB_DIGITS, sum / LIMB);
}

/** The least exponent above this one that has a denomination, or infinity. */
export function exponentAbove(sums: Sums, exponent: f64): f64 {
  let least: f64 = Infinity;
  for (let index: usize = 0; index < sums.denominationCount; index++) {
    const own = f64(denominationAt(sums, index).exponent);
    if (own > exponent) least = min(least, own);
  }
  return least;
}

/** Writes these keys' words of one denomination as doubles. One that is no safe integer is carried first. */
export function readDenomination(sums: Sums, exponent: i32, ids: usize, count: usize, out: usize): void {
  indexDenominations(sums);
  const denomination = denominationOf(sums, exponent);
  let largest: f64 = 0;
  for (let i: usize = 0; i < count; i++) {
    const units = f64(load<i64>(denomination + (itemAt(ids, i) << 3)));
    store<f64>(out + (i << 3), units);
    largest = max(largest, abs(units));
  }
  if (largest <= MAX_UNITS) return;
  for (let i: usize = 0; i < count; i++) {
    if (abs(load<f64>(out + (i << 3))) <= MAX_UNITS) continue;
    carry(sums, itemAt(ids, i), exponent);
    store<f64>(out + (i << 3), f64(load<i64>(denomination + (itemAt(ids, i) << 3))));
  }
}
