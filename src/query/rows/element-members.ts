import { pushUnder } from '../../base/arrays.js';
import { columnKey } from '../../columns/schema.js';
import { inputsOf, type Expr } from '../expr.js';
import { rowExprsOf, type Plan } from '../plan.js';

/**
 * By their keys, the columns that a plan reads only as lists of objects, each with the members at which its paths start.
 * A format that stores members apart can leave the others unread.
 */
export function elementMembers(plan: Plan): [string, string[]][] {
  const members = new Map<string, string[]>();
  const whole = new Set<string>();

  const visit = (expr: Expr): void => {
    if (expr.op === 'column') whole.add(columnKey(expr.column));
    const list = 'list' in expr ? expr.list : undefined;
    if (list?.cells.op !== 'column' || list.separator !== undefined) return inputsOf(expr).forEach(visit);
    if (expr.op !== 'element') return;
    const key = columnKey(list.cells.column);
    const start = expr.path.at(0);
    if (typeof start === 'string') pushUnder(members, key, start);
    else whole.add(key);
  };

  rowExprsOf(plan).forEach(visit);
  for (const step of plan.rowSteps ?? []) if (step.operator === 'lookup') step.on.forEach(visit);
  return [...members].filter(([key]) => !whole.has(key));
}
