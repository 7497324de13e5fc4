import type { ValueType } from '../columns/vector.js';
import { readIsoDate } from '../scalars/date-text.js';
import { readNumber } from '../scalars/number-text.js';
import type { Column, Kind } from '../columns/schema.js';
import { spelled } from '../columns/schema.js';
import { call, constant, type Expr } from './expr.js';
import { errorAt, textOf, type Ast, type AstOf } from './syntax.js';

/** `any` takes a cell as written, with the missing markers of its kind. */
export type Want = ValueType | 'any';

/** An expression whose names are resolved. Its place in the query decides how it is read. */
export interface Term {
  ast: Ast;
  /** A `cell` has no type of its own. */
  type: ValueType | 'cell';
  /** For a cell, the kind of its column. Asking may cost a look at the head. */
  kind?: () => Kind;
  /** For a plain column: which, and the name that outputs take from it. */
  column?: Column;
  label?: string;
  isConstant?: boolean;
  /** A count stays whole under `--decimals`. */
  isCount?: boolean;
  /** Text that `min` and `max` may order. */
  isOrdered?: boolean;
  /** `Mon` to `Sun`, which sort in that order. */
  isWeekday?: boolean;
  /** For the label of a period: the form that every one has. */
  labelForm?: { pattern: RegExp; example: string };
  as: (want: Want) => Expr;
}

/** What a term is where nothing else decides. */
export function naturalType(term: Term): ValueType {
  const type = term.type === 'cell' ? term.kind!() : term.type;
  return type === 'empty' ? 'number' : type;
}

/** A term with a type of its own. */
export function fixed(ast: Ast, expr: Expr, traits: Partial<Term> = {}): Term {
  return { ast, type: expr.type, as: (want) => cast(ast, expr, want), ...traits };
}

export function cast(ast: Ast, expr: Expr, want: Want): Expr {
  if (want === 'any' || want === expr.type) return expr;
  if (want === 'text' || expr.type === 'text') return call(`to ${want}`, want, expr);
  const hint =
    expr.type === 'number' && want === 'date' ? 'epoch(x) and epoch_ms(x) read seconds and milliseconds' : undefined;
  throw errorAt(ast, `${textOf(ast)} is a ${expr.type}, where a ${want} is needed`, hint);
}

/** Moves a date to the clock of `zone`. */
export function inZone(expr: Expr, zone: string | undefined): Expr {
  return expr.type === 'date' && zone !== undefined ? call('in zone', 'date', expr, constant('text', zone)) : expr;
}

export function literal(ast: AstOf<'number' | 'string'>, zone?: string): Term {
  const type = ast.kind === 'number' ? 'number' : 'text';
  const as = (want: Want): Expr => {
    const wanted = want === 'any' ? type : want;
    if (wanted === 'text') return constant('text', ast.text.normalize('NFC'));
    if (wanted === 'date' && readIsoDate(ast.text)) return inZone(constant('date', ast.text), zone);
    const number = readNumber(ast.text, 'unsettled');
    if (wanted === 'number' && 'value' in number) return constant('number', number.value.toString());
    if (wanted === 'number' && 'reason' in number && type === 'number') throw errorAt(ast, number.reason);
    const form = wanted === 'date' ? "a date is written '2024-03-01'; " : '';
    throw errorAt(ast, `${textOf(ast)} is not a ${wanted}`, form + backticksHint(ast.text));
  };
  return { ast, type, isConstant: true, as };
}

export function backticksHint(name: string): string {
  return `quotes make text, and a column goes in backticks: \`${spelled(name).replace(/^`|`$/g, '')}\``;
}

/** The text of a term that is a number or a string in the query. */
export function literalText({ ast }: Term): string | undefined {
  return ast.kind === 'number' || ast.kind === 'string' ? ast.text : undefined;
}
