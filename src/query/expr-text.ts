import { listed } from '../base/wording.js';
import { pathText } from '../columns/json/paths.js';
import { spelled } from '../columns/schema.js';
import { leavesOf, signatureOf, type Expr, type List } from './expr.js';

/** An expression much as a query would spell it, for messages. What the binder put in to read a value is left out. */
export function exprText(expr: Expr): string {
  if (expr.op === 'element') return elementText(expr.list) + pathText(expr.path);
  if (expr.op === 'first') return `first of ${elementText(expr.list)}`;
  if (expr.op === 'unpivoted') return listed(expr.choices.map(exprText), 3);
  if (expr.op === 'column' || expr.op === 'joined') return spelled(expr.column.name);
  if (expr.op === 'constant') return expr.type === 'number' || expr.type === 'condition' ? expr.text : `'${expr.text}'`;
  if ('index' in expr) return 'a value';
  if (expr.op !== 'call') return `${expr.op}()`;
  const args = expr.args.map(exprText);
  if (expr.name === 'in') return `(${args[0]} in (${args.slice(1).join(', ')}))`;
  if (expr.name === 'between') return `(${args[0]} between ${args[1]} and ${args[2]})`;
  if (/^(to |in |unmarked|same spelling$|has item$)/.test(expr.name)) return args[0];
  if (expr.name === 'count items') return `length(${args[0]})`;
  return /^(\W+|and|or)$/.test(expr.name) ? `(${args.join(` ${expr.name} `)})` : `${expr.name}(${args.join(', ')})`;
}

/** What the units of a text are checked under: its name in messages, or in a result its signature. A constant has none. */
export function subjectOf(expr: Expr): string | undefined {
  const leaves = leavesOf(expr).filter(({ op }) => op !== 'constant');
  if (leaves.length === 0) return undefined;
  return leaves.some((leaf) => 'index' in leaf) ? signatureOf(expr) : exprText(expr);
}

export function elementText({ cells, separator }: List): string {
  return separator === undefined ? `${exprText(cells)}[]` : `split(${exprText(cells)}, '${separator}')`;
}
