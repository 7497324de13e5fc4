// Results that are rounded once, to the nearest double, and then stand for its shortest decimal.
import { copyInto } from '../../base/arrays.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { nearestRatio, nearestRoot, type Rounded } from '../../scalars/rounding.js';
import { computed, filled, operand } from './results.js';
import type { Numbers } from './numbers.js';

/** The doubles that a column was made from, so that `ln(a / b)` need not find them again. */
const SOURCES = new WeakMap<Numbers, Float64Array>();

/** Each double, which is finite or NaN, as its shortest decimal. NaN is missing. */
export function fromDoubles(doubles: Float64Array): Numbers {
  const fill = (result: number): void => kernel.shortestDecimals(scratch.place(doubles), result);
  return computed({ units: scratch.doubles(doubles.length) }, fill, (row) => doubles[row]);
}

/** The nearest double to each number, in scratch memory. A missing one is NaN. */
export function toDoubles(a: Numbers): Float64Array {
  const doubles = scratch.doubles(a.length);
  if (SOURCES.has(a)) {
    copyInto(doubles, SOURCES.get(a)!);
    return doubles;
  }
  const { left } = filled({ units: doubles }, (result) => kernel.nearestDoubles(operand(a), result));
  for (const row of left) doubles[row] = a.toNumber(row);
  return doubles;
}

/** As `toDoubles`, but a long number's may be a few units off in its last place. `bound` is at least `FARTHEST_ESTIMATE`. */
export function estimatesOf(a: Numbers, bound = Infinity): Float64Array {
  const doubles = scratch.doubles(a.length);
  const { left } = filled({ units: doubles }, (result) => kernel.estimateNumbers(operand(a), result));
  for (const row of left) doubles[row] = Math.min(Math.max(a.estimate(row), -bound), bound);
  return doubles;
}

/** Missing where the divisor is zero. */
export function divide(a: Numbers, b: Numbers): Numbers {
  return rounded(
    a.length,
    (result) => kernel.nearestRatios(operand(a), operand(b), result),
    (row) => (b.at(row)!.sign === 0 ? null : nearestRatio(a.at(row)!, b.at(row)!)),
  );
}

/** Missing where the number is below zero. */
export function squareRoot(a: Numbers): Numbers {
  return rounded(
    a.length,
    (result) => kernel.nearestRoots(operand(a), result),
    (row) => (a.at(row)!.sign < 0 ? null : nearestRoot(a.at(row)!, Decimal.ONE)),
  );
}

/** The doubles that the kernel's `fill` gives, with `exact` for each row that it leaves. */
export function rounded(rows: number, fill: (result: number) => void, exact: (row: number) => Rounded | null): Numbers {
  const doubles = scratch.doubles(rows);
  const { left } = filled({ units: doubles }, fill);
  const numbers = fromDoubles(doubles);
  for (const row of left) {
    numbers.set(row, exact(row));
    doubles[row] = numbers.toNumber(row);
  }
  SOURCES.set(numbers, doubles);
  return numbers;
}
