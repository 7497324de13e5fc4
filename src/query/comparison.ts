// How two terms are compared. Nothing that might be a number or a date is ever compared as text by accident.
import type { ValueType } from '../columns/vector.js';
import { readIsoDate, splitDate } from '../scalars/date-text.js';
import { call, type Expr } from './expr.js';
import { errorAt, textOf } from './syntax.js';
import { backticksHint, literalText, naturalType, type Term } from './term.js';

export function compare(operator: string, left: Term, right: Term): Expr {
  refuseConstants(left, right);
  if (operator === '=' && [left, right].some((term) => literalText(term) === '')) {
    throw errorAt(left.ast, 'an empty cell is missing, and equals nothing', 'ask for it with x is missing');
  }
  const isOrdering = operator !== '=' && operator !== '!=';
  const type = comparedAs(left, right, isOrdering);
  refuseOtherForm(left, right, type, isOrdering);
  refuseOtherForm(right, left, type, isOrdering);
  if (isOrdering && [left, right].every((term) => term.isWeekday || literalText(term) !== undefined)) {
    return call(operator, 'condition', ...[left, right].map((term) => call('weekday rank', 'number', term.as('text'))));
  }
  return call(operator, 'condition', left.as(type), right.as(type));
}

/** A list of texts is one look-up; any other list is a comparison for each member. */
export function among(term: Term, members: Term[]): Expr {
  const comparisons = members.map((member) => compare('=', term, member));
  const isTextList = members.every((member) => member.isConstant && comparedAs(term, member, false) === 'text');
  if (!isTextList) return call('or', 'condition', ...comparisons);
  return call('in', 'condition', term.as('text'), ...members.map((member) => member.as('text')));
}

/** In SQL, double quotes name a column. Here they would make a test that is the same for every row. */
export function refuseConstants(...terms: Term[]): void {
  if (!terms.every((term) => term.isConstant)) return;
  const { ast } = terms[0];
  throw errorAt(ast, 'this tests only constants', backticksHint(literalText(terms[0]) ?? textOf(ast)));
}

/** In SQL, `month(d)` is a number. Here it is a label, which `3` or `'03'` would never match. */
function refuseOtherForm({ ast, labelForm, isWeekday }: Term, other: Term, type: ValueType, isOrdering: boolean): void {
  const text = literalText(other);
  if (!labelForm || text === undefined || labelForm.pattern.test(text)) return;
  const { example } = labelForm;
  const isReadable = type === 'date' ? readIsoDate(example) !== undefined : type === 'number' && /^\d+$/.test(example);
  const isBound = isOrdering && type === 'text' && !isWeekday && /^\d{4}/.test(text);
  if (isReadable || isBound) return;
  const reason = `${textOf(ast)} is a label such as '${example}', and ${textOf(other.ast)} is not one`;
  throw errorAt(other.ast, reason, 'month_of_year(x) and hour_of_day(x) give numbers');
}

function comparedAs(left: Term, right: Term, isOrdering: boolean): ValueType {
  const terms = [left, right];
  if (terms.some((term) => term.type === 'date')) return 'date';
  if (terms.some((term) => term.type === 'number')) return 'number';
  if (terms.some((term) => readIsoDate(literalText(term) ?? ''))) return 'date';

  const cells = terms.filter((term) => term.type === 'cell');
  if (cells.length === 2) {
    const kinds = cells.map((cell) => cell.kind!());
    return (['date', 'number', 'text'] as const).find((kind) => kinds.includes(kind)) ?? naturalType(left);
  }
  const other = terms.find((term) => term.type !== 'cell')!;
  const text = literalText(other);
  if (cells.length === 0 || text === undefined) return 'text';

  // A column of numbers or dates is not ordered as text, and a date column is not searched for half a date.
  const mayBeWrong = isOrdering || (/^\d{4}(-\d\d?)?$/.test(text) && !splitDate(text));
  const kind = mayBeWrong ? cells[0].kind!() : 'text';
  return kind === 'date' || (kind === 'number' && isOrdering) ? kind : 'text';
}
