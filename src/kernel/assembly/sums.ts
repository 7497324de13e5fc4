// An exact sum for each key, in machine words.
//
// A *lane* holds, for one power of ten, an i64 for each key, and a key's sum is the total over the lanes. A word that
// passes 2^62 carries into the lane seven places up. Most columns never need a second lane.
import { warm } from './accumulate';
import { isShort } from './arithmetic';
import { LIMB_BYTES } from './limbs';
import { itemAt } from './selection';

/** Exponents lie within this of zero, which is more than a product of two long numbers needs. */
const BIAS = 640;
const LIMB: i64 = 10_000_000;
const LIMB_DIGITS = 7;
const CARRY_AT: i64 = i64(1) << 62;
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
  const sums = heap.alloc(offsetof<Sums>());
  memory.fill(sums, 0, offsetof<Sums>());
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
function indexLanes(sums: Sums): void {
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
function laneSlot(exponent: i32): usize {
  return LANES + usize((exponent + BIAS) << 2);
}

// @inline
function runSlot(exponent: i32): usize {
  return RUNS + usize(exponent + BIAS);
}

function laneOf(sums: Sums, exponent: i32): usize {
  const slot = laneSlot(exponent);
  if (load<usize>(slot) == 0) {
    const words = heap.alloc(sums.capacity << 3);
    memory.fill(words, 0, sums.capacity << 3);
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
function addTo(sums: Sums, id: usize, exponent: i32, units: i64): void {
  let lane = load<usize>(laneSlot(exponent));
  if (lane == 0) lane = laneOf(sums, exponent);
  const sum = load<i64>(lane + (id << 3)) + units;
  store<i64>(lane + (id << 3), sum);
  if (sum + CARRY_AT < 0) carry(sums, id, exponent);
}

function carry(sums: Sums, id: usize, exponent: i32): void {
  const slot = laneOf(sums, exponent) + (id << 3);
  const sum = load<i64>(slot);
  store<i64>(slot, sum % LIMB);
  addTo(sums, id, exponent + LIMB_DIGITS, sum / LIMB);
}

/** The arguments of a sum: one or two columns in the layout of values/numbers.ts. Written by kernel/lanes.ts. */
@unmanaged
class Operand {
  units: usize;
  limbs: usize;
  exponent: i32;
  /** Whether most rows are long, so that trying them as short ones is a waste. */
  isMostlyLong: u32;
}

/** Adds the values of `count` rows, at least one. Huge ones are listed instead; it returns how many. */
export function sumValues(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  indexLanes(sums);
  if (values.isMostlyLong) return sumOthers(sums, ids, rows, count, list, values);
  const lane = laneOf(sums, values.exponent);
  const units = values.units;
  warm(lane, sums.keyCount, count);
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    const slot = lane + (itemAt(ids, row) << 3);
    const value = load<f64>(units + (row << 3));
    const sum = load<i64>(slot) + i64(value);
    if (isShort(value) & u32(sum + CARRY_AT >= 0)) store<i64>(slot, sum);
    else store<usize>(list + (listed++ << 2), row);
  } while (++i < count);
  return sumOthers(sums, ids, list, listed, list, values);
}

function sumOthers(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const id = itemAt(ids, row);
    const value = load<f64>(values.units + (row << 3));
    if (value == Infinity) {
      const limbs = values.limbs + row * LIMB_BYTES;
      const exponent = load<i32>(limbs, 16) * LIMB_DIGITS;
      addTo(sums, id, exponent, limbAt(limbs, 1) * LIMB + limbAt(limbs, 0));
      addTo(sums, id, exponent + 2 * LIMB_DIGITS, limbAt(limbs, 3) * LIMB + limbAt(limbs, 2));
    } else if (isShort(value)) {
      addTo(sums, id, values.exponent, i64(value));
    } else {
      store<usize>(list + (listed++ << 2), row);
    }
  }
  return listed;
}

/** As `sumValues`, for the products of two columns. */
export function sumProducts(
  sums: Sums,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  a: Operand,
  b: Operand,
): usize {
  indexLanes(sums);
  if (a.isMostlyLong | b.isMostlyLong) return sumOtherProducts(sums, ids, rows, count, list, a, b);
  const lane = laneOf(sums, a.exponent + b.exponent);
  const aUnits = a.units;
  const bUnits = b.units;
  warm(lane, sums.keyCount, count);
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    const slot = lane + (itemAt(ids, row) << 3);
    const x = load<f64>(aUnits + (row << 3));
    const y = load<f64>(bUnits + (row << 3));
    const sum = load<i64>(slot) + i64(x) * i64(y);
    if (u32(abs(x * y) < 4e18) & u32(sum + CARRY_AT >= 0)) store<i64>(slot, sum);
    else store<usize>(list + (listed++ << 2), row);
  } while (++i < count);
  return sumOtherProducts(sums, ids, list, listed, list, a, b);
}

