// An exact sum for each key, in machine words.
//
// A *lane* holds, for one power of ten, an i64 for each key, and a key's sum is the total over the lanes. A word that
// passes 2^62 carries into the lane seven places up. Most columns never need a second lane.
import { allocateZeroed } from './allocation';
import { itemAt } from './selection';

/** Exponents lie within this of zero, which is more than a product of two long numbers needs. */
const BIAS = 640;
export const LIMB: i64 = 10_000_000;
export const LIMB_DIGITS = 7;
export const CARRY_AT: i64 = i64(1) << 62;
const MAX_UNITS: i64 = (i64(1) << 53) - 1;

@unmanaged
export class Sums {
  laneCount: usize;
  /** Its `Lane`s, one after another. TypeScript reads them, and their count. */
  lanes: usize;
  keyCount: usize;
  capacity: usize;
}

@unmanaged
class Lane {
  exponent: i32;
  words: usize;
}

// For each exponent, the words of its lane, and whether the *run* of seven lanes that a long product needs is open from
// there. A query may have 100,000 sums, so they take turns with one index.
const LANES = memory.data(BIAS * 8, 4);
const RUNS = memory.data(BIAS * 2);
let indexed: usize = 0;

export function createSums(): usize {
  const sums = allocateZeroed(offsetof<Sums>());
  changetype<Sums>(sums).lanes = heap.alloc(0);
  return sums;
}

export function freeSums(sums: Sums): void {
  clearIndex();
  for (let index: usize = 0; index < sums.laneCount; index++) heap.free(laneAt(sums, index).words);
  heap.free(sums.lanes);
  heap.free(changetype<usize>(sums));
}

export function growSums(sums: Sums, keyCount: usize): void {
  sums.keyCount = keyCount;
  if (keyCount <= sums.capacity) return;
  clearIndex();
  const capacity = max(keyCount, sums.capacity << 1);
  for (let index: usize = 0; index < sums.laneCount; index++) {
    const lane = laneAt(sums, index);
    lane.words = heap.realloc(lane.words, capacity << 3);
    memory.fill(lane.words + (sums.capacity << 3), 0, (capacity - sums.capacity) << 3);
  }
  sums.capacity = capacity;
}

function laneAt(sums: Sums, index: usize): Lane {
  return changetype<Lane>(sums.lanes + index * offsetof<Lane>());
}

/** Must come before anything that finds a lane by its exponent. */
export function indexLanes(sums: Sums): void {
  if (indexed == changetype<usize>(sums)) return;
  clearIndex();
  for (let index: usize = 0; index < sums.laneCount; index++) {
    store<usize>(laneSlot(laneAt(sums, index).exponent), laneAt(sums, index).words);
  }
  indexed = changetype<usize>(sums);
}

function clearIndex(): void {
  if (indexed == 0) return;
  const sums = changetype<Sums>(indexed);
  for (let index: usize = 0; index < sums.laneCount; index++) {
    store<usize>(laneSlot(laneAt(sums, index).exponent), 0);
    store<bool>(runSlot(laneAt(sums, index).exponent), false);
  }
  indexed = 0;
}

// @inline
export function laneSlot(exponent: i32): usize {
  return LANES + usize((exponent + BIAS) << 2);
}

// @inline
export function runSlot(exponent: i32): usize {
  return RUNS + usize(exponent + BIAS);
}

export function laneOf(sums: Sums, exponent: i32): usize {
  const slot = laneSlot(exponent);
  if (load<usize>(slot) == 0) {
    const words = allocateZeroed(sums.capacity << 3);
    sums.lanes = heap.realloc(sums.lanes, (sums.laneCount + 1) * offsetof<Lane>());
    const lane = laneAt(sums, sums.laneCount++);
    lane.exponent = exponent;
    lane.words = words;
    store<usize>(slot, words);
  }
  return load<usize>(slot);
}

/** Adds `units * 10^exponent`, where `units` is within 2^62 of zero. */
// @inline
export function addTo(sums: Sums, id: usize, exponent: i32, units: i64): void {
  let lane = load<usize>(laneSlot(exponent));
  if (lane == 0) lane = laneOf(sums, exponent);
  const sum = load<i64>(lane + (id << 3)) + units;
  store<i64>(lane + (id << 3), sum);
  if (sum + CARRY_AT < 0) carry(sums, id, exponent);
}

export function carry(sums: Sums, id: usize, exponent: i32): void {
  const slot = laneOf(sums, exponent) + (id << 3);
  const sum = load<i64>(slot);
  store<i64>(slot, sum % LIMB);
  addTo(sums, id, exponent + LIMB_DIGITS, sum / LIMB);
}

/** Carries until each of these keys' words is a safe integer. */
export function narrowSums(sums: Sums, ids: usize, count: usize): void {
  indexLanes(sums);
  for (let hasCarried = true; hasCarried;) {
    hasCarried = false;
    for (let index: usize = 0; index < sums.laneCount; index++) {
      const exponent = laneAt(sums, index).exponent;
      const lane = laneOf(sums, exponent);
      for (let i: usize = 0; i < count; i++) {
        const id = itemAt(ids, i);
        if (u64(load<i64>(lane + (id << 3)) + MAX_UNITS) <= u64(2 * MAX_UNITS)) continue;
        carry(sums, id, exponent);
        hasCarried = true;
      }
    }
  }
}

/** Writes these keys' words of one lane as doubles. */
export function readLane(sums: Sums, exponent: i32, ids: usize, count: usize, out: usize): void {
  indexLanes(sums);
  const lane = laneOf(sums, exponent);
  for (let i: usize = 0; i < count; i++) store<f64>(out + (i << 3), f64(load<i64>(lane + (itemAt(ids, i) << 3))));
}
