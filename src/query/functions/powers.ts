// `^`. A whole power is exact, and any other is worked out in doubles.
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/wording.js';
import { multiply } from '../../columns/arithmetic.js';
import { divide, toDoubles } from '../../columns/doubles.js';
import { Numbers } from '../../columns/numbers.js';
import type { Doubt } from '../../columns/vector.js';
import { MAX_UNITS } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal, powerOfTen } from '../../scalars/decimal.js';
import { nearestRatio } from '../../scalars/rounding.js';
import { constantAt, type Operation } from './contract.js';
import { doublesWithinRange, resultsWithinRange } from './elementary.js';

/** Up to this, no power of a number that is not huge can pass the limit. */
const MOST_MULTIPLIED = 32;
const TOO_LONG = {
  reason: `an exact power would have more than the limit of ${grouped(LIMITS.powerDigits)} digits`,
  hint: 'round(x, places) ^ n has fewer, and exp(n * ln(x)) is worked out in doubles',
  isFatal: true,
};

export const POWER: Operation = {
  create(site) {
    const exponent = Number(constantAt(site, 1));
    const isSmall = Number.isInteger(exponent) && exponent !== 0 && Math.abs(exponent) <= MOST_MULTIPLIED;
    return ([bases, exponents]: Numbers[], doubts) => {
      if (!isSmall || bases.huge.size > 0) return powers(bases, exponents, doubts);
      const product = multiplied(bases, Math.abs(exponent));
      return exponent > 0 ? product : divide(new Numbers(new Float64Array(bases.length).fill(1)), product);
    };
  },
};

function multiplied(bases: Numbers, times: number): Numbers {
  if (times === 1) return bases;
  return times % 2 === 1
    ? multiply(bases, multiplied(bases, times - 1))
    : multiplied(multiply(bases, bases), times / 2);
}

function powers(bases: Numbers, exponents: Numbers, doubts: Doubt[]): Numbers {
  const { length } = bases;
  const wholes = toDoubles(exponents);
  const fractions = scratch.doubles(length);
  for (let row = 0; row < length; row++) fractions[row] = isWhole(wholes[row]) ? NaN : wholes[row];
  const doubles = doublesWithinRange(bases, doubts, (row) => !Number.isNaN(fractions[row]));
  kernel.raiseDoubles(doubles.byteOffset, fractions.byteOffset, length);
  const result = resultsWithinRange(doubles, doubts);
  for (let row = 0; row < length; row++) {
    if (!isWhole(wholes[row]) || bases.isMissing(row)) continue;
    if (!setShortPower(result, row, bases, wholes[row]) && !setExactPower(result, row, bases.at(row)!, wholes[row]))
      doubts.push({ row, fault: TOO_LONG });
  }
  return result;
}

function isWhole(exponent: number): boolean {
  return Math.floor(exponent) === exponent;
}

function setShortPower(result: Numbers, row: number, { units, scale }: Numbers, exponent: number): boolean {
  if (exponent < 0 || exponent > 53 || scale * exponent > 200) return false;
  let product = 1;
  for (let left = exponent; left > 0 && Math.abs(product) <= MAX_UNITS; left--) product *= units[row];
  if (Math.abs(product) <= MAX_UNITS) result.setScaled(row, product, scale * exponent);
  return Math.abs(product) <= MAX_UNITS;
}

/** Returns false if the power passes the limit. As a division by zero is, a negative power of zero is missing. */
function setExactPower(result: Numbers, row: number, number: Decimal, exponent: number): boolean {
  // However a column holds a number, this has no zeros after its last place.
  const { units, scale } = Decimal.parse(number.toString());
  const size = units < 0n ? -units : units;
  const isTrivial = size <= 1n && scale === 0;
  const times = isTrivial && exponent !== 0 ? 2 - (Math.abs(exponent) % 2 || 0) : Math.abs(exponent);
  // A number of b bits is at least 2^(b - 1), so this refuses only what is certain to be too long.
  if (Math.max((size.toString(2).length - 1) * 0.3, scale) * times > LIMITS.powerDigits) return false;
  const power = new Decimal(units ** BigInt(times), scale * times);
  if (power.absolute().units >= powerOfTen(LIMITS.powerDigits)) return false;
  result.set(row, exponent >= 0 ? power : power.sign === 0 ? null : nearestRatio(Decimal.ONE, power));
  return true;
}
