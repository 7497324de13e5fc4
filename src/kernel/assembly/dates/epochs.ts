// Times that are written as a count from the start of 1970.
import { limbsAt, LONG, NumberColumn, unitsAt } from '../numbers/column';
import { limbAt, placeOf } from '../numbers/limbs';
import { nearestPower } from '../numbers/pairs';
import { LIMB_DIGITS } from '../states/denominations';

const NANO_PLACES = 9;
const LIMBS = 4;

// The time that is being worked out.
let seconds: f64 = 0;
let nanos: f64 = 0;

/**
 * Cuts counts of `10^-places` seconds into seconds and nanoseconds. It lists the rows that it cannot cut, and those that
 * are not from `earliest` up to `tooLate`, and returns how many.
 */
export function cutEpochs(
  counts: NumberColumn,
  places: i32,
  earliest: f64,
  tooLate: f64,
  clocksOut: usize,
  nanosOut: usize,
  list: usize,
): usize {
  const scale = counts.scale + places;
  let listed: usize = 0;
  for (let row: usize = 0; row < counts.rows; row++) {
    const units = unitsAt(counts, row);
    if (abs(units) != LONG && scale <= NANO_PLACES) cutShort(units, scale);
    else if (units == LONG && isPlain(limbsAt(counts, row))) cutLong(limbsAt(counts, row), places);
    else seconds = isNaN(units) ? NaN : Infinity;
    store<f64>(clocksOut + (row << 3), seconds);
    store<i32>(nanosOut + (row << 2), i32(nanos));
    if (u32(seconds < earliest) | u32(seconds >= tooLate)) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

// @inline
function cutShort(units: f64, scale: i32): void {
  seconds = floor(units / nearestPower(scale));
  nanos = (units - seconds * nearestPower(scale)) * nearestPower(NANO_PLACES - scale);
}

/** Whether a long number is not below zero, and not far from 1. */
// @inline
function isPlain(limbs: usize): bool {
  return i32x4.bitmask(v128.load(limbs)) == 0 && abs(placeOf(limbs)) <= LIMBS;
}

/** Digits below a nanosecond are dropped. */
// @inline
function cutLong(limbs: usize, places: i32): void {
  let exponent = LIMB_DIGITS * placeOf(limbs) - places;
  seconds = nanos = 0;
  for (let index: usize = 0; index < usize(LIMBS); index++, exponent += LIMB_DIGITS) {
    const limb = f64(limbAt(limbs, index));
    const whole = shifted(limb, exponent);
    seconds += whole;
    if (exponent < 0) nanos += shifted(limb - whole * nearestPower(-exponent), exponent + NANO_PLACES);
  }
}

/** `digits * 10^exponent`, rounded down. */
// @inline
function shifted(digits: f64, exponent: i32): f64 {
  return exponent >= 0 ? digits * nearestPower(exponent) : floor(digits / nearestPower(-exponent));
}