const SPARE_LIMBS = memory.data(2 * i32(LIMB_BYTES), 4);

/** Long multiplication of four limbs by four. */
function sumOtherProducts(
  sums: Sums,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  a: Operand,
  b: Operand,
): usize {
  const isSquare = a.units == b.units && a.exponent == b.exponent;
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const x = limbsOf(a, row, SPARE_LIMBS);
    const y = isSquare ? x : limbsOf(b, row, SPARE_LIMBS + LIMB_BYTES);
    if (min(x, y) == 0) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const id = itemAt(ids, row);
    const exponent = exponentOf(a, x) + exponentOf(b, y);
    const x0 = limbAt(x, 0);
    const x1 = limbAt(x, 1);
    const x2 = limbAt(x, 2);
    const x3 = limbAt(x, 3);
    const y0 = limbAt(y, 0);
    const y1 = limbAt(y, 1);
    const y2 = limbAt(y, 2);
    const y3 = limbAt(y, 3);
    const lanes = laneSlot(exponent);
    if (!load<bool>(runSlot(exponent))) openRun(sums, exponent);
    let overflow = addInRun(lanes, 0, id, x0 * y0);
    overflow |= addInRun(lanes, 1, id, x0 * y1 + x1 * y0);
    overflow |= addInRun(lanes, 2, id, x0 * y2 + x1 * y1 + x2 * y0);
    overflow |= addInRun(lanes, 3, id, x0 * y3 + x1 * y2 + x2 * y1 + x3 * y0);
    overflow |= addInRun(lanes, 4, id, x1 * y3 + x2 * y2 + x3 * y1);
    overflow |= addInRun(lanes, 5, id, x2 * y3 + x3 * y2);
    overflow |= addInRun(lanes, 6, id, x3 * y3);
    if (overflow < 0) for (let step = 0; step < 7; step++) carry(sums, id, exponent + step * LIMB_DIGITS);
  }
  return listed;
}

function openRun(sums: Sums, exponent: i32): void {
  for (let step = 0; step < 7; step++) laneOf(sums, exponent + step * LIMB_DIGITS);
  store<bool>(runSlot(exponent), true);
}

/** Adds to an open lane. The result is negative if that now has to carry. */
// @inline
function addInRun(lanes: usize, step: usize, id: usize, units: i64): i64 {
  const slot = load<usize>(lanes + step * LIMB_DIGITS * 4) + (id << 3);
  const sum = load<i64>(slot) + units;
  store<i64>(slot, sum);
  return sum + CARRY_AT;
}

// @inline
function limbAt(limbs: usize, index: usize): i64 {
  return load<i32>(limbs + (index << 2));
}

/** The address of a row's limbs, or 0 if it is huge. A short number is cut into limbs at `spare`. */
// @inline
function limbsOf(operand: Operand, row: usize, spare: usize): usize {
  const value = load<f64>(operand.units + (row << 3));
  if (value == Infinity) return operand.limbs + row * LIMB_BYTES;
  if (!isShort(value)) return 0;
  const units = i64(value);
  store<i32>(spare, i32(units % LIMB));
  store<i32>(spare, i32((units / LIMB) % LIMB), 4);
  store<i32>(spare, i32(units / (LIMB * LIMB)), 8);
  return spare;
}

// @inline
function exponentOf(operand: Operand, limbs: usize): i32 {
  return limbs - SPARE_LIMBS <= LIMB_BYTES ? operand.exponent : load<i32>(limbs, 16) * LIMB_DIGITS;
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
