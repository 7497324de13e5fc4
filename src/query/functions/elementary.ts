// Roots, logarithms and `exp`. Where one has no value it is missing, as a division by zero is.
import type { Fault } from '../../base/errors.js';
import { fromDoubles, squareRoot, toDoubles } from '../../columns/numbers/doubles.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import type { Doubt } from '../../columns/vector.js';
import { Elementary } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { Decimal } from '../../scalars/decimal.js';
import type { QueryFunction } from './contract.js';

const SMALLEST_NORMAL = 2.2250738585072014e-308;
const outOfRange = (what: string): Fault => ({
  reason: `${what} is beyond the range of doubles, in which exp and fractional powers are worked out`,
  isFatal: true,
});

/** The nearest doubles. A number that has none is a doubt, if it `matters`. */
export function doublesWithinRange(numbers: Numbers, doubts: Doubt[], matters = (_row: number) => true): Float64Array {
  const doubles = toDoubles(numbers);
  for (const row of rowsBeyondRange(numbers, doubles).filter(matters)) {
    doubts.push({ row, fault: outOfRange('a number') });
    doubles[row] = NaN;
  }
  return doubles;
}

function rowsBeyondRange(numbers: Numbers, doubles: Float64Array): number[] {
  if (numbers.isShort) return [];
  const rows: number[] = [];
  for (let row = 0; row < doubles.length; row++) {
    const size = Math.abs(doubles[row]);
    if (size === Infinity || (size < SMALLEST_NORMAL && numbers.at(row)!.sign !== 0)) rows.push(row);
  }
  return rows;
}

export function resultsWithinRange(doubles: Float64Array, doubts: Doubt[]): Numbers {
  for (let row = doubles.indexOf(Infinity); row >= 0; row = doubles.indexOf(Infinity, row)) {
    doubts.push({ row, fault: outOfRange('a result') });
    doubles[row] = NaN;
  }
  return fromDoubles(doubles);
}

function exponentials([numbers]: Numbers[], doubts: Doubt[]): Numbers {
  const doubles = doublesWithinRange(numbers, doubts);
  kernel.applyElementary(Elementary.Exp, doubles.byteOffset, doubles.length);
  return resultsWithinRange(doubles, doubts);
}

/** A number beyond the range of doubles, such as a p-value of 1e-350, is first scaled by a power of ten. */
function logarithm(name: string, help: string, which: Elementary, ofTen: number): QueryFunction {
  function run([numbers]: Numbers[]): Numbers {
    const doubles = toDoubles(numbers);
    const far = rowsBeyondRange(numbers, doubles);
    const tens = far.map((row) => {
      const { units, scale } = numbers.at(row)!;
      const digits = String(units).length - 1;
      doubles[row] = new Decimal(units, digits).toNumber();
      return digits - scale;
    });
    kernel.applyElementary(which, doubles.byteOffset, doubles.length);
    far.forEach((row, index) => (doubles[row] += tens[index] * ofTen));
    return fromDoubles(doubles);
  }
  return { usage: `${name}(x)`, help, parameters: ['number'], returns: 'number', create: () => run };
}

export const ELEMENTARY: Record<string, QueryFunction> = {
  sqrt: {
    usage: 'sqrt(x)',
    help: 'the square root; missing below zero',
    parameters: ['number'],
    returns: 'number',
    create: () => (args: Numbers[]) => squareRoot(args[0]),
  },
  ln: logarithm('ln', 'the natural logarithm; missing unless x is above zero', Elementary.Ln, Math.LN10),
  log2: logarithm('log2', 'the logarithm to base 2', Elementary.Log2, Math.LN10 * Math.LOG2E),
  log10: logarithm('log10', 'the logarithm to base 10', Elementary.Log10, 1),
  exp: {
    usage: 'exp(x)',
    help: 'e to the power x',
    parameters: ['number'],
    returns: 'number',
    create: () => exponentials,
  },
};
