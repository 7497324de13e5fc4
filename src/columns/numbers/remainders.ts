// Exact remainders, and the multiples that leave them.
import { ESTIMATE_ERROR } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { rowsWithoutNaN } from '../rows/selection.js';
import { add, compare, complete, multiply, round, unitsOf } from './arithmetic.js';
import { estimatesOf } from './doubles.js';
import { Numbers } from './numbers.js';
import { filled, operand } from './results.js';
import { FALSE, TRUE } from '../truths.js';

/** Up to this size, the quotient of two estimates is within a half of the true one. */
const MOST_ESTIMATED = 1e13;
/** Below this an estimate may have lost digits. */
const LEAST_ESTIMATED = 1e-290;

type Mode = 'floor' | 'trunc';

/** Whole quotients, which in the `close` rows are only the nearest; and the divisors' estimates. */
interface Quotients {
  counts: Float64Array;
  close: number[];
  divisors: Float64Array;
}

/** The remainder with the dividend's sign; missing where the divisor is zero. */
export function remainder(a: Numbers, b: Numbers): Numbers {
  if (!b.isShort) {
    const multiples = multiplesWithin(a, b, 'trunc');
    return multiples ? add(a, multiples, -1) : plainRemainder(a, b);
  }
  if (a.isShort) return plainRemainder(a, b);
  const { numbers, left } = kernelRemainder(a, b);
  if (left.length === 0) return numbers;
  // The places that the divisor lacks pass straight to the remainder.
  const leading = round(a, b.scale, 'trunc');
  return add(plainRemainder(leading, b), add(a, leading, -1));
}

/** The greatest multiple of `width`, which is positive, that is not above each number. */
export function floorTo(a: Numbers, width: Numbers): Numbers {
  const multiples = width.isShort ? undefined : multiplesWithin(a, width, 'floor');
  if (multiples) return multiples;
  const leading = a.isShort || !width.isShort ? a : round(a, width.scale, 'floor');
  const units = scratch.doubles(a.length);
  const scale = Math.max(leading.scale, width.scale);
  const marked = kernel.remainderUnits(...unitsOf(leading, width), a.length, true, units.byteOffset);
  if (marked === 0) return complete(units, scale);
  const missing = a.length - rowsWithoutNaN(a.units, range(0, a.length)).length;
  if (marked === missing) return new Numbers(units, scale);
  const rest = plainRemainder(add(plainRemainder(leading, width), width), width);
  return add(leading, rest, -1);
}

function plainRemainder(a: Numbers, b: Numbers): Numbers {
  const { numbers, left } = kernelRemainder(a, b);
  for (const row of left) numbers.set(row, b.at(row)!.sign === 0 ? null : a.at(row)!.remainder(b.at(row)!));
  return numbers;
}

function kernelRemainder(a: Numbers, b: Numbers): ReturnType<typeof filled> {
  const scale = Math.max(a.scale, b.scale);
  const units = scratch.doubles(a.length);
  if (kernel.remainderUnits(...unitsOf(a, b), a.length, false, units.byteOffset) === 0)
    return { numbers: complete(units, scale), left: range(0, 0) };
  return filled({ units, scale }, (result) => kernel.finishRemainders(operand(a), operand(b), result));
}

/** For long divisors: `b` times the rounded quotient, unless estimates cannot nearly tell some row's. */
function multiplesWithin(a: Numbers, b: Numbers, mode: Mode): Numbers | undefined {
  const quotients = estimatedQuotients(a, b, mode);
  if (!quotients) return undefined;
  if (quotients.close.length > 0) settleCloseCalls(a, b, mode, quotients);
  return multiply(new Numbers(quotients.counts), b);
}

function estimatedQuotients(a: Numbers, b: Numbers, mode: Mode): Quotients | undefined {
  const [dividends, divisors] = [estimatesOf(a), estimatesOf(b)];
  const counts = scratch.doubles(a.length);
  const close: number[] = [];
  for (let row = 0; row < counts.length; row++) {
    const size = Math.abs(divisors[row]);
    const isMissing = Number.isNaN(dividends[row]) || Number.isNaN(size) || b.units[row] === 0;
    const quotient = isMissing ? NaN : dividends[row] / divisors[row];
    const isInRange = Math.abs(quotient) <= MOST_ESTIMATED && size > LEAST_ESTIMATED && size < Infinity;
    if (!isMissing && !isInRange) return undefined;
    const isClose = Math.abs(quotient - Math.round(quotient)) <= Math.abs(quotient) * ESTIMATE_ERROR;
    if (isClose) close.push(row);
    counts[row] = isClose ? Math.round(quotient) : mode === 'floor' ? Math.floor(quotient) : Math.trunc(quotient);
  }
  return { counts, close, divisors };
}

/** The nearest whole quotient is the one wanted, unless its multiple has gone past the number. */
function settleCloseCalls(a: Numbers, b: Numbers, mode: Mode, { counts, close, divisors }: Quotients): void {
  const multiples = multiply(new Numbers(counts), b);
  const [isAbove, isBelow] = [compare(multiples, a, [FALSE, FALSE, TRUE]), compare(multiples, a, [TRUE, FALSE, FALSE])];
  for (const row of close) {
    const direction = mode === 'floor' ? 1 : Math.sign(counts[row]) * Math.sign(divisors[row]);
    if ((direction > 0 ? isAbove : isBelow).values[row] === TRUE) counts[row] -= direction * Math.sign(divisors[row]);
  }
}
