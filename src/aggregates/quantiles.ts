import { absolute, add, multiply, round } from '../columns/numbers/arithmetic.js';
import { toDoubles } from '../columns/numbers/doubles.js';
import { Numbers } from '../columns/numbers/numbers.js';
import { repeated } from '../columns/numbers/repeated.js';
import { gatherIntegers, gatherNumbers, putNumbers } from '../columns/rows/selection.js';
import { spread } from '../columns/rows/stretches.js';
import { inRuns, range } from '../kernel/ranges.js';
import { withScratch } from '../kernel/scratch.js';
import { Decimal } from '../scalars/decimal.js';
import type { Aggregate } from './contract.js';
import { bucketsOf } from './states/ddsketch.js';
import { rankingOf, type Ranking } from './states/ranking.js';
import { valuesOf, type Gathered } from './states/values.js';

const [QUARTER, HALF, THREE_QUARTERS] = ['0.25', '0.5', '0.75'].map((text) => Decimal.parse(text));

/** Linear interpolation between the two nearest ranks: type 7 in R. */
function quantiles(ranking: Ranking, fraction: Decimal): Numbers {
  const { counts } = ranking;
  const gaps = new Numbers(counts.map((count) => Math.max(count - 1, 0)));
  const places = multiply(gaps, repeated(fraction, counts.length));
  const ranks = round(places, 0, 'floor');
  const [below, above] = ranking.neighbours(toDoubles(ranks));
  return add(below, multiply(add(places, ranks, -1), add(above, below, -1)));
}

function exactQuantiles({ counts, values }: Gathered, fraction: Decimal): Numbers {
  return quantiles(rankingOf(counts, values), fraction);
}

/** An aggregate of all of a key's values. */
function ofValues(usage: string, help: string, finish: (all: Gathered, constant: Decimal) => Numbers): Aggregate {
  return {
    usage,
    help,
    parameters: ['number'],
    returns: 'number',
    bind({ need, constants }) {
      const values = need(valuesOf(0));
      return (groups) => finish(values(groups), constants[0]);
    },
  };
}

export const median = ofValues('median(x)', 'the exact median', (all) => exactQuantiles(all, HALF));

export const quantile: Aggregate = {
  ...ofValues('quantile(x, q)', 'the exact quantile, for q from 0 to 1 (R type 7)', exactQuantiles),
  parameters: ['number', 'fraction'],
};

/** The percentile that a name such as `p95` or `p99.9` stands for. */
export function percentileNamed(name: string): Aggregate | undefined {
  if (!/^p(100|[1-9]?\d(\.\d{1,12})?)$/.test(name)) return undefined;
  const fraction = Decimal.parse(`${name.slice(1)}e-2`);
  const help = 'the exact percentile, as in p95(x) or p99.9(x)';
  return ofValues('p0(x) … p100(x)', help, (all) => exactQuantiles(all, fraction));
}

export const iqr = ofValues('iqr(x)', 'p75 less p25', (all) =>
  add(exactQuantiles(all, THREE_QUARTERS), exactQuantiles(all, QUARTER), -1),
);

export const mad = ofValues('mad(x)', 'the median distance from the median, unscaled', ({ counts, values }) => {
  const medians = exactQuantiles({ counts, values }, HALF);
  const owners = spread(range(0, counts.length), counts);
  const distances = Numbers.missing(values.length);
  inRuns(values.length, (rows) =>
    withScratch(() => {
      const differences = add(gatherNumbers(values, rows), gatherNumbers(medians, gatherIntegers(owners, rows)), -1);
      putNumbers(distances, rows[0], absolute(differences));
    }),
  );
  return exactQuantiles({ counts, values: distances }, HALF);
});

export const approxQuantile: Aggregate = {
  usage: 'approx_quantile(x, q)',
  help: 'a quantile to within 1%, in bounded memory',
  parameters: ['number', 'fraction'],
  returns: 'number',
  bind({ need, constants }) {
    const sketches = need(bucketsOf(0));
    return (groups) => quantiles(sketches(groups), constants[0]);
  },
};
