// The second tier of arithmetic: the rows that were marked because an operand or the result is not short. Both operands
// are taken as limbs, as in long multiplication on paper. A result of more than four limbs is left to TypeScript.
import { byteAt } from '../memory/bytes';
import { isShort, UNDECIDED } from './arithmetic';
import { HUGE, leave, limbsAt, LONG, markLong, markMissing, NumberColumn, setUnits, unitsAt } from './column';
import { LIMB_BYTES, limbAt, placeOf, writeLimbs } from './limbs';
import { UNKNOWN } from '../truths/truths';

// @shared
const enum Operator {
  Add,
  Subtract,
  Multiply,
}

const BASE: i64 = 10_000_000;
/** The most places by which the operands of a sum may lie apart. */
const MOST_APART = 4;
/** Long numbers stay within this many places of 1, so that sums have a denomination for their products. */
const FARTHEST_PLACE = 28;

/** A short operand as limbs, and the units and scale that they were made from: a constant is cut up only once. */
@unmanaged
class Operand {
  units: f64;
  scale: i32;
  limbs: usize;
}

const LEFT = changetype<Operand>(memory.data(offsetof<Operand>(), 8));
const RIGHT = changetype<Operand>(memory.data(offsetof<Operand>(), 8));
LEFT.limbs = memory.data(i32(LIMB_BYTES), 4);
RIGHT.limbs = memory.data(i32(LIMB_BYTES), 4);

// The result so far: `width` limbs of i64 that may have any size and sign, of which the lowest is at `place`.
const TOTAL = memory.data(12 * 8, 16);
let width: usize = 0;
let place = 0;

export function finishArithmetic(operator: Operator, a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  for (let row: usize = 0; row < result.rows; row++) {
    if (isShort(unitsAt(result, row))) continue;
    if (isNaN(unitsAt(a, row)) || isNaN(unitsAt(b, row))) markMissing(result, row);
    else if (!operate(operator, a, b, row) || !keepTotal(result, row)) leave(result, row);
  }
}

/** Settles what `compareUnits` left undecided, where it can, and returns for how many rows it cannot. */
export function finishComparing(a: NumberColumn, b: NumberColumn, truths: u32, out: usize): u32 {
  let undecided: u32 = 0;
  for (let row: usize = 0; row < a.rows; row++) {
    if (byteAt(out + row) != UNDECIDED) continue;
    if (isNaN(unitsAt(a, row)) || isNaN(unitsAt(b, row))) store<u8>(out + row, UNKNOWN);
    else if (operate(Operator.Subtract, a, b, row)) store<u8>(out + row, truths >> ((signOfTotal() + 1) << 3));
    else undecided++;
  }
  return undecided;
}

// @inline
function limbsOf(column: NumberColumn, row: usize, operand: Operand): usize {
  const units = unitsAt(column, row);
  if (units == LONG) return limbsAt(column, row);
  if (units != operand.units || column.scale != operand.scale) {
    operand.units = units;
    operand.scale = column.scale;
    writeLimbs(operand.limbs, u64(abs(units)), column.scale, units < 0 ? -1 : 1);
  }
  return operand.limbs;
}

function operate(operator: Operator, a: NumberColumn, b: NumberColumn, row: usize): bool {
  if (unitsAt(a, row) == HUGE || unitsAt(b, row) == HUGE) return false;
  const x = limbsOf(a, row, LEFT);
  const y = limbsOf(b, row, RIGHT);
  for (let at = TOTAL; at < TOTAL + 80; at += 16) v128.store(at, i64x2.splat(0));
  if (operator == Operator.Multiply) {
    place = placeOf(x) + placeOf(y);
    width = 8;
    for (let i = 0; i < 4; i++) if (limbAt(y, i) != 0) addAt(i, x, limbAt(y, i));
    return true;
  }
  const apart = abs(placeOf(x) - placeOf(y));
  if (apart > MOST_APART) return false;
  place = min(placeOf(x), placeOf(y));
  width = 5 + apart;
  addAt(placeOf(x) - place, x, 1);
  addAt(placeOf(y) - place, y, operator == Operator.Add ? 1 : -1);
  return true;
}

// @inline
function addAt(shift: i32, limbs: usize, factor: i64): void {
  const at = TOTAL + (shift << 3);
  store<i64>(at, load<i64>(at) + limbAt(limbs, 0) * factor);
  store<i64>(at, load<i64>(at, 8) + limbAt(limbs, 1) * factor, 8);
  store<i64>(at, load<i64>(at, 16) + limbAt(limbs, 2) * factor, 16);
  store<i64>(at, load<i64>(at, 24) + limbAt(limbs, 3) * factor, 24);
}

// @inline
function totalAt(index: usize): i64 {
  return load<i64>(TOTAL + (index << 3));
}

/**
 * Drops the leading zeros. The limbs of the total have one sign, or else each is within `BASE` of zero, so the highest
 * that is left gives the sign.
 */
// @inline
function signOfTotal(): i32 {
  while (width > 0 && totalAt(width - 1) == 0) width--;
  return width == 0 ? 0 : totalAt(width - 1) < 0 ? -1 : 1;
}

/** Carries, and writes the total to a row if it fits there. */
function keepTotal(result: NumberColumn, row: usize): bool {
  const sign = i64(signOfTotal());
  if (sign == 0) {
    setUnits(result, row, 0);
    return true;
  }
  let carried: i64 = 0;
  for (let i: usize = 0; i <= width; i++) {
    const size = totalAt(i) * sign + carried;
    // A borrow is 1 at most, so adding `BASE` makes the division round down.
    carried = (size + BASE) / BASE - 1;
    store<i64>(TOTAL + (i << 3), (size - carried * BASE) * sign);
  }
  width++;
  signOfTotal();

  let lowest: usize = 0;
  while (totalAt(lowest) == 0 && (width - lowest > 4 || place + i32(lowest) < 0)) lowest++;
  if (width - lowest > 4 || abs(place + i32(lowest)) > FARTHEST_PLACE) return false;
  const out = limbsAt(result, row);
  for (let i: usize = 0; i < 4; i++) store<i32>(out + (i << 2), lowest + i < width ? i32(totalAt(lowest + i)) : 0);
  store<i32>(out, place + i32(lowest), 16);
  markLong(result, row);
  return true;
}
