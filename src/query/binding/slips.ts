// Arguments that are meant to be data, and have no column in them.
import type { Binder } from './binder.js';
import { backticksHint } from './literal.js';
import { errorAt, leavesOfAst, textOf, type Ast } from '../syntax.js';
import { literalText, type Term } from './term.js';

/** `"price"` in quotes is a slip of SQL habit, and `2020 - 2019` one of a table with a column for each year. */
export function refuseNamesAsConstants(term: Term, binder: Binder): void {
  const text = literalText(term);
  if (text !== undefined && binder.isColumn(text)) throw namesAColumn(term.ast, text);
  if (!term.isConstant || binder.isVersion1) return;
  const named = numbersIn(term.ast).find((number) => binder.isColumn(textOf(number)));
  if (named) throw namesAColumn(named, textOf(named));
}

/** `3-2` is 1, but whoever gives it as a value means two columns, of which the input has `width`. */
export function refusePositionsAsConstants({ ast, isConstant }: Term, width: number): void {
  const numbers = isConstant ? numbersIn(ast) : [];
  const isPosition = (number: Ast): boolean => /^[1-9]\d*$/.test(textOf(number)) && Number(textOf(number)) <= width;
  if (!numbers.some(isPosition)) return;
  const spelling = textOf(ast).replace(/(?<![\w.])[1-9]\d*(?![\w.])/g, (digits) =>
    Number(digits) <= width ? `$${digits}` : digits,
  );
  const hint = `a column by its position is written ${spelling}, in single quotes in a shell; count counts rows`;
  throw errorAt(ast, `${textOf(ast)} has no column in it`, hint);
}

/** In SQL `||` joins texts, and here it is `or`. */
export function refuseJoinedText([first, ...rest]: Term[]): void {
  const between = first.ast.source.slice(first.ast.end, rest[0].ast.start);
  const isText = (term: Term): boolean => term.type === 'text' || (term.kind?.() === 'text' && !term.isTruth?.());
  if (between.includes('||') && [first, ...rest].every(isText))
    throw errorAt(first.ast, '|| joins conditions, and these are texts', 'concat(a, b) joins texts');
}

function numbersIn(ast: Ast): Ast[] {
  return leavesOfAst(ast).filter(({ kind }) => kind === 'number');
}

function namesAColumn(ast: Ast, name: string): Error {
  const hint = ast.kind === 'number' ? `such a name goes in backticks: \`${name}\`` : backticksHint(name);
  return errorAt(ast, `${textOf(ast)} is a constant here, but it also names a column`, hint);
}
