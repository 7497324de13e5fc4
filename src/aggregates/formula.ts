// Statistics that are a quotient of polynomials in a key's count and sums. Each is exact until it is rounded, once.
import { Enclosures } from '../columns/numbers/enclosures.js';
import { Decimal } from '../scalars/decimal.js';
import { nearestRatio, nearestRoot, type Rounded } from '../scalars/rounding.js';
import type { Aggregate, Need } from './contract.js';
import { countOf } from './states/counts.js';
import type { Totals } from './states/totals.js';

/** A formula runs on whole columns of enclosures, and again on Decimals for any key that those leave in doubt. */
export interface Ring<T> {
  plus(other: T): T;
  minus(other: T): T;
  times(other: T): T;
  absolute(): T;
}

/** The answer is empty if `bottom` is zero. */
interface Quotient<T> {
  top: T;
  bottom: T;
}

export interface Formula {
  usage: string;
  help: string;
  arity: 1 | 2;
  /** The sums that it takes, each over the rows that have all of the arguments. */
  sums: Need<Totals>[];
  /** The answer is the root of the quotient's size, with its sign. */
  isRoot?: boolean;
  /** The answer for any lone row, where its terms cancel, which enclosures cannot show. */
  ofOne?: 0 | null;
  quotient<T extends Ring<T>>(n: T, sums: T[], whole: (value: number) => T): Quotient<T>;
}

export function aggregateOf(formula: Formula): Aggregate {
  const { usage, help, arity, isRoot = false, ofOne } = formula;
  const args = Array.from({ length: arity }, (_, index) => index);
  return {
    usage,
    help,
    parameters: args.map(() => 'number'),
    returns: 'number',
    bind({ need }) {
      const countsOf = need(countOf(...args));
      const readers = formula.sums.map(need);
      return (groups) => {
        const counts = countsOf(groups).units;
        const sums = readers.map((read) => read(groups));
        const enclosed = sums.map((totals) => totals.enclosures());
        const whole = (value: number): Enclosures => Enclosures.of(new Float64Array(counts.length).fill(value));
        const { top, bottom } = formula.quotient(Enclosures.of(counts), enclosed, whole);
        return top.over(bottom, isRoot, (key) => {
          if (counts[key] === 1 && ofOne !== undefined) return ofOne;
          const exact = sums.map((totals) => totals.at(key));
          return nearest(
            formula.quotient(Decimal.of(counts[key]), exact, (value) => Decimal.of(value)),
            isRoot,
          );
        });
      };
    },
  };
}

function nearest({ top, bottom }: Quotient<Decimal>, isRoot: boolean): Rounded | null {
  if (bottom.sign === 0) return null;
  return isRoot ? nearestRoot(top.absolute(), bottom.absolute(), top.sign * bottom.sign) : nearestRatio(top, bottom);
}
