// The one rounding that a mean, a ratio or a root undergoes: from exact decimals to the nearest double.
import { Decimal, powerOfTen } from './decimal.js';

/** A double, or 17 significant digits where the result is beyond the range of doubles. */
export type Rounded = number | Decimal;

/** The double nearest to `a / b`, where `b` is not zero. */
export function nearestRatio(a: Decimal, b: Decimal): Rounded {
  if (a.sign === 0) return 0;
  const [top, bottom] = wholeMagnitudes(a, b);
  const shift = 66 - bitLength(top) + bitLength(bottom);
  const [dividend, divisor] = shifted(top, bottom, shift);
  const quotient = dividend / divisor;
  return nearestDouble(quotient, quotient * divisor === dividend, shift, a.sign * b.sign);
}

/** The double nearest to `sign * sqrt(a / b)`, where `a` is not negative and `b` is positive. */
export function nearestRoot(a: Decimal, b: Decimal, sign = 1): Rounded {
  if (a.sign === 0) return 0;
  const [top, bottom] = wholeMagnitudes(a, b);
  const shift = Math.ceil((130 - bitLength(top) + bitLength(bottom)) / 2);
  const [dividend, divisor] = shifted(top, bottom, 2 * shift);
  const square = dividend / divisor;
  // One Newton step from a 53-bit estimate lands on the whole root or just above it.
  const estimate = BigInt(Math.sqrt(Number(square)));
  let root = (estimate + square / estimate) >> 1n;
  while (root * root > square) root--;
  return nearestDouble(root, root * root * divisor === dividend, shift, sign);
}

function wholeMagnitudes(a: Decimal, b: Decimal): [bigint, bigint] {
  const scale = Math.max(a.scale, b.scale);
  const top = a.unitsAt(scale);
  const bottom = b.unitsAt(scale);
  return [top < 0n ? -top : top, bottom < 0n ? -bottom : bottom];
}

function shifted(top: bigint, bottom: bigint, shift: number): [bigint, bigint] {
  return shift >= 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
}

/** Right to within four bits, which the spare bits of a quotient absorb. */
function bitLength(value: bigint): number {
  const estimate = Number(value);
  return estimate < Infinity ? Math.floor(Math.log2(estimate)) + 1 : value.toString(16).length * 4;
}

/** Rounds `bits / 2^shift`. `bits` has 60 bits or more, so setting the lowest one settles any tie. */
function nearestDouble(bits: bigint, isExact: boolean, shift: number, sign: number): Rounded {
  const half = shift >> 1;
  const value = Number(isExact ? bits : bits | 1n) / 2 ** half / 2 ** (shift - half);
  if (value >= 2 ** -1022 && value < Infinity) return sign * value;

  const scale = Math.max(shift, 0);
  const units = (bits * powerOfTen(scale)) >> BigInt(shift);
  return new Decimal(BigInt(sign) * units, scale).rounded(scale + 17 - units.toString().length);
}
