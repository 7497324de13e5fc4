import { Decimal } from '../scalars/decimal.js';
import { Numbers } from '../columns/numbers.js';
import { nearestRatio, nearestRoot } from '../scalars/rounding.js';
import type { Aggregate, CallSite, Reader } from './contract.js';
import { countOf } from './states/counts.js';
import { productsOf, sumOf } from './states/sums.js';

/** For each key, its count n and the exact value of n Σab − Σa Σb, which is n² times the covariance. */
type Comoments = (index: number) => { n: number; comoment: Decimal };

/** Over the rows that have all of the call's arguments. */
function comoments({ need, types }: CallSite, a: number, b: number): Reader<Comoments> {
  const all = types.map((_, index) => index);
  const readers = [countOf(...all), sumOf(a, ...all), sumOf(b, ...all), productsOf(a, b, ...all)].map(need);
  return (groups) => {
    const [counts, sumsOfA, sumsOfB, products] = readers.map((read) => read(groups));
    return (i) => ({
      n: counts.units[i],
      comoment: counts
        .at(i)!
        .times(products.at(i)!)
        .minus(sumsOfA.at(i)!.times(sumsOfB.at(i)!)),
    });
  };
}

function moment(usage: string, help: string, form: { args: 1 | 2; isSample: boolean; isRoot: boolean }): Aggregate {
  return {
    usage,
    help,
    parameters: form.args === 1 ? ['number'] : ['number', 'number'],
    returns: 'number',
    bind(call) {
      const read = comoments(call, 0, form.args - 1);
      return (groups) => {
        const at = read(groups);
        return Numbers.from(groups.ids.length, (i) => {
          const { n, comoment } = at(i);
          const freedom = form.isSample ? n - 1 : n;
          if (freedom <= 0) return null;
          const divisor = Decimal.of(n).times(Decimal.of(freedom));
          return form.isRoot ? nearestRoot(comoment, divisor) : nearestRatio(comoment, divisor);
        });
      };
    },
  };
}

export const variance = moment('var(x)', 'the sample variance', { args: 1, isSample: true, isRoot: false });
export const stddev = moment('stddev(x)', 'the sample standard deviation', { args: 1, isSample: true, isRoot: true });
export const cov = moment('cov(x, y)', 'the sample covariance', { args: 2, isSample: true, isRoot: false });
export const variancePop = moment('var_pop(x)', 'the population variance', { args: 1, isSample: false, isRoot: false });
export const stddevPop = moment('stddev_pop(x)', 'the population standard deviation', {
  args: 1,
  isSample: false,
  isRoot: true,
});

export const corr: Aggregate = {
  usage: 'corr(x, y)',
  help: "Pearson's correlation; empty if either column is constant",
  parameters: ['number', 'number'],
  returns: 'number',
  bind(call) {
    const readers = [comoments(call, 0, 1), comoments(call, 0, 0), comoments(call, 1, 1)];
    return (groups) => {
      const moments = readers.map((read) => read(groups));
      return Numbers.from(groups.ids.length, (i) => {
        const [xy, xx, yy] = moments.map((at) => at(i).comoment);
        const divisor = xx.times(yy);
        return divisor.sign === 0 ? null : nearestRoot(xy.times(xy), divisor, xy.sign);
      });
    };
  },
};
