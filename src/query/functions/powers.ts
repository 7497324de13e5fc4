// `^`. A whole power is exact, and any other is worked out in doubles.
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/wording.js';
import { multiply } from '../../columns/numbers/arithmetic.js';
import { missingIn } from '../../columns/rows/choices.js';
import { chooseNumbers } from '../../columns/rows/choose-items.js';
import { fromDoubles, rounded, toDoubles } from '../../columns/numbers/doubles.js';
import { printNumbers } from '../../columns/numbers/print.js';
import { inLimbs } from '../../columns/numbers/repeated.js';
import { gatherDoubles, gatherNumbers } from '../../columns/rows/selection.js';
import { spreadRows, stacked } from '../../columns/rows/stacking.js';
import { repeatsIn } from '../../columns/texts/repeats.js';
import { joinFields } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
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

/** A way of raising, and the exponents of the rows that take it, with NaN for the others. */
interface Way {
  raise: (bases: Numbers, exponents: Float64Array, doubts: Doubt[]) => Numbers;
  exponents?: Float64Array;
}

export const POWER: Operation = {
  create(site) {
    const times = Number(constantAt(site, 1));
    const isSmall = Number.isInteger(times) && times > 0 && times <= MOST_MULTIPLIED;
    return ([bases, exponents]: Numbers[], doubts) =>
      isSmall && (times <= 2 || !bases.isShort) && bases.decimals.size === 0
        ? multiplied(bases, times)
        : powers(bases, toDoubles(exponents), doubts);
  },
};

function multiplied(bases: Numbers, times: number): Numbers {
  if (times === 1) return bases;
  return times % 2 === 1
    ? multiply(bases, multiplied(bases, times - 1))
    : multiplied(multiply(bases, bases), times / 2);
}

function powers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const ways = [fractionalPowers, negativePowers, wholePowers].map((raise): Way => ({ raise }));
  const [fractional, negative, whole] = ways;
  for (let row = 0; row < exponents.length; row++) {
    const exponent = exponents[row];
    if (Number.isNaN(exponent)) continue;
    const way = Math.floor(exponent) !== exponent ? fractional : exponent < 0 ? negative : whole;
    way.exponents ??= scratch.doubles(exponents.length).fill(NaN);
    way.exponents[row] = exponent;
  }
  const results = ways.flatMap((way) => (way.exponents ? way.raise(bases, way.exponents, doubts) : []));
  return results.length > 0 ? results.reduce(orElse) : Numbers.missing(bases.length);
}

function orElse(first: Numbers, second: Numbers): Numbers {
  return chooseNumbers(missingIn(first), second, first);
}

function fractionalPowers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const doubles = doublesWithinRange(bases, doubts, (row) => !Number.isNaN(exponents[row]));
  kernel.raiseDoubles(doubles.byteOffset, exponents.byteOffset, doubles.length);
  return resultsWithinRange(doubles, doubts);
}

/** As a division by zero is, a negative power of zero is missing. */
function negativePowers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const fill = (result: number): void => kernel.nearestReciprocalPowers(operand(bases), exponents.byteOffset, result);
  return rounded(bases.length, fill, (row) => {
    const power = exactPower(bases.at(row)!, -exponents[row]);
    if (!power) doubts.push({ row, fault: TOO_LONG });
    return power?.sign ? nearestRatio(Decimal.ONE, power) : null;
  });
}

function wholePowers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const room = { units: scratch.doubles(bases.length), wideLimbs: MOST_LIMBS };
  const { numbers, left } = filled(room, (result) => kernel.raiseNumbers(operand(bases), exponents.byteOffset, result));
  if (left.length === 0) return numbers;
  const { ids, results } = distinctPowers(gatherNumbers(bases, left), gatherDoubles(exponents, left));
  const exact = results.filter((power) => power !== undefined);
  // Cutting a power into limbs pays only if many rows have it.
  if (exact.length === results.length && 2 * exact.length <= left.length) {
    const repeated = gatherNumbers(stacked(exact.map(inLimbs)), ids);
    return orElse(numbers, spreadRows(repeated, left, bases.length) as Numbers);
  }
  left.forEach((row, index) => {
    const power = results[ids[index]];
    if (power) numbers.set(row, power);
    else doubts.push({ row, fault: TOO_LONG });
  });
  return numbers;
}

/** Rates and terms repeat, so each pair of them is raised once. `ids` says which result each row has. */
function distinctPowers(
  bases: Numbers,
  exponents: Float64Array,
): { ids: Int32Array; results: (Decimal | undefined)[] } {
  const pairs = joinFields([printNumbers(bases), printNumbers(fromDoubles(exponents))]);
  const { ids, firstRows } = repeatsIn(Texts.ofSpans(pairs));
  return { ids, results: Array.from(firstRows, (row) => exactPower(bases.at(row)!, exponents[row])) };
}

/** Nothing if the power passes the limit. */
function exactPower(number: Decimal, exponent: number): Decimal | undefined {
  // However a column holds a number, this has no zeros after its last place.
  const { units, scale } = Decimal.parse(number.toString());
  const size = units < 0n ? -units : units;
  // For 0, 1 and -1 only the exponent's parity matters, however large it is.
  const isTrivial = size <= 1n && scale === 0;
  const times = isTrivial && exponent !== 0 ? 2 - (exponent % 2 || 0) : exponent;
  // A number of b bits is at least 2^(b - 1), so this refuses only what is certain to be too long.
  if (Math.max((size.toString(2).length - 1) * 0.3, scale) * times > LIMITS.powerDigits) return undefined;
  const power = new Decimal(units ** BigInt(times), scale * times);
  return power.absolute().units < powerOfTen(LIMITS.powerDigits) ? power : undefined;
}
