// The result of a step of long arithmetic, while it is worked out: `width` limbs of i64, of which the lowest is at
// `place`. Until they are carried they may have any size, and either all have one sign or each is less than a limb.
import { HUGE, limbsAt, markLong, NumberColumn, setUnits, Wide } from './column';
import { limbAt } from './limbs';

/** No result has more limbs than this. */
// @shared
export const MOST_LIMBS: usize = 40;
const BASE: i64 = 10_000_000;
/**
 * A long number stays within so many places of 1, and a wide one within twice that, so sums have denominations for them.
 * Every double is within it.
 */
// @shared
export const FARTHEST_PLACE = 50;

const TOTAL = memory.data((i32(MOST_LIMBS) + 4) * 8, 16);
export let width: usize = 0;
export let place = 0;

/** Returns false if it cannot have so many limbs. */
// @inline
export function clearTotal(limbs: usize, lowestPlace: i32): bool {
  if (limbs > MOST_LIMBS) return false;
  width = limbs;
  place = lowestPlace;
  for (let at = TOTAL; at <= TOTAL + (limbs << 3); at += 16) v128.store(at, i64x2.splat(0));
  return true;
}

// @inline
export function totalAt(index: usize): i64 {
  return load<i64>(TOTAL + (index << 3));
}

// @inline
export function setTotalAt(index: usize, limb: i64): void {
  store<i64>(TOTAL + (index << 3), limb);
}

/** Adds `count` limbs times `factor`, from limb `shift` on. */
// @inline
export function addToTotal(shift: usize, limbs: usize, count: usize, factor: i64): void {
  let i: usize = 0;
  do store<i64>(TOTAL + ((shift + i) << 3), totalAt(shift + i) + limbAt(limbs, i) * factor);
  while (++i < count);
}

/** Adds `count` limbs times four more, of which the lowest is at `shift`. Each limb of the total is written only once. */
// @inline
export function addFourTimes(shift: usize, limbs: usize, count: usize, factors: v128): void {
  const first = i64(i32x4.extract_lane(factors, 0));
  const second = i64(i32x4.extract_lane(factors, 1));
  const third = i64(i32x4.extract_lane(factors, 2));
  const fourth = i64(i32x4.extract_lane(factors, 3));
  // What the limbs so far have given to the next three of the total.
  let next: i64 = 0;
  let later: i64 = 0;
  let last: i64 = 0;
  const end = limbs + (count << 2);
  do {
    const limb = limbAt(limbs, 0);
    setTotalAt(shift, totalAt(shift) + next + limb * first);
    next = later + limb * second;
    later = last + limb * third;
    last = limb * fourth;
    shift++;
  } while ((limbs += 4) < end);
  setTotalAt(shift, totalAt(shift) + next);
  setTotalAt(shift + 1, totalAt(shift + 1) + later);
  setTotalAt(shift + 2, totalAt(shift + 2) + last);
}

/** Multiplies a carried total that is not negative by a factor below 9e11. Returns false if it has grown too wide. */
export function scaleTotal(factor: i64): bool {
  let carried: i64 = 0;
  let i: usize = 0;
  for (; (i < width || carried != 0) && i < MOST_LIMBS; i++) {
    const size = (i < width ? totalAt(i) * factor : 0) + carried;
    carried = size / BASE;
    store<i64>(TOTAL + (i << 3), size - carried * BASE);
  }
  width = i;
  return carried == 0;
}

/** Drops the leading zeros. The highest limb that is left gives the sign. */
// @inline
export function signOfTotal(): i32 {
  while (width > 0 && totalAt(width - 1) == 0) width--;
  return width == 0 ? 0 : totalAt(width - 1) < 0 ? -1 : 1;
}

/** Makes the total its size, with every limb below `BASE`, and returns its sign. */
// @inline
export function carryTotal(): i32 {
  const sign = signOfTotal();
  let carried: i64 = 0;
  for (let i: usize = 0; i < width; i++) {
    const size = totalAt(i) * sign + carried;
    // A borrow is 1 at most, so adding `BASE` makes the division round down.
    carried = (size + BASE) / BASE - 1;
    store<i64>(TOTAL + (i << 3), size - carried * BASE);
  }
  for (; carried != 0; carried /= BASE) store<i64>(TOTAL + (width++ << 3), carried % BASE);
  return sign;
}

/** Writes a carried total, with this sign, to a row. Returns false if there is no room for it. */
export function keepTotal(result: NumberColumn, row: usize, sign: i32): bool {
  if (signOfTotal() == 0) {
    setUnits(result, row, 0);
    return true;
  }
  let lowest: usize = 0;
  while (totalAt(lowest) == 0 && (width - lowest > 4 || place + i32(lowest) < 0)) lowest++;
  const count = width - lowest;
  const lowestPlace = place + i32(lowest);
  if (count <= 2 && lowestPlace == 0 && result.scale == 0) {
    setUnits(result, row, f64((totalAt(lowest) + (count == 2 ? totalAt(lowest + 1) * BASE : 0)) * sign));
    return true;
  }

  let out = limbsAt(result, row);
  store<i32>(out, lowestPlace, 16);
  if (count <= 4) {
    if (abs(lowestPlace) > FARTHEST_PLACE) return false;
    v128.store(out, i32x4.splat(0));
    markLong(result, row);
  } else {
    const isTooFar = max(-lowestPlace, lowestPlace + i32(count)) > 2 * FARTHEST_PLACE;
    if (isTooFar || result.pool + (count << 2) > result.poolEnd) return false;
    changetype<Wide>(out).count = count;
    changetype<Wide>(out).address = result.pool;
    out = result.pool;
    result.pool += count << 2;
    result.widest = max(result.widest, count);
    result.long++;
    setUnits(result, row, HUGE);
  }
  for (let i: usize = 0; i < count; i++) store<i32>(out + (i << 2), i32(totalAt(lowest + i)) * sign);
  return true;
}
