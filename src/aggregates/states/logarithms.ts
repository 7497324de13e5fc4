import { toDoubles } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { LOGARITHM_PLACES } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { nearestRatio } from '../../scalars/rounding.js';
import type { Feed, Need } from '../contract.js';
import { Sums } from './sums.js';
import type { Totals } from './totals.js';

const SMALLEST_NORMAL = 2 ** -1022;

/** The sum of the binary logarithms of an argument. A value that is not above zero adds nothing. */
export function logarithmsOf(arg: number): Need<Totals> {
  return { family: 'log2', args: [arg], present: [arg], create: () => new Logarithms() };
}

export function powerOfTwo(exponent: number): Decimal {
  return exponent >= 0 ? new Decimal(2n ** BigInt(exponent), 0) : new Decimal(5n ** BigInt(-exponent), -exponent);
}

class Logarithms extends Sums {
  override add(feed: Feed, [values]: readonly Numbers[]): void {
    const doubles = toDoubles(values);
    const shifts = new Map<number, number>();
    for (let i = 0; i < feed.rows.length; i++) {
      const row = feed.rows[i];
      if (doubles[row] >= SMALLEST_NORMAL && doubles[row] < Infinity) continue;
      const value = doubles[row] < 0 || values.units[row] === 0 ? Decimal.ZERO : values.at(row)!;
      doubles[row] = 1;
      if (value.sign <= 0) continue;
      // It is beyond the range of doubles, and is brought near 1 by a power of two.
      shifts.set(row, Math.round((String(value.units).length - value.scale) * Math.log2(10)));
      doubles[row] = nearestRatio(value, powerOfTwo(shifts.get(row)!)) as number;
    }

    const [wholes, fractions] = [scratch.doubles(doubles.length), scratch.doubles(doubles.length)];
    kernel.splitLogarithms(doubles.byteOffset, doubles.length, wholes.byteOffset, fractions.byteOffset);
    for (const [row, shift] of shifts) wholes[row] += shift;
    super.add(feed, [new Numbers(wholes)]);
    super.add(feed, [new Numbers(fractions, LOGARITHM_PLACES)]);
  }
}
