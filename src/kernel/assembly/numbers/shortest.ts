// Gives each double as the shortest decimal that reads back as it.
import { isShort } from './arithmetic';
import { leave, LONG, markMissing, NumberColumn } from './column';
import { LIMB_BYTES, writeLimbs } from './limbs';
import { nearestPower, productError, restOfPower } from './pairs';

/** From here on doubles have so few bits after the point that all steps below are exact. */
const LEAST_COARSE: f64 = 1e11;

/** The result has a scale of 0. NaN is missing. */
export function shortestDecimals(doubles: usize, result: NumberColumn): void {
  const rows = result.rows;
  const units = result.units;
  const limbs = result.limbs;
  let long: usize = 0;
  if (rows == 0) return;
  let row: usize = 0;
  do {
    const value = load<f64>(doubles + (row << 3));
    if (u32(value == trunc(value)) & isShort(value)) store<f64>(units + (row << 3), value + 0);
    else if (isNaN(value)) markMissing(result, row);
    else if (!writeShortest(limbs + row * LIMB_BYTES, value)) leave(result, row);
    else {
      store<f64>(units + (row << 3), LONG);
      long++;
    }
  } while (++row < rows);
  result.long = long;
}

/** Returns false for a very large or small value, and for a close call. */
// @inline
function writeShortest(out: usize, value: f64): bool {
  const size = abs(value);
  // Below a power of two the gap to the next double is less. That does no harm where such a value has few digits.
  const isPowerOfTwo = reinterpret<u64>(size) << 12 == 0;
  if (size <= 1e-170 || size >= 1e170 || (isPowerOfTwo && (size <= 1e-5 || size >= 1e15))) return false;
  const exponentBits = reinterpret<u64>(size) >> 52;
  const halfGap = reinterpret<f64>((exponentBits - 53) << 52);

  let places = 16 - (((i32(exponentBits) - 1023) * 78913) >> 18);
  places -= i32(size * nearestPower(places) >= 1e17);
  const power = nearestPower(places);
  const high = size * power;
  const low = productError(size, power, high) + size * restOfPower(places);
  let reach = halfGap * power;
  // The value is now a number of 17 digits, held as its hundreds and the rest.
  const hundreds = i64(high * 0.01) * 100;
  const rest = f64(i64(high) - hundreds) + low;

  const toHundreds = nearest(rest * 0.01) * 100;
  const toTens = nearest(rest / 10) * 10;
  const isCloseCall =
    isNear(abs(toHundreds - rest), reach) |
    isNear(abs(toTens - rest), reach) |
    isNear(abs(toTens - rest), 5) |
    isNear(abs(nearest(rest) - rest), 0.5);
  if (isCloseCall) {
    if (size < LEAST_COARSE || places < 0) return false;
    // It is a true tie. A decimal at the very edge reads back as the even double, and `nearest` takes the even digit.
    if ((reinterpret<u64>(size) & 1) == 0) reach += 1e-6;
  }
  const toSixteen = select<f64>(toTens, nearest(rest), abs(toTens - rest) < reach);
  const last = select<f64>(toHundreds, toSixteen, abs(toHundreds - rest) < reach);
  writeLimbs(out, hundreds + i64(last), places, value < 0 ? -1 : 1);
  return true;
}

// @inline
function isNear(a: f64, b: f64): u32 {
  return u32(abs(a - b) < 1e-6);
}
