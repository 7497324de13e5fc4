import { add } from '../columns/arithmetic.js';
import { Decimal } from '../scalars/decimal.js';
import { Numbers } from '../columns/numbers.js';
import type { Aggregate, Need } from './contract.js';
import { bucketsOf } from './states/ddsketch.js';
import { valuesOf, type Ranking } from './states/values.js';

/** Linear interpolation between the two nearest ranks: type 7 in R. */
function quantiles({ counts, at }: Ranking, fraction: Decimal): Numbers {
  return Numbers.from(counts.length, (index) => {
    if (counts[index] === 0) return null;
    if (counts[index] === 1) return at(index, 0);
    const place = fraction.times(Decimal.of(counts[index] - 1));
    const whole = place.rounded(0, 'floor');
    const rest = place.minus(whole);
    const rank = Number(whole.unitsAt(0));
    const below = at(index, rank);
    return rest.sign === 0 ? below : below.plus(rest.times(at(index, rank + 1).minus(below)));
  });
}

/** The quantile at `fraction`, or else at the call's constant. */
function quantileOf(usage: string, help: string, state: Need<Ranking>, fraction?: Decimal): Aggregate {
  return {
    usage,
    help,
    parameters: fraction ? ['number'] : ['number', 'fraction'],
    returns: 'number',
    bind({ need, constants }) {
      const ranking = need(state);
      return (groups) => quantiles(ranking(groups), fraction ?? constants[0]);
    },
  };
}

const percent = (value: number): Decimal => new Decimal(BigInt(value), 2);

export const median = quantileOf('median(x)', 'the exact median', valuesOf(0), percent(50));
export const quantile = quantileOf('quantile(x, q)', 'the exact quantile, for q from 0 to 1 (R type 7)', valuesOf(0));
export const approxQuantile = quantileOf(
  'approx_quantile(x, q)',
  'a quantile to within 1%, in bounded memory',
  bucketsOf(0),
);

export function percentile(rank: number): Aggregate {
  return quantileOf('p0(x) … p100(x)', 'the exact percentile, as in p95(x)', valuesOf(0), percent(rank));
}

export const iqr: Aggregate = {
  usage: 'iqr(x)',
  help: 'p75 less p25',
  parameters: ['number'],
  returns: 'number',
  bind({ need }) {
    const read = need(valuesOf(0));
    return (groups) => {
      const ranking = read(groups);
      return add(quantiles(ranking, percent(75)), quantiles(ranking, percent(25)), -1);
    };
  },
};
