// Rounds a column of numbers to so many places, and takes their signs off.
import { isShort } from './arithmetic';
import {
  findLimbs,
  foundCount,
  foundLimbs,
  foundPlace,
  HUGE,
  Wide,
  leave,
  limbsAt,
  LONG,
  markLong,
  markMissing,
  NumberColumn,
  setUnits,
  unitsAt,
} from './column';
import { powerOfTen } from './digits';
import { copyLimbs, limbAt, placeOf } from './limbs';
import { nearestPower } from './pairs';

// @shared
const enum RoundingMode {
  HalfAway,
  Floor,
  Ceil,
  Trunc,
}

/** The result's scale is at least `places`, or at least that of `a` if none of its rows is long. */
export function roundNumbers(a: NumberColumn, places: i32, mode: RoundingMode, result: NumberColumn): void {
  const dropped = a.scale - places;
  const step = i64(powerOfTen(min(max(dropped, 0), 18)));
  const shortFactor = nearestPower(result.scale - min(places, a.scale));
  const longFactor = places <= result.scale ? nearestPower(result.scale - places) : NaN;
  for (let row: usize = 0; row < a.rows; row++) {
    const units = unitsAt(a, row);
    let rounded: f64 = NaN;
    if (isShort(units)) {
      const size = i64(abs(units));
      const kept = size / step;
      const rest = size - kept * step;
      rounded = signed(f64(kept), units < 0, rest != 0, 2 * rest >= step, mode) * shortFactor;
    } else if (findLimbs(a, row)) {
      rounded = roundLimbs(foundLimbs, i32(foundCount), -places - 7 * foundPlace, mode) * longFactor;
    }
    if (isShort(rounded)) setUnits(result, row, rounded);
    else if (units == LONG && -7 * placeOf(limbsAt(a, row)) <= places) keepLong(a, row, result);
    else if (isNaN(units)) markMissing(result, row);
    else leave(result, row);
  }
}

function keepLong(a: NumberColumn, row: usize, result: NumberColumn): void {
  copyLimbs(limbsAt(result, row), limbsAt(a, row));
  markLong(result, row);
}

/** A number without its lowest `dropped` digits, rounded. It is exact if it is short. */
function roundLimbs(limbs: usize, count: i32, dropped: i32, mode: RoundingMode): f64 {
  // The highest limb of a wide number is never zero, so it is among these.
  const sign: i64 = (limbAt(limbs, 0) | limbAt(limbs, 1) | limbAt(limbs, 2) | limbAt(limbs, count - 1)) < 0 ? -1 : 1;
  // The limb that has the highest dropped digit, or else -1.
  const cutLimb = dropped > 0 ? (dropped - 1) / 7 : -1;
  let kept: f64 = 0;
  for (let i = count - 1; i > cutLimb; i--) kept = kept * 1e7 + f64(limbAt(limbs, i) * sign);
  if (dropped <= 0) return kept * f64(sign) * nearestPower(min(-dropped, 22));

  const step = u32(powerOfTen(dropped - 7 * cutLimb));
  const limb = cutLimb < count ? u32(limbAt(limbs, cutLimb) * sign) : 0;
  const rest = limb % step;
  let below = i64(rest);
  for (let i = min(cutLimb, count) - 1; i >= 0; i--) below |= limbAt(limbs, i);
  kept = kept * f64(10_000_000 / step) + f64(limb / step);
  return signed(kept, sign < 0, below != 0, rest + rest >= step, mode);
}

// @inline
function signed(kept: f64, isNegative: bool, hasRest: bool, isHalf: bool, mode: RoundingMode): f64 {
  const away = isNegative ? RoundingMode.Floor : RoundingMode.Ceil;
  const size = kept + f64(mode == RoundingMode.HalfAway ? u32(isHalf) : u32(hasRest) & u32(mode == away));
  return isNegative ? 0 - size : size;
}

export function absoluteNumbers(a: NumberColumn, result: NumberColumn): void {
  for (let row: usize = 0; row < a.rows; row++) {
    const units = unitsAt(a, row);
    if (isShort(units)) setUnits(result, row, abs(units));
    else if (isNaN(units)) markMissing(result, row);
    else if (units == HUGE) takeSignOffWide(a, row, result);
    else {
      v128.store(limbsAt(result, row), i32x4.abs(v128.load(limbsAt(a, row))));
      store<i32>(limbsAt(result, row), placeOf(limbsAt(a, row)), 16);
      markLong(result, row);
    }
  }
}

/** The result's pool has room for all of them. */
function takeSignOffWide(a: NumberColumn, row: usize, result: NumberColumn): void {
  if (!findLimbs(a, row)) return leave(result, row);
  copyLimbs(limbsAt(result, row), limbsAt(a, row));
  changetype<Wide>(limbsAt(result, row)).address = result.pool;
  for (let limb: usize = 0; limb < foundCount; limb++, result.pool += 4)
    store<i32>(result.pool, i32(abs(limbAt(foundLimbs, limb))));
  setUnits(result, row, HUGE);
  result.widest = a.widest;
  result.long++;
}
