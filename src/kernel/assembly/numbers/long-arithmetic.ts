// The second tier of arithmetic: the rows that were marked because an operand or the result is not short. Both operands
// are taken as limbs, as in long multiplication on paper.
import { byteAt } from '../memory/bytes';
import { firstBytes } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { isShort, UNDECIDED } from './arithmetic';
import { findLimbs, foundCount, foundLimbs, foundPlace, leave, limbsAt, LONG, markMissing } from './column';
import { HUGE, markLong, NumberColumn, unitsAt } from './column';
import { LIMB_BYTES, placeOf, writeLimbs } from './limbs';
import { keepProduct, keepSum } from './eight-limbs';
import { ESTIMATE_ERROR, estimateOf } from './estimates';
import { addFourTimes, addToTotal, carryTotal, clearTotal, keepTotal, signOfTotal } from './total';

// @shared
export const enum Operator {
  Add,
  Subtract,
  Multiply,
}

/** One row of an operand. A short one is cut into limbs at `own`, unless it is what was cut last, as a constant is. */
@unmanaged
class Operand {
  limbs: usize;
  count: usize;
  place: i32;
  own: usize;
  cutUnits: f64;
  cutScale: i32;
}

const LEFT = changetype<Operand>(memory.data(offsetof<Operand>(), 8));
const RIGHT = changetype<Operand>(memory.data(offsetof<Operand>(), 8));
LEFT.own = memory.data(i32(LIMB_BYTES), 4);
RIGHT.own = memory.data(i32(LIMB_BYTES), 4);

export function finishArithmetic(operator: Operator, a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  if (result.rows == 0) return;
  // Called directly, the two would be inlined here, where V8 hoists no constants.
  const narrow = operator == Operator.Multiply ? multiplyNarrow : addNarrow;
  const listed = narrow(a, b, operator == Operator.Subtract ? -1 : 1, result);
  // `leave` writes to the same list, but never past the item at hand.
  for (let i: usize = 0; i < listed; i++) {
    const row = itemAt(result.list, i);
    if (isNaN(unitsAt(a, row)) || isNaN(unitsAt(b, row))) markMissing(result, row);
    else if (!operate(operator, a, b, row) || !keepTotal(result, row, carryTotal())) leave(result, row);
  }
}

// These two take the rows whose operands are short or long. They list the others, and return how many.

function addNarrow(a: NumberColumn, b: NumberColumn, sign: i32, result: NumberColumn): usize {
  return operateNarrow(a, b, sign, result, false);
}

function multiplyNarrow(a: NumberColumn, b: NumberColumn, sign: i32, result: NumberColumn): usize {
  return operateNarrow(a, b, sign, result, true);
}

// @inline
function operateNarrow(a: NumberColumn, b: NumberColumn, sign: i32, result: NumberColumn, multiplies: bool): usize {
  const rows = result.rows;
  let listed: usize = 0;
  let row: usize = 0;
  do {
    if (isShort(unitsAt(result, row))) continue;
    const x = unitsAt(a, row);
    const y = unitsAt(b, row);
    // Most products of two short numbers fit a word.
    if (multiplies && abs(x * y) < 1e19) {
      writeLimbs(limbsAt(result, row), u64(abs(x)) * u64(abs(y)), a.scale + b.scale, x * y < 0 ? -1 : 1);
      markLong(result, row);
      continue;
    }
    if (min(x, y) > HUGE) {
      const left = x == LONG ? limbsAt(a, row) : cut(LEFT, x, a.scale);
      const right = y == LONG ? limbsAt(b, row) : cut(RIGHT, y, b.scale);
      if (multiplies ? keepProduct(left, right, result, row) : keepSum(left, right, sign, result, row)) continue;
    }
    store<usize>(result.list + (listed++ << 2), row);
  } while (++row < rows);
  return listed;
}

/** Settles what `compareUnits` left undecided, where it can, and returns for how many rows it cannot. */
export function finishComparing(a: NumberColumn, b: NumberColumn, truths: u32, out: usize): u32 {
  let undecided: u32 = 0;
  for (let row: usize = 0; row < a.rows; row++) {
    if (byteAt(out + row) != UNDECIDED) continue;
    const x = estimateOf(a, row);
    const y = estimateOf(b, row);
    if (abs(x - y) > abs(x) * ESTIMATE_ERROR) store<u8>(out + row, truths >> (u32(x > y) << 4));
    else if (operate(Operator.Subtract, a, b, row)) store<u8>(out + row, truths >> ((signOfTotal() + 1) << 3));
    else undecided++;
  }
  return undecided;
}

/** Returns false for a number that only TypeScript has. */
// @inline
function take(operand: Operand, column: NumberColumn, row: usize): bool {
  const units = unitsAt(column, row);
  if (!isShort(units)) {
    if (!findLimbs(column, row)) return false;
    operand.limbs = foundLimbs;
    operand.count = foundCount;
    operand.place = foundPlace;
    return true;
  }
  operand.limbs = cut(operand, units, column.scale);
  operand.count = 4;
  operand.place = placeOf(operand.own);
  return true;
}

/** The address of a short number's limbs. */
// @inline
function cut(operand: Operand, units: f64, scale: i32): usize {
  if (units != operand.cutUnits || scale != operand.cutScale) {
    operand.cutUnits = units;
    operand.cutScale = scale;
    writeLimbs(operand.own, u64(abs(units)), scale, units < 0 ? -1 : 1);
  }
  return operand.own;
}

/** Works out the total, if it can. */
export function operate(operator: Operator, a: NumberColumn, b: NumberColumn, row: usize): bool {
  const x = LEFT;
  const y = RIGHT;
  if (!take(x, a, row) || !take(y, b, row)) return false;
  if (operator == Operator.Multiply) {
    if (!clearTotal(x.count + y.count, x.place + y.place)) return false;
    for (let i: usize = 0; i < y.count; i += 4) {
      const factors = v128.and(v128.load(y.limbs + (i << 2)), firstBytes(min<usize>(y.count - i, 4) << 2));
      addFourTimes(i, x.limbs, x.count, factors);
    }
    return true;
  }
  const place = min(x.place, y.place);
  if (!clearTotal(max(x.place + i32(x.count), y.place + i32(y.count)) - place, place)) return false;
  addToTotal(x.place - place, x.limbs, x.count, 1);
  addToTotal(y.place - place, y.limbs, y.count, operator == Operator.Add ? 1 : -1);
  return true;
}
