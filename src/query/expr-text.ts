import { spelled } from '../columns/schema.js';
import type { Expr } from './expr.js';

/** An expression much as a query would spell it, for messages. What the binder put in to read a value is left out. */
export function exprText(expr: Expr): string {
  if (expr.op === 'column') return spelled(expr.column.name);
  if (expr.op === 'constant') return expr.type === 'number' || expr.type === 'condition' ? expr.text : `'${expr.text}'`;
  if (expr.op !== 'call') return `${expr.op}()`;
  const args = expr.args.map(exprText);
  if (/^(to |in |unmarked$|same spelling$|count items$|has item$)/.test(expr.name)) return args[0];
  return /^(\W+|and|or)$/.test(expr.name) ? `(${args.join(` ${expr.name} `)})` : `${expr.name}(${args.join(', ')})`;
}
