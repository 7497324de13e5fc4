/** Powers of ten as doubles. They are exact up to 10^22. */
export const POWERS = Float64Array.from({ length: 309 }, (_, exponent) => Number(`1e${exponent}`));

/** A decimal of up to 18 digits: `(high * 10^7 + low) / 10^scale`. */
export interface Digits {
  high: number;
  low: number;
  scale: number;
}

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);
const digits: Digits = { high: 0.5, low: 0.5, scale: 0 };
const STEPS = [100, 10, 1];

/**
 * The shortest decimal that reads back as `value`, without making a string. The result is reused by the next call.
 * It is null for very large or small values and for close calls, which `String(value)` settles.
 */
export function shortestDigits(value: number): Digits | null {
  const size = Math.abs(value);
  if (!(size >= 1e-5 && size < 1e15)) return null;
  double[0] = size;
  const exponentBits = words[1] >> 20;
  // Below a power of two the doubles lie twice as close, which the even reach below does not allow for.
  if (words[0] === 0 && (words[1] & 0xfffff) === 0) return null;
  words[0] = 0;
  words[1] = (exponentBits - 53) << 20;
  const halfGap = double[0];

  let scale = 16 - Math.floor((exponentBits - 1023) * Math.LOG10E * Math.LN2);
  if (size * POWERS[scale] >= 1e17) scale--;
  const product = size * POWERS[scale];
  let high = Math.floor(product / 1e7);
  // high * 10^7 is high * 5^7 * 2^7, which fits a double, so `rest` is the value's last seven digits and fraction.
  const rest = product - high * 1e7 + productError(size, POWERS[scale], product);
  const reach = halfGap * POWERS[scale];

  for (const step of STEPS) {
    let low = Math.round(rest / step) * step;
    const distance = Math.abs(low - rest);
    if (Math.abs(distance - reach) < 1e-6 || Math.abs(distance - step / 2) < 1e-6) return null;
    if (distance > reach) continue;
    const carry = Math.floor(low / 1e7);
    high += carry;
    low -= carry * 1e7;
    digits.high = value < 0 ? -high : high;
    digits.low = value < 0 ? -low : low;
    digits.scale = scale;
    return digits;
  }
  return null;
}

/** What rounding took from `product = a * b`, by Dekker's splitting. */
function productError(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(value: number): number {
  const spread = value * (2 ** 27 + 1);
  return spread - (spread - value);
}
