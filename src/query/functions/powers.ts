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

type Raise = (bases: Numbers, exponents: Float64Array, doubts: Doubt[]) => Numbers;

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

/** Each way of raising is given its own rows' exponents, and NaN for the others. */
function powers(bases: Numbers, exponents: Float64Array, doubts: Doubt[]): Numbers {
  const ways: Raise[] = [fractionalPowers, negativePowers, wholePowers];
  const own: (Float64Array | undefined)[] = [];
  for (let row = 0; row < exponents.length; row++) {
    const exponent = exponents[row];
    const way = Math.floor(exponent) !== exponent ? 0 : exponent < 0 ? 1 : 2;
    if (!Number.isNaN(exponent)) (own[way] ??= scratch.doubles(exponents.length).fill(NaN))[row] = exponent;
  }
  const results = ways.flatMap((raise, way) => (own[way] ? raise(bases, own[way], doubts) : []));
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
  // Rates and terms repeat, so each pair of them is raised once.
  const pairs = [printNumbers(gatherNumbers(bases, left)), printNumbers(fromDoubles(gatherDoubles(exponents, left)))];
  const { ids, firstRows } = repeatsIn(Texts.ofSpans(joinFields(pairs)));
  const results = Array.from(firstRows, (first) => exactPower(bases.at(left[first])!, exponents[left[first]]));
  left.forEach((row, index) => results[ids[index]] ?? doubts.push({ row, fault: TOO_LONG }));
  if (2 * results.length > left.length || results.includes(undefined)) {
    left.forEach((row, index) => numbers.set(row, results[ids[index]] ?? null));
    return numbers;
  }
  const distinct = stacked(results.map((power) => inLimbs(power!)));
  return orElse(numbers, spreadRows(gatherNumbers(distinct, ids), left, bases.length) as Numbers);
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
