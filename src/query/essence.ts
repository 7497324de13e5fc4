import type { Expr } from './expr.js';

/** These give their first argument's value. They only refuse rows, or respell a number as its input asks. */
const TRANSPARENT = new Set(['to scalar', 'to whole sum', 'same spelling', 'to plain digits']);

/** An expression without what depends on one input's head, so that two runs of one query have the same. */
export function essenceOf(expr: Expr): Expr {
  // A column that one input left empty has the markers of a number column there, which changes nothing.
  if (expr.op === 'column' && expr.markers === 'all') return { ...expr, markers: 'given' };
  if (expr.op !== 'call') return expr;
  const { op, type, name, args } = expr;
  return TRANSPARENT.has(name) ? essenceOf(args[0]) : { op, type, name, args: args.map(essenceOf) };
}
