import { compare } from '../../columns/numbers/arithmetic.js';
import { compareDates } from '../../columns/dates/order.js';
import { choose, missingIn } from '../../columns/rows/choices.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { compareTexts } from '../../columns/texts/operations.js';
import type { Texts } from '../../columns/texts/texts.js';
import { FALSE, TRUE, type Truths } from '../../columns/truths.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import { isClock, placesOf } from '../../scalars/natural-order.js';
import { comparedAs, watchedAmong } from '../binding/compared-as.js';
import { call, type Expr } from '../expr.js';
import { fixed, scalarText } from '../binding/term.js';
import { boundedSumsOf } from '../binding/whole-sums.js';
import { errorAt } from '../syntax.js';
import type { Operation, QueryFunction, Site } from './contract.js';
import { orderWatcher } from './natural-order.js';
import { textTest } from './text-arguments.js';

/** A comparison is its truths for when the left is less, equal and greater. */
const TRUTHS = {
  '=': [FALSE, TRUE, FALSE],
  '!=': [TRUE, FALSE, TRUE],
  '<': [TRUE, FALSE, FALSE],
  '<=': [TRUE, TRUE, FALSE],
  '>': [FALSE, FALSE, TRUE],
  '>=': [FALSE, TRUE, TRUE],
};

type Comparer = { compare(args: Vector[], doubts: Doubt[]): Truths }['compare'];

function comparer(site: Site, truths: readonly number[], sides: Expr[] = site.expr.args): Comparer {
  const { type } = sides[0];
  if (type === 'number') return ([a, b]: Numbers[]) => compare(a, b, truths);
  if (type === 'date') return ([a, b]: Dates[]) => compareDates(a, b, truths);
  const test = textTest({ ...site, expr: { ...site.expr, args: sides } }, (a, b) => compareTexts(a, b, truths));
  if (site.expr.watched === undefined) return test;
  const hasConstant = site.expr.args.some(({ op }) => op === 'constant');
  const clock = sides.findIndex((side) => side.op === 'constant' && [...placesOf(side.text).keys()].some(isClock));
  const watch = orderWatcher({
    truths,
    name: site.expr.watched,
    hasConstant,
    hasPlaceless: sides.some((side) => side.op === 'constant' && placesOf(side.text).size === 0),
    timed: clock < 0 ? undefined : 1 - clock,
  });
  return (args: Texts[], doubts) => {
    const byText = test(args);
    watch(args, byText, doubts);
    return byText;
  };
}

/** As in `x >= low and x <= high`, the high bound is looked at only where the low one is met. */
const between: Operation = {
  create(site) {
    const [subject, low, high] = site.expr.args;
    const isFrom = comparer(site, TRUTHS['>='], [subject, low]);
    const isUpTo = comparer(site, TRUTHS['<='], [subject, high]);
    return ([values, lows, highs], doubts) => isFrom([values, lows], doubts).and(isUpTo([values, highs], doubts));
  },
  reached: {
    from: 2,
    rows(_index, [values, lows]) {
      // Texts may yet be ordered otherwise, so the bound's value matters in every row.
      const isFrom = inPlainOrder(values, lows, TRUTHS['>=']);
      return isFrom.unless(isFrom.not());
    },
  },
  isLight: true,
};

function inPlainOrder(a: Vector, b: Vector, truths: readonly number[]): Truths {
  if (a.type === 'number') return compare(a, b as Numbers, truths);
  if (a.type === 'date') return compareDates(a, b as Dates, truths);
  return compareTexts(a as Texts, b as Texts, truths).unless(missingIn(a).or(missingIn(b)));
}

export const COMPARISONS: Record<string, Operation> = {
  ...Object.fromEntries(
    Object.entries(TRUTHS).map(([name, truths]) => [
      name,
      { create: (site: Site) => comparer(site, truths), isLight: true },
    ]),
  ),
  between,
  'is missing': { create: () => (args) => missingIn(args[0]), isLight: true },
};

/** Its arguments are of the type that they would be compared as. Of equal ones it gives the first. */
function extreme(name: string, help: string, truths: readonly number[]): QueryFunction {
  return {
    usage: `${name}(a, b…)`,
    help: `the ${help} of those that are not missing`,
    parameters: ['any', 'any'],
    repeats: true,
    returns: 'number',
    bind(args, { ast }) {
      if (args.some(({ isWeekday }) => isWeekday))
        throw errorAt(ast, `${name} would order weekdays as text`, '< and > put Monday first');
      const types = args.slice(1).map((other) => comparedAs(args[0], other, true, false));
      const type = (['date', 'number', 'condition'] as const).find((each) => types.includes(each)) ?? 'text';
      const exprs = args.map((arg) => (type === 'text' ? scalarText(arg) : arg.as(type === 'date' ? type : 'number')));
      const { origin, isOrdered, labelForm } = args.find((arg) => !arg.isConstant) ?? {};
      const traits = type === 'text' ? { origin, isOrdered, labelForm } : { isCount: args.every((arg) => arg.isCount) };
      const watched = type === 'text' ? watchedAmong(args) : undefined;
      return fixed(
        ast,
        { ...call(name, exprs[0].type, ...exprs), watched },
        {
          ...traits,
          factorSums: boundedSumsOf(args),
          isConstant: args.every((arg) => arg.isConstant),
        },
      );
    },
    create(site) {
      const beats = comparer(site, truths, [site.expr, site.expr]);
      return (args, doubts) =>
        args.reduce((best, next) => choose(beats([next, best], doubts).or(missingIn(best)), next, best));
    },
  };
}

export const EXTREMES = {
  least: extreme('least', 'lowest', TRUTHS['<']),
  greatest: extreme('greatest', 'highest', TRUTHS['>']),
};
