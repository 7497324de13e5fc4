// `^`. A whole power is exact, and any other is worked out in doubles.
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/wording.js';
import { multiply } from '../../columns/numbers/arithmetic.js';
import { missingIn } from '../../columns/rows/choices.js';
import { chooseNumbers } from '../../columns/rows/choose-items.js';
import { divide, toDoubles } from '../../columns/numbers/doubles.js';
import { filled, operand } from '../../columns/numbers/results.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import type { Doubt } from '../../columns/vector.js';
import { MOST_LIMBS } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal, powerOfTen } from '../../scalars/decimal.js';
import { nearestRatio } from '../../scalars/rounding.js';
import { constantAt, type Operation } from './contract.js';
import { doublesWithinRange, resultsWithinRange } from './elementary.js';

/** Up to this, a constant power is a few multiplications of whole columns, and no row that has limbs passes the limit. */
const MOST_MULTIPLIED = 16;
const TOO_LONG = {
  reason: `an exact power would have more than the limit of ${grouped(LIMITS.powerDigits)} digits`,
  hint: 'round(x, places) ^ n has fewer, and exp(n * ln(x)) is worked out in doubles',
  isFatal: true,
};

export const POWER: Operation = {
  create(site) {
    const exponent = Number(constantAt(site, 1));
    const times = Number.isInteger(exponent) ? Math.abs(exponent) : 0;
    return ([bases, exponents]: Numbers[], doubts) => {
      const suitsColumns = times <= 2 || exponent < 0 || !bases.isShort;
      if (times === 0 || times > MOST_MULTIPLIED || !suitsColumns || bases.decimals.size > 0)
        return powers(bases, toDoubles(exponents), doubts);
      const product = multiplied(bases, times);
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

function powers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const [wholes, fractions] = [scratch.doubles(bases.length), scratch.doubles(bases.length)];
  let [wholeCount, fractionCount] = [0, 0];
  for (let row = 0; row < exponents.length; row++) {
    const exponent = exponents[row];
    const isWhole = Math.floor(exponent) === exponent;
    wholes[row] = isWhole ? exponent : NaN;
    fractions[row] = isWhole ? NaN : exponent;
    if (isWhole) wholeCount++;
    else if (!Number.isNaN(exponent)) fractionCount++;
  }
  if (wholeCount === 0) return fractionalPowers(bases, fractions, doubts);
  const exact = wholePowers(bases, wholes, doubts);
  return fractionCount === 0
    ? exact
    : chooseNumbers(missingIn(exact), fractionalPowers(bases, fractions, doubts), exact);
}

function fractionalPowers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const doubles = doublesWithinRange(bases, doubts, (row) => !Number.isNaN(exponents[row]));
  kernel.raiseDoubles(doubles.byteOffset, exponents.byteOffset, doubles.length);
  return resultsWithinRange(doubles, doubts);
}

function wholePowers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const room = { units: scratch.doubles(bases.length), wideLimbs: MOST_LIMBS };
  const { numbers, left } = filled(room, (result) => kernel.raiseNumbers(operand(bases), exponents.byteOffset, result));
  for (const row of left) {
    if (!setExactPower(numbers, row, bases.at(row)!, exponents[row])) doubts.push({ row, fault: TOO_LONG });
  }
  return numbers;
}

/** Returns false if the power passes the limit. As a division by zero is, a negative power of zero is missing. */
function setExactPower(result: Numbers, row: number, number: Decimal, exponent: number): boolean {
  // However a column holds a number, this has no zeros after its last place.
  const { units, scale } = Decimal.parse(number.toString());
  const size = units < 0n ? -units : units;
  // For 0, 1 and -1 only the exponent's parity matters, however large it is.
  const isTrivial = size <= 1n && scale === 0;
  const times = isTrivial && exponent !== 0 ? 2 - (Math.abs(exponent) % 2 || 0) : Math.abs(exponent);
  // A number of b bits is at least 2^(b - 1), so this refuses only what is certain to be too long.
  if (Math.max((size.toString(2).length - 1) * 0.3, scale) * times > LIMITS.powerDigits) return false;
  const power = new Decimal(units ** BigInt(times), scale * times);
  if (power.absolute().units >= powerOfTen(LIMITS.powerDigits)) return false;
  result.set(row, exponent >= 0 ? power : power.sign === 0 ? null : nearestRatio(Decimal.ONE, power));
  return true;
}
