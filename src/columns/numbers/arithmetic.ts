// Exact arithmetic on columns, in three tiers: short numbers as doubles, long and wide ones as limbs, and the rest as Decimals.
import { Operator, RoundingMode, UNDECIDED } from '../../kernel/bindings.generated.js';
import { bytesAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Decimal, Rounding } from '../../scalars/decimal.js';
import { POWERS } from '../../scalars/powers.js';
import { computed, operand } from './results.js';
import { Numbers } from './numbers.js';
import { packedTruths, Truths } from '../truths.js';

/** Up to this scale, a power of ten is an exact double. */
const MAX_SCALE = 22;
const MODES = {
  'half-away': RoundingMode.HalfAway,
  floor: RoundingMode.Floor,
  ceil: RoundingMode.Ceil,
  trunc: RoundingMode.Trunc,
};

type Exact = (a: Decimal, b: Decimal) => Decimal | null;

export function complete(units: Float64Array, scale: number): Numbers {
  return Object.assign(new Numbers(units, scale), { isComplete: true });
}

/** Each column's address, and the factor that brings it to their common scale. */
export function unitsOf(a: Numbers, b: Numbers, sign = 1): [number, number, number, number] {
  const scale = Math.max(a.scale, b.scale);
  return [scratch.place(a.units), POWERS[scale - a.scale], scratch.place(b.units), sign * POWERS[scale - b.scale]];
}

/** Works out again each row of `units` that is not short. */
function finished(units: Float64Array, scale: number, operator: Operator, [a, b]: Numbers[], exact: Exact): Numbers {
  const fill = (result: number): void => kernel.finishArithmetic(operator, operand(a), operand(b), result);
  return computed({ units, scale, wideLimbs: a.widest + b.widest }, fill, (row) => exact(a.at(row)!, b.at(row)!));
}

/** `a + sign * b`. */
export function add(a: Numbers, b: Numbers, sign: 1 | -1 = 1): Numbers {
  const scale = Math.max(a.scale, b.scale);
  const units = scratch.doubles(a.length);
  if (a.length === 0 || kernel.addUnits(...unitsOf(a, b, sign), a.length, units.byteOffset) === 0)
    return complete(units, scale);
  return sign > 0
    ? finished(units, scale, Operator.Add, [a, b], (p, q) => p.plus(q))
    : finished(units, scale, Operator.Subtract, [a, b], (p, q) => p.minus(q));
}

export function multiply(a: Numbers, b: Numbers): Numbers {
  const scale = a.scale + b.scale;
  const units = scratch.doubles(a.length);
  if (scale > MAX_SCALE || a.length === 0) kernel.fillDoubles(units.byteOffset, a.length, NaN);
  else if (kernel.multiplyUnits(scratch.place(a.units), scratch.place(b.units), a.length, units.byteOffset) === 0)
    return complete(units, scale);
  return finished(units, Math.min(scale, MAX_SCALE), Operator.Multiply, [a, b], (p, q) => p.times(q));
}

/** `truths` has the truth for when `a` is less, equal and greater. */
export function compare(a: Numbers, b: Numbers, truths: readonly number[]): Truths {
  const packed = packedTruths(truths);
  const result = Truths.written(a.length);
  const { values } = result;
  kernel.compareUnits(...unitsOf(a, b), a.length, packed, values.byteOffset);
  if (!bytesAt(values.byteOffset, a.length).includes(UNDECIDED)) return result;
  if (kernel.finishComparing(operand(a), operand(b), packed, values.byteOffset) === 0) return result;
  for (let row = 0; row < values.length; row++) {
    if (values[row] === UNDECIDED) values[row] = truths[1 + Math.sign(a.compare(row, b, row))];
  }
  return result;
}

export function absolute(a: Numbers): Numbers {
  const fill = (result: number): void => kernel.absoluteNumbers(operand(a), result);
  return computed({ units: scratch.doubles(a.length), scale: a.scale, wideLimbs: a.widest }, fill, (row) =>
    a.at(row)!.absolute(),
  );
}

export function round(a: Numbers, places: number, mode: Rounding): Numbers {
  const scale = Math.min(Math.max(places, 0), a.isShort ? a.scale : MAX_SCALE);
  const fill = (result: number): void => kernel.roundNumbers(operand(a), places, MODES[mode], result);
  return computed({ units: scratch.doubles(a.length), scale }, fill, (row) => a.at(row)!.rounded(places, mode));
}
