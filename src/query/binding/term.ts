import type { ValueType } from '../../columns/vector.js';
import type { Kind } from '../../columns/schema.js';
import { call, constant, type Expr } from '../expr.js';
import { checkedMarks, readingOf, type Origin } from './origin.js';
import type { NamedColumn } from '../rows/catalog.js';
import { errorAt, textOf, type Ast } from '../syntax.js';

/** `any` takes a cell as written, with the missing markers of its kind. */
export type Want = ValueType | 'any';

/** An expression whose names are resolved. Its place in the query decides how it is read. */
export interface Term {
  ast: Ast;
  /** A `cell` has no type of its own. */
  type: ValueType | 'cell';
  /** For a cell, the kind of its column, and whether it holds truth values. Asking may cost a look at the head. */
  kind?: () => Kind;
  isTruth?: () => boolean;
  /** For a column or its key: whether those are booleans of JSON or a workbook, which have no spelling of their own. */
  isBoolean?: () => boolean;
  /** For a cell, and for text that is made from one. */
  origin?: Origin;
  /** For a date or a label that is made from a cell. A constant beside it has that column's order of day and month. */
  dateOrigin?: Origin;
  /** For a part of a cell, which need not be of its kind: the kind of the whole. */
  partOf?: () => Kind;
  /** For a plain column: which, and the name that outputs take from it. */
  source?: NamedColumn;
  label?: string;
  isConstant?: boolean;
  /** It may be a JSON array or object. */
  mayNest?: boolean;
  /** For a column of a table: whether its cells are JSON arrays, written as text. */
  spellsArrays?: () => boolean;
  /** For a `split` into rows: it reads as a list, and stands for each part. */
  isSplit?: boolean;
  /** For `date(x)`, which in SQL would drop the time of day: how the query spells `x`. */
  timeKeptOf?: string;
  /**
   * For `a + b - c`, which may be scaled, rounded, unsigned or chosen beside a constant: those of its terms that are
   * no constants.
   */
  addends?: Term[];
  /** For `(a - b) * c + d`: the sums that are multiplied by a variable, or bounded by a constant. */
  factorSums?: Term[];
  /** For the value of `--unpivot`: the terms that it stands for in turn. */
  choices?: Term[];
  /** A count stays whole under `--decimals`. */
  isCount?: boolean;
  /** Text that in some rows is a number which `--decimals` rounds. */
  mayBeMeasure?: boolean;
  /** Text that `min` and `max` may order. */
  isOrdered?: boolean;
  /** `Mon` to `Sun`, which sort in that order. */
  isWeekday?: boolean;
  /** For the key of `--unpivot`: the columns' names, unless they are numbers or dates. */
  inOwnOrder?: () => string[] | undefined;
  /** For a label that has a time of day, under `--tz`: the zone, in which an hour may come twice. */
  clockZone?: string;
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
  return { ast, type: expr.type, as: (want) => cast(ast, expr, want, traits.origin), ...traits };
}

/** Text is read by the rules of its `origin`. */
export function cast(ast: Ast, expr: Expr, want: Want, origin?: Origin): Expr {
  if (want === 'any' || want === expr.type) return expr;
  if (want === 'text') return call('to text', want, expr);
  if (expr.type === 'text') {
    const reading = readingOf(origin, want === 'condition' ? 'text' : want);
    return inZone(
      { ...call(`to ${want}`, want, want === 'number' ? checkedMarks(expr, origin) : expr), ...reading },
      origin?.zone,
    );
  }
  const hint = CAST_HINTS[`${expr.type} to ${want}`];
  throw errorAt(ast, `${textOf(ast)} is a ${expr.type}, where a ${want} is needed`, hint);
}

const CAST_HINTS: Partial<Record<string, string>> = {
  'number to date': 'epoch(x) and epoch_ms(x) read seconds and milliseconds',
  'condition to number': 'if(condition, 1, 0) makes a number of it',
  'date to number': 'days(a, b) and seconds(a, b) give the time between two dates',
};

/** A term's text, for a comparison or a text function. A JSON array or object is not its text, and is refused. */
export function scalarText(term: Term): Expr {
  return term.mayNest ? call('to scalar', 'text', term.as('text')) : term.as('text');
}

/** Moves a date to the clock of `zone`. */
export function inZone(expr: Expr, zone: string | undefined): Expr {
  return expr.type === 'date' && zone !== undefined ? call('in zone', 'date', expr, constant('text', zone)) : expr;
}

/** Read as a date, a label with no offset is of the first time that the zone's clocks show it. */
export function onClock(term: Term, clockZone: string | undefined): Term {
  if (clockZone === undefined) return term;
  const as = (want: Want): Expr =>
    want === 'date' ? call('with offset', want, term.as(want), constant('text', clockZone)) : term.as(want);
  return { ...term, clockZone, as };
}

/** How a text is ordered and compared, which stays so when it becomes a key or a column of a pivot. */
export type Ordering = Pick<Term, 'isOrdered' | 'isWeekday' | 'labelForm' | 'clockZone'>;

export function orderingOf({ isOrdered, isWeekday, labelForm, clockZone }: Term): Ordering {
  return { isOrdered, isWeekday, labelForm, clockZone };
}

/** The one label that reads as a number. */
export function isYear({ labelForm }: Term): boolean {
  return /^\d+$/.test(labelForm?.example ?? '');
}

/** The text of a term that is a number or a string in the query. */
export function literalText({ ast }: Term): string | undefined {
  return ast.kind === 'number' || ast.kind === 'string' ? ast.text : undefined;
}
