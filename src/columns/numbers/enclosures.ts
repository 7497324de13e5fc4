// A quick stand-in for a column of Decimals. See kernel/assembly/numbers/enclosures.ts. Results are in scratch memory.
import { COUPLE_BYTES } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Rounded } from '../../scalars/rounding.js';
import { rounded } from './doubles.js';
import type { Numbers } from './numbers.js';

/** Whole numbers to about 28 digits, with bounds on their errors, times one power of ten. */
export class Enclosures {
  private readonly address: number;

  private constructor(
    private readonly length: number,
    private readonly exponent: number,
    write: (size: number, out: number) => void,
  ) {
    const size = Math.ceil(length / 2) * COUPLE_BYTES;
    this.address = scratch.address(size);
    if (size > 0) write(size, this.address);
  }

  /** Safe integers, times `10^exponent`. */
  static of(integers: Float64Array, exponent = 0): Enclosures {
    return new Enclosures(integers.length, exponent, (...to) => kernel.encloseIntegers(scratch.place(integers), ...to));
  }

  /** The sum of some such terms, of which the first has the least exponent. */
  static ofSum([first, ...others]: readonly { units: Float64Array; exponent: number }[]): Enclosures {
    return new Enclosures(first.units.length, first.exponent, (...to) => {
      kernel.encloseIntegers(scratch.place(first.units), ...to);
      for (const { units, exponent } of others)
        kernel.addScaledIntegers(scratch.place(units), exponent - first.exponent, ...to);
    });
  }

  plus(other: Enclosures, sign = 1): Enclosures {
    const exponent = Math.min(this.exponent, other.exponent);
    const [a, b] = [this.at(exponent), other.at(exponent)];
    return new Enclosures(this.length, exponent, (...to) => kernel.addEnclosures(a.address, b.address, sign, ...to));
  }

  minus(other: Enclosures): Enclosures {
    return this.plus(other, -1);
  }

  times({ address, exponent }: Enclosures): Enclosures {
    const write = (size: number, out: number): void => kernel.multiplyEnclosures(this.address, address, size, out);
    return new Enclosures(this.length, this.exponent + exponent, write);
  }

  absolute(): Enclosures {
    return new Enclosures(this.length, this.exponent, (...to) => kernel.absoluteEnclosures(this.address, ...to));
  }

  /**
   * The double nearest to each quotient, or to its signed root; missing where the divisor is zero. `exact` is asked for
   * the rows that the bounds do not decide.
   */
  over({ address, exponent }: Enclosures, isRoot: boolean, exact: (row: number) => Rounded | null): Numbers {
    const power = this.exponent - exponent;
    return rounded(
      this.length,
      (result) => kernel.nearestQuotients(this.address, address, power, isRoot, result),
      exact,
    );
  }

  private at(exponent: number): Enclosures {
    const places = this.exponent - exponent;
    if (places === 0) return this;
    return new Enclosures(this.length, exponent, (...to) => kernel.scaleEnclosures(this.address, places, ...to));
  }
}
