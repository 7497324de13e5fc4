// The last tier of the number parser: plain digits that are too many for a word, as amounts in wei and DECIMAL(38, 18) have.
import { CellType } from '../json/cells';
import { byteAt, MINUS, POINT, spanLength, spanStart } from '../memory/bytes';
import { itemAt } from '../selection/selection';
import { NumberColumn } from './column';
import { skipDigits, valueOfEight, valuesAt } from './digits';
import { columnMark } from './tiers';
import { clearTotal, keepTotal, setTotalAt } from './total';

/** The other tiers take what is shorter. */
const FEWEST_BYTES: usize = 20;
const LIMB_DIGITS: usize = 7;

/** Takes those that it can of the `count` rows in the result's list, and leaves the others there. */
export function parseWide(spans: usize, types: usize, count: usize, result: NumberColumn): void {
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(result.list, i);
    const isNegative = byteAt(spanStart(spans, row)) == MINUS;
    const end = spanStart(spans, row) + spanLength(spans, row);
    const mark = types != 0 && byteAt(types + row) == CellType.Number ? POINT : columnMark();
    const isRead =
      spanLength(spans, row) >= FEWEST_BYTES && readLimbs(spanStart(spans, row) + usize(isNegative), end, mark);
    if (!isRead || !keepTotal(result, row, isNegative ? -1 : 1))
      store<usize>(result.list + (result.listed++ << 2), row);
  }
}

/** Makes the total of some digits, maybe with a mark among them. */
function readLimbs(start: usize, end: usize, mark: u32): bool {
  const point = skipDigits(start, end);
  const fraction = point + 1;
  if (point == start || (point < end && (byteAt(point) != mark || skipDigits(fraction, end) < end))) return false;
  const lower = point < end ? (end - fraction + LIMB_DIGITS - 1) / LIMB_DIGITS : 0;
  const upper = (point - start + LIMB_DIGITS - 1) / LIMB_DIGITS;
  if (!clearTotal(lower + upper, -i32(lower))) return false;
  for (let limb: usize = 0; limb < lower; limb++)
    setTotalAt(lower - 1 - limb, limbFrom(fraction + limb * LIMB_DIGITS, fraction, end));
  for (let limb: usize = 0; limb < upper; limb++)
    setTotalAt(lower + limb, limbFrom(point - (limb + 1) * LIMB_DIGITS, start, point));
  return true;
}

/** The seven digits from `at`, of which those outside `start` to `end` are zeros. */
// @inline
function limbFrom(at: usize, start: usize, end: usize): i64 {
  const before = u64(max(i32(start - at), 0)) << 3;
  const after = u64(max(i32(at + LIMB_DIGITS - end), 0) + 1) << 3;
  return valueOfEight((valuesAt(at) & (u64.MAX_VALUE << before) & (u64.MAX_VALUE >> after)) << 8);
}
