// Divides short numbers, and gives each quotient as the shortest decimal that reads back as the nearest double.
import { isShort } from './arithmetic';
import { LIMB_BYTES, writeLimbs } from './limbs';

/** Powers of ten up to 10^22, which are all that a double holds exactly. */
const POWERS = memory.data(23 * 8, 8);
for (let i = 0, power: f64 = 1; i < 23; i++, power *= 10) store<f64>(POWERS + (i << 3), power);

/** Writes `a * aFactor / (b * bFactor)` at a scale of 0. Lists the rows that it could not, and returns how many. */
export function divideUnits(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  rows: usize,
  units: usize,
  limbs: usize,
  list: usize,
): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const x = load<f64>(a + (row << 3)) * aFactor;
    const y = load<f64>(b + (row << 3)) * bFactor;
    // Two safe integers are exact doubles, so their quotient is already the nearest.
    const quotient = x / y;
    let result: f64 = NaN;
    if (isShort(x) & isShort(y) & u32(y != 0)) {
      if (quotient == trunc(quotient)) result = quotient + 0;
      else if (writeShortest(limbs + row * LIMB_BYTES, quotient)) result = Infinity;
    }
    store<f64>(units + (row << 3), result);
    if (isNaN(result)) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

/** Returns false for a very large or small value, and for a close call. */
function writeShortest(out: usize, value: f64): bool {
  const size = abs(value);
  if (size < 1e-5 || size >= 1e15) return false;
  const exponentBits = reinterpret<u64>(size) >> 52;
  // Half the gap to the next double. Below a power of two the gap is less, but such a value is short and exact here.
  const halfGap = reinterpret<f64>((exponentBits - 53) << 52);

  let places = 16 - (((i32(exponentBits) - 1023) * 78913) >> 18);
  if (size * load<f64>(POWERS + (places << 3)) >= 1e17) places--;
  const power = load<f64>(POWERS + (places << 3));
  const product = size * power;
  const reach = halfGap * power;
  // The value is now a number of 17 digits, held exactly as its hundreds and the rest.
  const hundreds = (i64(product) / 100) * 100;
  const rest = f64(i64(product) - hundreds) + productError(size, power, product);

  for (let step: f64 = 100; step >= 1; step /= 10) {
    const last = nearest(rest / step) * step;
    const distance = abs(last - rest);
    if (abs(distance - reach) < 1e-6 || (distance < reach && abs(distance - step / 2) < 1e-6)) break;
    if (distance > reach) continue;
    writeLimbs(out, hundreds + i64(last), places, value < 0 ? -1 : 1);
    return true;
  }
  return false;
}

/** What rounding took from `product = a * b`, by Dekker's splitting. */
// @inline
function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

// @inline
function upperHalf(value: f64): f64 {
  const spread = value * 134_217_729;
  return spread - (spread - value);
}
