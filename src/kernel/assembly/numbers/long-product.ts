// The product of two numbers of four limbs, which is the commonest step of long arithmetic, with no loop over limbs.
import { HUGE, limbsAt, markLong, NumberColumn, setUnits, Wide } from './column';
import { limbAt, lowerLimb, placeOf, upperLimb } from './limbs';
import { FARTHEST_PLACE } from './total';

const BASE: i64 = 10_000_000;

/** Writes the product to a row. It returns false for one that is whole, is far from 1, or has no room. */
export function keepProduct(x: usize, y: usize, result: NumberColumn, row: usize): bool {
  const out = result.pool;
  const place = placeOf(x) + placeOf(y);
  if (out + 32 > result.poolEnd || place < -FARTHEST_PLACE) return false;
  writeProduct(x, y, out);

  let lowest: usize = 0;
  while (lowest < 4 && limbAt(out, lowest) == 0) lowest++;
  if (place + i32(lowest) >= 0 || limbAt(out, lowest) == 0) return false;
  let count: usize = 8 - lowest;
  while (limbAt(out, lowest + count - 1) == 0) count--;

  const own = limbsAt(result, row);
  store<i32>(own, place + i32(lowest), 16);
  if (count <= 4) {
    v128.store(own, v128.load(out + (lowest << 2)));
    markLong(result, row);
    return true;
  }
  changetype<Wide>(own).count = count;
  changetype<Wide>(own).address = out + (lowest << 2);
  result.pool = out + 32;
  result.widest = max(result.widest, count);
  result.long++;
  setUnits(result, row, HUGE);
  return true;
}

/** Writes eight limbs. All of a number's limbs have one sign, so carrying never borrows. */
// @inline
function writeProduct(x: usize, y: usize, out: usize): void {
  const x0 = lowerLimb(load<i64>(x));
  const x1 = upperLimb(load<i64>(x));
  const x2 = lowerLimb(load<i64>(x + 8));
  const x3 = upperLimb(load<i64>(x + 8));
  const y0 = lowerLimb(load<i64>(y));
  const y1 = upperLimb(load<i64>(y));
  const y2 = lowerLimb(load<i64>(y + 8));
  const y3 = upperLimb(load<i64>(y + 8));
  let carried = writeLimb(out, x0 * y0);
  carried = writeLimb(out + 4, carried + x0 * y1 + x1 * y0);
  carried = writeLimb(out + 8, carried + x0 * y2 + x1 * y1 + x2 * y0);
  carried = writeLimb(out + 12, carried + x0 * y3 + x1 * y2 + x2 * y1 + x3 * y0);
  carried = writeLimb(out + 16, carried + x1 * y3 + x2 * y2 + x3 * y1);
  carried = writeLimb(out + 20, carried + x2 * y3 + x3 * y2);
  store<i32>(out + 28, i32(writeLimb(out + 24, carried + x3 * y3)));
}

/** Returns what is carried. */
// @inline
function writeLimb(at: usize, size: i64): i64 {
  const carried = size / BASE;
  store<i32>(at, i32(size - carried * BASE));
  return carried;
}
