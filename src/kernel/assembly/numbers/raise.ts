// Whole powers of short numbers, exactly.
import { leave, limbsAt, markMissing, NumberColumn, setUnits, unitsAt } from './column';
import { powerOfTen } from './digits';
import { placeOf } from './limbs';
import { addToTotal, clearTotal, keepTotal, scaleTotal } from './total';

const ONE = memory.data<i32>([1]);
/** What `scaleTotal` takes, and the most times that it could take any factor above 1. */
const MOST_FACTOR: f64 = 9e11;
const MOST_TIMES: f64 = 1000;
/** For each exponent, the last row that had it, maybe in an earlier column. */
const LAST_ROWS = memory.data((i32(MOST_TIMES) + 1) * 4, 4);

/** `exponents` are whole doubles from zero up, or NaN. The powers of long numbers are left to TypeScript. */
export function raiseNumbers(bases: NumberColumn, exponents: usize, result: NumberColumn): void {
  for (let row: usize = 0; row < bases.rows; row++) {
    const units = unitsAt(bases, row);
    const times = load<f64>(exponents + (row << 3));
    if (isNaN(units) || isNaN(times)) {
      markMissing(result, row);
    } else if (abs(units) >= MOST_FACTOR || times > MOST_TIMES) {
      leave(result, row);
    } else if (!repeatPower(bases, exponents, result, row, LAST_ROWS + (usize(times) << 2))) {
      const sign = units < 0 && i32(times) & 1 ? -1 : 1;
      if (!raise(i64(abs(units)), bases.scale, i32(times)) || !keepTotal(result, row, sign)) leave(result, row);
    }
  }
}

/** Copies the result of the last row with this exponent, if that had this base too, as in `1.05 ^ years`. */
// @inline
function repeatPower(bases: NumberColumn, exponents: usize, result: NumberColumn, row: usize, slot: usize): bool {
  const last = load<usize>(slot);
  store<usize>(slot, row);
  if (last >= row || unitsAt(bases, last) != unitsAt(bases, row) || isNaN(unitsAt(result, last))) return false;
  if (load<f64>(exponents + (last << 3)) != load<f64>(exponents + (row << 3))) return false;
  setUnits(result, row, unitsAt(result, last));
  v128.store(limbsAt(result, row), v128.load(limbsAt(result, last)));
  store<i32>(limbsAt(result, row), placeOf(limbsAt(result, last)), 16);
  return true;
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
