// The second tier of arithmetic: the rows that were marked because an operand or the result is not short. Both operands
// are taken as limbs, as in long multiplication on paper.
import { byteAt } from '../memory/bytes';
import { UNKNOWN } from '../truths/truths';
import { isShort, UNDECIDED } from './arithmetic';
import { findLimbs, foundCount, foundLimbs, foundPlace, leave, limbsAt, LONG, markMissing } from './column';
import { HUGE, markLong, NumberColumn, unitsAt } from './column';
import { LIMB_BYTES, limbAt, placeOf, writeLimbs } from './limbs';
import { keepProduct } from './long-product';
import { FARTHEST_POWER, nearestPower } from './pairs';
import { addToTotal, carryTotal, clearTotal, keepTotal, signOfTotal } from './total';

// @shared
const enum Operator {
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
  const rows = result.rows;
  const units = result.units;
  const aUnits = a.units;
  const bUnits = b.units;
  for (let row: usize = 0; row < rows; row++) {
    if (isShort(load<f64>(units + (row << 3)))) continue;
    const x = load<f64>(aUnits + (row << 3));
    const y = load<f64>(bUnits + (row << 3));
    if (isNaN(x) || isNaN(y)) markMissing(result, row);
    else if (operator == Operator.Multiply && multiplyNarrow(a, x, b, y, result, row)) continue;
    else if (!operate(operator, a, b, row) || !keepTotal(result, row, carryTotal())) leave(result, row);
  }
}

/** For factors that are short or long, whose units are `x` and `y`. Most products of two short ones fit a word. */
// @inline
function multiplyNarrow(a: NumberColumn, x: f64, b: NumberColumn, y: f64, result: NumberColumn, row: usize): bool {
  if (abs(x * y) < 1e19) {
    writeLimbs(limbsAt(result, row), u64(abs(x)) * u64(abs(y)), a.scale + b.scale, x * y < 0 ? -1 : 1);
    markLong(result, row);
    return true;
  }
  if (min(x, y) == HUGE) return false;
  const left = x == LONG ? limbsAt(a, row) : cut(LEFT, x, a.scale);
  return keepProduct(left, y == LONG ? limbsAt(b, row) : cut(RIGHT, y, b.scale), result, row);
}

/** Settles what `compareUnits` left undecided, where it can, and returns for how many rows it cannot. */
export function finishComparing(a: NumberColumn, b: NumberColumn, truths: u32, out: usize): u32 {
  let undecided: u32 = 0;
  for (let row: usize = 0; row < a.rows; row++) {
    if (byteAt(out + row) != UNDECIDED) continue;
    const x = estimateOf(a, row);
    const y = estimateOf(b, row);
    if (abs(x - y) > abs(x) * 1e-14) store<u8>(out + row, truths >> (u32(x > y) << 4));
    else if (isNaN(unitsAt(a, row)) || isNaN(unitsAt(b, row))) store<u8>(out + row, UNKNOWN);
    else if (operate(Operator.Subtract, a, b, row)) store<u8>(out + row, truths >> ((signOfTotal() + 1) << 3));
    else undecided++;
  }
  return undecided;
}

/** Within a few units in the last place, or NaN for a number that is missing, huge or far from 1. */
// @inline
function estimateOf(column: NumberColumn, row: usize): f64 {
  const units = unitsAt(column, row);
  if (isShort(units)) return units * nearestPower(-column.scale);
  const limbs = limbsAt(column, row);
  if (units != LONG || abs(7 * placeOf(limbs)) > FARTHEST_POWER) return NaN;
  const upper = f64(limbAt(limbs, 3) * 10_000_000 + limbAt(limbs, 2));
  return (upper * 1e14 + f64(limbAt(limbs, 1) * 10_000_000 + limbAt(limbs, 0))) * nearestPower(7 * placeOf(limbs));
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
function operate(operator: Operator, a: NumberColumn, b: NumberColumn, row: usize): bool {
  const x = LEFT;
  const y = RIGHT;
  if (!take(x, a, row) || !take(y, b, row)) return false;
  if (operator == Operator.Multiply) {
    if (!clearTotal(x.count + y.count, x.place + y.place)) return false;
    for (let i: usize = 0; i < y.count; i++) {
      if (limbAt(y.limbs, i) != 0) addToTotal(i, x.limbs, x.count, limbAt(y.limbs, i));
    }
    return true;
  }
  const place = min(x.place, y.place);
  if (!clearTotal(max(x.place + i32(x.count), y.place + i32(y.count)) - place, place)) return false;
  addToTotal(x.place - place, x.limbs, x.count, 1);
  addToTotal(y.place - place, y.limbs, y.count, operator == Operator.Add ? 1 : -1);
  return true;
}
