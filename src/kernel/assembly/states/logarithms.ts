// Logarithms in fixed point, which add up exactly and so in any order.

// @shared
export const LOGARITHM_PLACES = 16;
const UNIT: f64 = 1e16;
const MANTISSA_BITS: u64 = (1 << 52) - 1;

/**
 * Writes the binary logarithm of each double as a whole part and a fraction of at most a half, in units of its last
 * place. Kept apart, the whole part takes no digits from the fraction. The doubles must be normal and above zero.
 */
export function splitLogarithms(doubles: usize, rows: usize, wholes: usize, fractions: usize): void {
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const bits = load<u64>(doubles + at);
    const mantissa = reinterpret<f64>((bits & MANTISSA_BITS) | (u64(1023) << 52));
    const isHigh = i32(mantissa > Math.SQRT2);
    store<f64>(wholes + at, f64(i32(bits >> 52) - 1023 + isHigh));
    store<f64>(fractions + at, nearest(Math.log2(mantissa * (1 - 0.5 * f64(isHigh))) * UNIT));
  }
}
