// Exact arithmetic on columns. Short numbers are done in doubles, and the rest with Decimal.
import { MAX_UNITS, UNDECIDED } from '../kernel/bindings.generated.js';
import type { Decimal, Rounding } from '../scalars/decimal.js';
import { LIMB_STRIDE, Numbers } from './numbers.js';
import { nearestRatio } from '../scalars/rounding.js';
import { POWERS } from '../scalars/powers.js';
import { Truths, UNKNOWN } from './truths.js';
import { integersAt, kernel } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';

/** Up to this scale, a power of ten is an exact double. */
const MAX_SCALE = 22;

type Exact = (a: Decimal, b: Decimal) => Decimal | null;

function aligned(a: Numbers, b: Numbers): [Numbers, Numbers] {
  const scale = Math.max(a.scale, b.scale);
  return [a.atScale(scale), b.atScale(scale)];
}

/** Works out again, with Decimal, each row of `units` that is no safe integer. */
function settled(units: Float64Array, scale: number, a: Numbers, b: Numbers, exact: Exact): Numbers {
  const result = new Numbers(units, scale);
  let isComplete = true;
  for (let row = 0; row < units.length; row++) {
    if (Math.abs(units[row]) <= MAX_UNITS) continue;
    const value = a.isMissing(row) || b.isMissing(row) ? null : exact(a.at(row)!, b.at(row)!);
    result.set(row, value);
    if (value === null) isComplete = false;
  }
  result.isComplete = isComplete;
  return result;
}

function complete(units: Float64Array, scale: number): Numbers {
  return Object.assign(new Numbers(units, scale), { isComplete: true });
}

/** Each column's address, and the factor that brings it to their common scale. */
function operandsOf(a: Numbers, b: Numbers, sign = 1): [number, number, number, number] {
  const scale = Math.max(a.scale, b.scale);
  return [scratch.place(a.units), POWERS[scale - a.scale], scratch.place(b.units), sign * POWERS[scale - b.scale]];
}

/** `a + sign * b`. */
export function add(a: Numbers, b: Numbers, sign: 1 | -1 = 1): Numbers {
  const scale = Math.max(a.scale, b.scale);
  const units = scratch.doubles(a.length);
  if (a.length === 0 || kernel.addUnits(...operandsOf(a, b, sign), a.length, units.byteOffset) === 0)
    return complete(units, scale);
  return settled(units, scale, a, b, (p, q) => (sign > 0 ? p.plus(q) : p.minus(q)));
}

export function multiply(a: Numbers, b: Numbers): Numbers {
  const scale = a.scale + b.scale;
  const times: Exact = (p, q) => p.times(q);
  if (scale > MAX_SCALE || a.length === 0) return settled(new Float64Array(a.length).fill(NaN), MAX_SCALE, a, b, times);
  const units = scratch.doubles(a.length);
  const marked = kernel.multiplyUnits(scratch.place(a.units), scratch.place(b.units), a.length, units.byteOffset);
  return marked === 0 ? complete(units, scale) : settled(units, scale, a, b, times);
}

/** `truths` has the truth for when `a` is less, equal and greater. */
export function compare(a: Numbers, b: Numbers, truths: readonly number[]): Truths {
  const values = scratch.bytes(a.length);
  const packed = truths[0] | (truths[1] << 8) | (truths[2] << 16);
  const marked = a.length > 0 ? kernel.compareUnits(...operandsOf(a, b), a.length, packed, values.byteOffset) : 0;
  for (let row = 0; marked > 0 && row < values.length; row++) {
    if (values[row] !== UNDECIDED) continue;
    values[row] = a.isMissing(row) || b.isMissing(row) ? UNKNOWN : truths[1 + Math.sign(a.compare(row, b, row))];
  }
  return new Truths(new Uint8Array(values.buffer, values.byteOffset, values.length));
}

/** The remainder with the dividend's sign; missing where the divisor is zero. */
export function remainder(left: Numbers, right: Numbers): Numbers {
  const [a, b] = aligned(left, right);
  const units = a.units.map((x, row) => (Number.isFinite(b.units[row]) ? x % b.units[row] : NaN));
  return settled(units, a.scale, a, b, (p, q) => (q.sign === 0 ? null : p.remainder(q)));
}

/** The nearest double, as its shortest decimal; missing where the divisor is zero. */
export function divide(a: Numbers, b: Numbers): Numbers {
  const rows = a.length;
  const result = new Numbers(scratch.doubles(rows), 0, scratch.integers(rows * LIMB_STRIDE));
  const list = scratch.address(rows * 4);
  const listed = kernel.divideUnits(...operandsOf(a, b), rows, result.units.byteOffset, result.limbs.byteOffset, list);
  for (const row of integersAt(list, listed)) {
    if (a.isMissing(row) || b.isMissing(row) || b.units[row] === 0) continue;
    const divisor = b.at(row)!;
    if (divisor.sign !== 0) result.set(row, nearestRatio(a.at(row)!, divisor));
  }
  return result;
}

export function absolute(a: Numbers): Numbers {
  return settled(a.units.map(Math.abs), a.scale, a, a, (p) => (p.sign < 0 ? p.negated() : p));
}

export function round(a: Numbers, places: number, mode: Rounding): Numbers {
  const scale = Math.min(Math.max(places, 0), a.scale);
  const step = POWERS[Math.max(a.scale - places, 0)];
  const factor = POWERS[Math.max(-places, 0)];
  const units = a.units.map((x) => {
    const rest = x % step;
    const goesAway = mode === 'half-away' ? 2 * Math.abs(rest) >= step : mode === 'floor' ? rest < 0 : rest > 0;
    return ((x - rest) / step + (goesAway ? Math.sign(x) : 0)) * factor;
  });
  return settled(units, scale, a, a, (p) => p.rounded(places, mode));
}

/** The greatest multiple of `width`, which is positive, that is not above each number. */
export function floorTo(a: Numbers, width: Numbers): Numbers {
  return add(a, remainder(add(remainder(a, width), width), width), -1);
}
