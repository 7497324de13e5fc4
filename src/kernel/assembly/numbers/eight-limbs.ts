// Sums and products of two numbers of four limbs, which are the commonest steps of long arithmetic. The result has eight
// limbs at most, in two vectors, so nothing loops over limbs.
import { HUGE, limbsAt, markLong, NumberColumn, setUnits, Wide } from './column';
import { lowerLimb, placeOf, remainderOf, upperLimb } from './limbs';
import { FARTHEST_PLACE } from './total';

const BASE = 10_000_000;

// Each of these two writes its result to a row. It writes nothing, and returns false, for one that may be whole, is far
// from 1, or has no room.

/** `x + sign * y`. Their places must be near each other too. */
// @inline
export function keepSum(x: usize, y: usize, sign: i32, result: NumberColumn, row: usize): bool {
  const place = least(placeOf(x), placeOf(y));
  const xShift = placeOf(x) - place;
  const yShift = placeOf(y) - place;
  if (xShift + yShift > 4) return false;
  const left = v128.load(x);
  const right = i32x4.mul(v128.load(y), i32x4.splat(sign));
  let low = i32x4.add(limbsFrom(left, -xShift), limbsFrom(right, -yShift));
  let high = i32x4.add(limbsFrom(left, 4 - xShift), limbsFrom(right, 4 - yShift));

  // Limbs of unlike signs are each less than a unit of the next, so the highest that is not zero gives the sign.
  const outline = outlineOf(low, high);
  const flips = i32x4.splat(i32(i64(outline << (clz(outline) & 56)) >> 63));
  low = flipped(low, flips);
  high = flipped(high, flips);
  const bases = i32x4.splat(BASE);
  do {
    const lowCarries = carriesOf(low);
    const highCarries = carriesOf(high);
    low = i32x4.add(
      i32x4.sub(low, i32x4.mul(lowCarries, bases)),
      i32x4.shuffle(i32x4.splat(0), lowCarries, 3, 4, 5, 6),
    );
    high = i32x4.add(
      i32x4.sub(high, i32x4.mul(highCarries, bases)),
      i32x4.shuffle(lowCarries, highCarries, 3, 4, 5, 6),
    );
  } while (v128.any_true(i32x4.ge_u(i32x4.max_u(low, high), bases)));
  return keepLimbs(flipped(low, flips), flipped(high, flips), place, result, row);
}

/** All of a number's limbs have one sign, so carrying never borrows. */
// @inline
export function keepProduct(x: usize, y: usize, result: NumberColumn, row: usize): bool {
  const x0 = lowerLimb(load<i64>(x));
  const x1 = upperLimb(load<i64>(x));
  const x2 = lowerLimb(load<i64>(x + 8));
  const x3 = upperLimb(load<i64>(x + 8));
  const y0 = lowerLimb(load<i64>(y));
  const y1 = upperLimb(load<i64>(y));
  const y2 = lowerLimb(load<i64>(y + 8));
  const y3 = upperLimb(load<i64>(y + 8));
  const z0 = x0 * y0;
  const z1 = z0 / BASE + x0 * y1 + x1 * y0;
  const z2 = z1 / BASE + x0 * y2 + x1 * y1 + x2 * y0;
  const z3 = z2 / BASE + x0 * y3 + x1 * y2 + x2 * y1 + x3 * y0;
  const z4 = z3 / BASE + x1 * y3 + x2 * y2 + x3 * y1;
  const z5 = z4 / BASE + x2 * y3 + x3 * y2;
  const z6 = z5 / BASE + x3 * y3;
  const low = i32x4(limbOf(z0), limbOf(z1), limbOf(z2), limbOf(z3));
  const high = i32x4(limbOf(z4), limbOf(z5), limbOf(z6), i32(z6 / BASE));
  return keepLimbs(low, high, placeOf(x) + placeOf(y), result, row);
}

/** Only as many low zeros are dropped as must be, so that a column's rows mostly share a place. */
// @inline
function keepLimbs(low: v128, high: v128, place: i32, result: NumberColumn, row: usize): bool {
  const outline = outlineOf(low, high);
  const end = 8 - (i32(clz(outline)) >> 3);
  const lowest = least(i32(ctz(outline)) >> 3, -least(4 - end, 0));
  if (u32(place + lowest + FARTHEST_PLACE) >= u32(FARTHEST_PLACE)) return false;
  const own = limbsAt(result, row);
  if (end - lowest <= 4) {
    store<i32>(own, place + lowest, 16);
    v128.store(own, v128.or(limbsFrom(low, lowest), limbsFrom(high, lowest - 4)));
    markLong(result, row);
    return true;
  }

  const out = result.pool;
  if (out + 32 > result.poolEnd) return false;
  v128.store(out, low);
  v128.store(out, high, 16);
  store<i32>(own, place + lowest, 16);
  changetype<Wide>(own).count = end - lowest;
  changetype<Wide>(own).address = out + (lowest << 2);
  result.pool = out + 32;
  result.widest = max(result.widest, usize(end - lowest));
  result.long++;
  setUnits(result, row, HUGE);
  return true;
}

/** A byte for each limb, with that limb's sign. */
// @inline
function outlineOf(low: v128, high: v128): u64 {
  const halves = i16x8.narrow_i32x4_s(low, high);
  return i64x2.extract_lane(i8x16.narrow_i16x8_s(halves, halves), 0);
}

/** The four limbs from `first` on, with zeros for those that the vector lacks. */
// @inline
function limbsFrom(limbs: v128, first: i32): v128 {
  const bytes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return i8x16.swizzle(limbs, i8x16.add(bytes, i8x16.splat(i8(first << 2))));
}

/** 1 for a limb that is too large, and -1 for one below zero. */
// @inline
function carriesOf(limbs: v128): v128 {
  return i32x4.sub(i32x4.shr_s(limbs, 31), i32x4.ge_s(limbs, i32x4.splat(BASE)));
}

/** Unlike `min`, it has no branch to mispredict. */
// @inline
function least(a: i32, b: i32): i32 {
  return b + ((a - b) & ((a - b) >> 31));
}

// @inline
function flipped(limbs: v128, flips: v128): v128 {
  return i32x4.sub(v128.xor(limbs, flips), flips);
}

// @inline
function limbOf(size: i64): i32 {
  return i32(remainderOf(size));
}
