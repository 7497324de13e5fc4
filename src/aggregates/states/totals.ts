import { add } from '../../columns/numbers/arithmetic.js';
import { Enclosures } from '../../columns/numbers/enclosures.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { Decimal } from '../../scalars/decimal.js';

/** Safe integers, one for each key, times `10^exponent`. */
export interface Term {
  exponent: number;
  units: Float64Array;
}

/** Up to this scale, a power of ten is an exact double. */
const MAX_SCALE = 22;

/** Some keys' exact sums: each is the total of its terms and of what was too large for those. */
export class Totals {
  constructor(
    private readonly length: number,
    readonly terms: readonly Term[],
    readonly huge: ReadonlyMap<number, Decimal>,
  ) {}

  at(index: number): Decimal {
    let sum = this.huge.get(index) ?? Decimal.ZERO;
    for (const { exponent, units } of this.terms) {
      if (units[index] !== 0) sum = sum.plus(new Decimal(BigInt(units[index]), -exponent));
    }
    return sum;
  }

  numbers(): Numbers {
    const sums = this.filledTerms()
      .map(numbersOf)
      .reduce((sum, term) => add(sum, term));
    if (this.huge.size === 0) return sums;
    const whole = sums.first(this.length);
    whole.units = new Float64Array(sums.units);
    for (const index of this.huge.keys()) whole.set(index, this.at(index));
    return whole;
  }

  /** A sum with a huge part is not enclosed. */
  enclosures(): Enclosures {
    const unknown = new Float64Array(this.huge.size > 0 ? this.length : 0);
    for (const index of this.huge.keys()) unknown[index] = NaN;
    const sums = Enclosures.ofSum(this.filledTerms().toSorted((a, b) => a.exponent - b.exponent));
    return unknown.length > 0 ? sums.plus(Enclosures.of(unknown)) : sums;
  }

  /** At least one term, and of several only those that add something. */
  private filledTerms(): readonly Term[] {
    const filled = this.terms.length > 1 ? this.terms.filter(({ units }) => !isAllZero(units)) : this.terms;
    return filled.length > 0 ? filled : [{ exponent: 0, units: new Float64Array(this.length) }];
  }
}

function isAllZero(units: Float64Array): boolean {
  for (let i = 0; i < units.length; i++) if (units[i] !== 0) return false;
  return true;
}

function numbersOf({ exponent, units }: Term): Numbers {
  if (exponent <= 0 && -exponent <= MAX_SCALE) return new Numbers(units, -exponent);
  const numbers = new Numbers(new Float64Array(units.length));
  for (let i = 0; i < units.length; i++) if (units[i] !== 0) numbers.setScaled(i, units[i], -exponent);
  return numbers;
}
