import { compare } from '../../columns/arithmetic.js';
import type { Dates } from '../../columns/dates.js';
import type { Numbers } from '../../columns/numbers.js';
import { canonical, compareText } from '../../base/text.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../columns/truths.js';
import { constantAt, type Operation } from './contract.js';
import { testPerValue } from './per-value.js';

/** A comparison is its truth when the left is less, equal or greater. */
function comparison(less: number, equal: number, greater: number): Operation {
  const truths = [less, equal, greater];
  const truthOf = (order: number): number => (Number.isNaN(order) ? UNKNOWN : truths[1 + +(order > 0) - +(order < 0)]);

  function compareDates([a, b]: Dates[]): Truths {
    const values = new Uint8Array(a.length);
    for (let row = 0; row < values.length; row++) values[row] = truthOf(a.compare(b, row));
    return new Truths(values);
  }

  return {
    create(site) {
      const { type } = site.expr.args[0];
      if (type !== 'text')
        return type === 'number' ? (args: Numbers[]) => compare(args[0], args[1], truths) : compareDates;
      const form = (text: string): string => (site.ignoresCase ? canonical(text, true) : text);
      return testPerValue(site, (a, b) => truthOf(compareText(form(a), form(b))) === TRUE);
    },
  };
}

export const COMPARISONS: Record<string, Operation> = {
  '=': comparison(FALSE, TRUE, FALSE),
  '!=': comparison(TRUE, FALSE, TRUE),
  '<': comparison(TRUE, FALSE, FALSE),
  '<=': comparison(TRUE, TRUE, FALSE),
  '>': comparison(FALSE, FALSE, TRUE),
  '>=': comparison(FALSE, TRUE, TRUE),
  in: {
    create(site) {
      const form = (text: string): string => canonical(text, site.ignoresCase);
      const members = site.expr.args.slice(1);
      if (members.some((member) => member.op !== 'constant')) {
        return testPerValue(site, (text, ...others) => others.some((other) => form(other) === form(text)));
      }
      const wanted = new Set(members.map((_, index) => form(constantAt(site, index + 1)!)));
      return testPerValue(site, (text) => wanted.has(form(text)));
    },
  },
  'is missing': {
    create: () => (args) => Truths.from(args[0].length, (row) => (args[0].isMissing(row) ? TRUE : FALSE)),
  },
};
