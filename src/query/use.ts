// What a plan does with its input's rows, as far as it bears on guesses about them.
import type { ColumnExpr } from '../columns/input-expr.js';
import { inputsOf, type Expr } from './expr.js';
import { matchedExprsOf, rowExprsOf, type Call, type Plan } from './plan.js';

/** The columns that it groups by or tests. */
export function selectingColumns({ keys, where, condition, calls }: Plan): ColumnExpr[] {
  const others = [where, condition, ...calls.flatMap((call) => [...call.args, call.where])];
  return [...keys.flatMap(ownColumnsOf), ...others.flatMap((expr) => (expr ? testedIn(expr) : []))];
}

/** Whether a row with nothing in the columns that it reads could change the result. */
export function countsRows({ keys, calls, top }: Plan): boolean {
  const skipsMissing = ({ aggregate, args }: Call): boolean =>
    aggregate !== 'missing' && args.length > 0 && args.every(({ op }) => op === 'column');
  return keys.length > 0 || top !== undefined || !calls.every(skipsMissing);
}

export function readsFileNames(plan: Plan): boolean {
  const isRead = (expr: Expr): boolean => expr.op === 'file' || inputsOf(expr).some(isRead);
  return [...rowExprsOf(plan), ...matchedExprsOf(plan)].some(isRead);
}

/** To group by a lookup table's column is not to group by the column that it is matched on. */
function ownColumnsOf(expr: Expr): ColumnExpr[] {
  if (expr.op === 'joined') return [];
  return expr.op === 'column' ? [expr] : inputsOf(expr).flatMap(ownColumnsOf);
}

function testedIn(expr: Expr): ColumnExpr[] {
  if (expr.op !== 'call') return [];
  return expr.type === 'condition' ? ownColumnsOf(expr) : expr.args.flatMap(testedIn);
}
