// The first tier of printing. All 16 digits of a short number are made at once, and moved to either side of the point.
import { MINUS, ONES, POINT, setSpan, ZERO } from '../memory/bytes';
import { eightDigitsOf } from './digits';

const HALF: u64 = 100_000_000;

/** Prints at least one row, end to end, at a scale below 16. Rows that are not short are empty; it returns whether any is long or huge. */
export function printShort(units: usize, scale: usize, rows: usize, text: usize, out: usize): bool {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const fractionLanes = i8x16.add(lanes, i8x16.splat(i8(16 - scale)));
  // With this bit, the digit before the point never counts as a leading zero.
  const ones = u64(1) << (((15 - scale) & 7) << 3);
  const onesInHigh = scale < 8 ? 0 : ones;
  let hasOthers = false;
  let row: usize = 0;
  do {
    const value = load<f64>(units + (row << 3));
    let low = u64(i64(abs(value)));
    let high: u64 = 0;
    if (low >= HALF) {
      high = eightDigitsOf(low / HALF);
      low %= HALF;
    }
    low = eightDigitsOf(low);
    const digits = v128.or(i64x2(high, low), i64x2.splat(ONES * ZERO));
    const highZeros = ctz(high | onesInHigh);
    const skipped = usize(highZeros + (ctz(low | ones) & -(highZeros >> 6))) >> 3;
    const signs = usize(value < 0);
    store<u8>(text, MINUS);
    v128.store(text + signs, i8x16.swizzle(digits, i8x16.add(lanes, i8x16.splat(i8(skipped)))));
    let length = signs + 16 - scale - skipped;

    if (scale > 0) {
      store<u8>(text + length, POINT);
      v128.store(text + length + 1, i8x16.swizzle(digits, fractionLanes));
      const places = i32(scale) - i32((clz(low) + (clz(high) & -(clz(low) >> 6))) >> 3);
      length += usize((places + 1) & -i32(places > 0));
    }
    if (!isFinite(value)) {
      length = 0;
      hasOthers = hasOthers || !isNaN(value);
    }
    setSpan(out, row, text, length);
    text += length;
  } while (++row < rows);
  return hasOthers;
}
