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
  const size = nearestDouble(quotient, quotient * divisor === dividend, shift);
  if (isNormal(size)) return a.sign * b.sign * size;
  const scale = scaleFor(quotient, shift);
  return farDecimal(a.sign * b.sign, scaledQuotient(top, bottom, scale), scale);
}

/** The double nearest to `sign * sqrt(a / b)`, where `a` is not negative and `b` is positive. */
export function nearestRoot(a: Decimal, b: Decimal, sign = 1): Rounded {
  if (a.sign === 0) return 0;
  const [top, bottom] = wholeMagnitudes(a, b);
  const shift = Math.ceil((130 - bitLength(top) + bitLength(bottom)) / 2);
  const [dividend, divisor] = shifted(top, bottom, 2 * shift);
  const root = wholeRoot(dividend / divisor);
  const size = nearestDouble(root, root * root * divisor === dividend, shift);
  if (isNormal(size)) return sign * size;
  const scale = scaleFor(root, shift);
  return farDecimal(sign, wholeRoot(scaledQuotient(top, bottom, 2 * scale)), scale);
}

/** One Newton step from a 53-bit estimate lands on a root of up to 100 bits, or just above it. */
function wholeRoot(square: bigint): bigint {
  const estimate = BigInt(Math.sqrt(Number(square)));
  let root = (estimate + square / estimate) >> 1n;
  while (root * root > square) root--;
  return root;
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
function nearestDouble(bits: bigint, isExact: boolean, shift: number): number {
  const half = shift >> 1;
  return Number(isExact ? bits : bits | 1n) / 2 ** half / 2 ** (shift - half);
}

function isNormal(size: number): boolean {
  return size >= 2 ** -1022 && size < Infinity;
}

/** The scale at which `bits / 2^shift` has about 20 digits. */
function scaleFor(bits: bigint, shift: number): number {
  return 19 - Math.floor(Math.log10(Number(bits)) - shift * Math.log10(2));
}

function scaledQuotient(top: bigint, bottom: bigint, scale: number): bigint {
  return scale >= 0 ? (top * powerOfTen(scale)) / bottom : top / (bottom * powerOfTen(-scale));
}

/** `units` are the result's first digits, 18 or more, so rounding them rounds it. */
function farDecimal(sign: number, units: bigint, scale: number): Decimal {
  return new Decimal(BigInt(sign) * units, scale).rounded(scale + 17 - units.toString().length);
}
