import { toDoubles } from '../columns/numbers/doubles.js';
import { Enclosures } from '../columns/numbers/enclosures.js';
import { Numbers } from '../columns/numbers/numbers.js';
import { Decimal } from '../scalars/decimal.js';
import { nearestRatio } from '../scalars/rounding.js';
import type { Aggregate } from './contract.js';
import { countOf } from './states/counts.js';
import { extremeOf } from './states/extremes.js';
import { logarithmsOf, powerOfTwo } from './states/logarithms.js';
import type { Totals } from './states/totals.js';

/** Each logarithm is rounded, which leaves so many digits right: the mean of 2 and 8 is 4. */
const DIGITS = 15;
/** See `factorOf`. The means that have one exponent have one of two numbers of places. */
const FACTORS = new Map<number, [number, number]>();

export const geomean: Aggregate = {
  usage: 'geomean(x)',
  help: `the geometric mean, to ${DIGITS} digits; empty if a value is negative`,
  parameters: ['number'],
  returns: 'number',
  bind({ need }) {
    const readers = [need(logarithmsOf(0)), need(countOf(0)), need(extremeOf(0, -1))] as const;
    return (groups) => {
      const [sums, counts, lowest] = [readers[0](groups), readers[1](groups).units, readers[2](groups)];
      // The mean logarithm's whole part is taken off exactly, so that all of a double's digits go to the rest.
      const exponents = meansLess(sums, counts, new Float64Array(counts.length)).map((mean) => Math.round(mean) || 0);
      const fractions = meansLess(sums, counts, exponents);
      const means = Numbers.missing(counts.length);
      for (let key = 0; key < means.length; key++) {
        const sign = Math.sign(lowest.estimate(key)) || lowest.at(key)?.sign;
        if (sign === 0) means.setScaled(key, 0, 0);
        if (sign === 1) setRounded(means, key, Math.exp(fractions[key] * Math.LN2), exponents[key]);
      }
      return means;
    };
  },
};

/** The double nearest to each key's mean less a whole number. */
function meansLess(sums: Totals, counts: Float64Array, wholes: Float64Array): Float64Array {
  const divisors = Enclosures.of(counts);
  const rests = sums.enclosures().minus(divisors.times(Enclosures.of(wholes)));
  const means = rests.over(divisors, false, (key) => {
    const count = Decimal.of(counts[key]);
    return nearestRatio(sums.at(key).minus(count.times(Decimal.of(wholes[key]))), count);
  });
  return toDoubles(means);
}

/** Sets a row to the first digits of `mantissa * 2^exponent`. */
function setRounded(numbers: Numbers, row: number, mantissa: number, exponent: number): void {
  const places = DIGITS - 1 - Math.floor((Math.log(mantissa) + exponent * Math.LN2) * Math.LOG10E);
  const [high, low] = factorOf(exponent, places);
  const near = mantissa * high;
  const digits = Math.round(near);
  numbers.setScaled(row, digits + Math.round(near - digits + mantissa * low), places);
}

/** `2^exponent * 10^places`, as the sum of two doubles. */
function factorOf(exponent: number, places: number): [number, number] {
  const key = 2 * exponent + (places & 1);
  let factor = FACTORS.get(key);
  if (factor) return factor;
  const exact = powerOfTwo(exponent).times(new Decimal(1n, -places));
  const high = exact.toNumber();
  // It is above 10^13, where doubles are whole 512ths, so ten places spell `high` exactly.
  factor = [high, exact.minus(Decimal.parse(high.toFixed(10))).toNumber()];
  FACTORS.set(key, factor);
  return factor;
}
