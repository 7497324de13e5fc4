import { orderedType } from '../binding/aggregate-arguments.js';
import type { Expr } from '../expr.js';
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';
import { cast, fixed, type Term, type Want } from '../binding/term.js';
import type { WindowCall } from './plan.js';
import { WINDOWS } from './windows.js';

/** The term of a window's call. `add` puts a call in the plan, and gives its place there. */
export function windowTerm(ast: AstOf<'call'>, bind: (arg: Ast) => Term, add: (call: WindowCall) => number): Term {
  const name = ast.name.toLowerCase();
  const { usage, takes, gives, size: sizing } = WINDOWS.get(name)!;
  const [least, most] = [sizing === 'required' ? 2 : 1, sizing ? 2 : 1];
  if (ast.args.length < least || ast.args.length > most || ast.where || ast.isDistinct)
    throw errorAt(ast, `${name} is called as ${usage}`);
  const size = ast.args.length > 1 ? sizeOf(ast.args[1]) : 1;
  const arg = bind(ast.args[0]);
  const label = ast.args.length === 1 && ast.args[0].kind === 'name' ? `${name}_${ast.args[0].name}` : undefined;
  const slot = (expr: Expr): Expr => {
    const index = add({ kind: 'window', name, expr, size });
    return { op: 'derived', type: gives === 'argument' ? expr.type : 'number', index };
  };

  if (takes === 'any') {
    const as = (want: Want): Expr => cast(ast, slot(arg.as(want)), want);
    return { ...arg, ast, label, isConstant: false, addends: undefined, factorSums: undefined, as };
  }
  const expr = slot(arg.as(takes === 'number' ? 'number' : orderedType(arg, false)));
  return fixed(ast, expr, { label, isCount: gives === 'count' || (gives === 'argument' && arg.isCount) });
}

function sizeOf(ast: Ast): number {
  const size = ast.kind === 'number' ? Number(ast.text) : NaN;
  if (Number.isSafeInteger(size) && size >= 1) return size;
  throw errorAt(ast, `${textOf(ast)} is not a number of steps`, 'give a whole number, from 1 up');
}
