// A sum that passed over a row of `a - b` for its blank `b` would lose `a`.
import { call, constant, type Expr } from '../expr.js';
import { textOf } from '../syntax.js';
import type { Term } from './term.js';

/** The argument of `sum`, such that reading it refuses a row with only some of its addends. */
export function losingNoRow(term: Term): Expr {
  const guarded = (value: Expr, sum: Term): Expr => {
    const named = sum.addends!.flatMap((addend) => [
      withoutDefault(addend.as('number')),
      constant('text', textOf(addend.ast)),
    ]);
    return call('to whole sum', 'number', value, sum.as('number'), ...named);
  };
  return [...(term.factorSums ?? []), term].filter(isSum).reduce(guarded, term.as('number'));
}

/** A sum that is scaled by a constant is still one. */
export function addendsOf(operator: string, [left, right]: Term[]): Term[] | undefined {
  if ('+-'.includes(operator)) return [left, right].flatMap((arg) => arg.addends ?? (arg.isConstant ? [] : arg));
  if ('*/'.includes(operator) && right.isConstant) return left.addends;
  return operator === '*' && left.isConstant ? right.addends : undefined;
}

/** A notice counts the rows that a lookup table lacks, so a product passes over those. */
export function factorSumsOf(operator: string, args: Term[]): Term[] {
  const terms = operator === '/' ? args.slice(0, 1) : '+-*'.includes(operator) ? args : [];
  const isOwn = ({ addends }: Term): boolean => addends!.every(({ source }) => source?.leaf?.op !== 'joined');
  const isProduct = '*/'.includes(operator) && !args.some(({ isConstant }) => isConstant);
  return [
    ...terms.flatMap(({ factorSums = [] }) => factorSums),
    ...(isProduct ? terms.filter(isSum).filter(isOwn) : []),
  ];
}

/** `greatest(a - b, 0)` would give 0 for a row that lacks `b`. */
export function boundedSumsOf(args: Term[]): Term[] {
  const [bounded, ...others] = args.filter(({ isConstant }) => !isConstant);
  return bounded && others.length === 0 ? [...(bounded.factorSums ?? []), bounded].filter(isSum) : [];
}

function isSum({ addends = [] }: Term): boolean {
  return addends.length > 1;
}

/** A row loses nothing if all that it has of a sum is the zero of `coalesce(b, 0)`. */
function withoutDefault(expr: Expr): Expr {
  const hasDefault =
    expr.op === 'call' && expr.name === 'coalesce' && expr.args.length === 2 && expr.args[1].op === 'constant';
  return hasDefault ? expr.args[0] : expr;
}
