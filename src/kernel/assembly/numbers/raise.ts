// Whole powers of short numbers, exactly.
import { leave, markMissing, NumberColumn, unitsAt } from './column';
import { powerOfTen } from './digits';
import { addToTotal, clearTotal, keepTotal, scaleTotal } from './total';

const ONE = memory.data<i32>([1]);
/** What `scaleTotal` takes, and the most times that it could take any factor above 1. */
const MOST_FACTOR: f64 = 9e11;
const MOST_TIMES: f64 = 1000;

/** `exponents` are whole doubles, or NaN. Negative powers, and those of long numbers, are left to TypeScript. */
export function raiseNumbers(bases: NumberColumn, exponents: usize, result: NumberColumn): void {
  for (let row: usize = 0; row < bases.rows; row++) {
    const units = unitsAt(bases, row);
    const times = load<f64>(exponents + (row << 3));
    const isWithin = abs(units) < MOST_FACTOR && times >= 0 && times <= MOST_TIMES;
    const sign = units < 0 && i32(times) & 1 ? -1 : 1;
    if (isNaN(units) || isNaN(times)) markMissing(result, row);
    else if (!isWithin || !raise(i64(abs(units)), bases.scale, i32(times)) || !keepTotal(result, row, sign))
      leave(result, row);
  }
}

function raise(size: i64, places: i32, times: i32): bool {
  for (; places > 0 && size % 10 == 0; places--) size /= 10;
  const limbPlaces = (places * times + 6) / 7;
  clearTotal(1, -limbPlaces);
  addToTotal(0, ONE, 1, 1);
  // As many factors as a word can take go in at once.
  let factor = i64(powerOfTen(7 * limbPlaces - places * times));
  for (; times > 0; times--) {
    if (f64(factor) * f64(size) >= MOST_FACTOR) {
      if (!scaleTotal(factor)) return false;
      factor = 1;
    }
    factor *= size;
  }
  return scaleTotal(factor);
}
