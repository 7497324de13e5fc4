// How two terms are compared. Nothing that might be a number, a date or a truth value is compared as text by accident.
import type { ValueType } from '../../columns/vector.js';
import { spellingsOfPeriod } from '../../scalars/calendar-names.js';
import { readIsoDate } from '../../scalars/date-text.js';
import { Decimal } from '../../scalars/decimal.js';
import { readNumber } from '../../scalars/number-text.js';
import { AFTER_YEAR, readPeriodLabel } from '../../scalars/period-labels.js';
import { readTruth } from '../../scalars/truth-text.js';
import type { Binder } from './binder.js';
import { respellingsOfClock } from './clocks.js';
import { comparedAs, watchedAmong } from './compared-as.js';
import { call, constant, type Expr } from '../expr.js';
import { amongColumns, backticksHint, literal } from './literal.js';
import { withoutDollars, withSpeltMarkers } from './compared-cells.js';
import { errorAt, textOf } from '../syntax.js';
import { isYear, literalText, scalarText, type Term } from './term.js';

const AMOUNT = /^(-?[$£€]?(?!0\d)[\d.,]+(?: ?€)?)( ?%)?$/;

type Setting = Pick<Binder, 'zone' | 'isVersion1'>;

export function compare(operator: string, sides: Term[], { zone, isVersion1 }: Setting): Expr {
  const [left, right] = amongColumns(sides, zone);
  const isOrdering = operator !== '=' && operator !== '!=';
  const type = checkedType(operator, left, right, isVersion1);
  if (isOrdering && [left, right].every((term) => term.isWeekday || literalText(term) !== undefined)) {
    return call(operator, 'condition', ...[left, right].map((term) => call('weekday rank', 'number', term.as('text'))));
  }
  if (type === 'text' && isOrdering && !isVersion1) {
    const byText = call(operator, 'condition', cutToBound(left, right), cutToBound(right, left));
    return { ...byText, watched: watchedAmong([left, right]) };
  }
  const test = (as: ValueType, name = operator): Expr =>
    call(name, 'condition', ...readAll([left, right], as, isVersion1));
  if (!isOrdering && left.timeKeptOf && right.timeKeptOf && !isVersion1) {
    const dates = readAll([left, right], type, isVersion1);
    return call('to same as days', 'condition', test(type), ...dates, constant('text', left.timeKeptOf));
  }
  const [cell, other] = left.type === 'cell' || left.partOf ? [left, right] : [right, left];
  if (type !== 'text' || isVersion1 || [...numbersQuoted(other, cell), ...respelt(other, cell)].length === 0)
    return test(type);
  const isEqual = among(cell, [other], { zone, isVersion1 });
  return operator === '=' ? isEqual : call('not', 'condition', isEqual);
}

/** The constants of each type in the list are one look-up; any other member is a comparison. */
export function among(term: Term, list: Term[], setting: Setting): Expr {
  const members = amongColumns([term, ...list], setting.zone).slice(1);
  const constants = new Map<ValueType, Term[]>();
  const others: Expr[] = [];
  for (const member of members) {
    const type = checkedType('=', term, member, setting.isVersion1);
    if (type === 'condition' || literalText(member) === undefined) others.push(compare('=', [term, member], setting));
    else if (constants.has(type)) constants.get(type)!.push(member);
    else constants.set(type, [member]);
  }
  const lookUp = (type: ValueType, own: Term[]): Expr => ({
    ...call('in', 'condition'),
    args: readAll([term, ...own], type, setting.isVersion1),
  });
  const lookUps = [...constants].map(([type, own]) => {
    if (type !== 'text' || setting.isVersion1) return lookUp(type, own);
    const byText = lookUp(type, [...own, ...own.flatMap((each) => respelt(each, term))]);
    const numbers = own.flatMap((each) => numbersQuoted(each, term));
    return numbers.length > 0 ? unambiguous(byText, lookUp('number', numbers), term) : byText;
  });
  const tests = [...lookUps, ...others];
  return tests.length === 1 ? tests[0] : { ...call('or', 'condition'), args: tests };
}

/** In SQL, double quotes name a column. Here they would make a test that is the same for every row. */
export function refuseConstants(...terms: Term[]): void {
  if (!terms.every((term) => term.isConstant)) return;
  const { ast } = terms[0];
  const text = literalText(terms[0]) ?? textOf(ast);
  const byPosition = text.length < 4 ? `; the one at that position is $${text}` : '';
  const byNumber = `a column of that name goes in backticks: \`${text}\`${byPosition}`;
  throw errorAt(ast, 'this tests only constants', /^\d+$/.test(textOf(ast)) ? byNumber : backticksHint(text));
}

/** The type by which two terms compare, unless the comparison could only mislead. */
function checkedType(operator: string, left: Term, right: Term, isVersion1: boolean): ValueType {
  refuseConstants(left, right);
  if (operator === '=' && [left, right].some((term) => literalText(term) === '')) {
    throw errorAt(left.ast, 'an empty cell is missing, and equals nothing', 'ask for it with x is missing');
  }
  const isOrdering = operator !== '=' && operator !== '!=';
  const type = comparedAs(left, right, isOrdering, isVersion1);
  if (type === 'number' && !isVersion1) {
    refuseCopiedThousands(left, right);
    refuseShortYear(left, right);
  }
  if (!isVersion1 && !isOrdering) refuseUnrealPeriod(left, right);
  refuseOtherForm(left, right, type, isOrdering);
  refuseOtherForm(right, left, type, isOrdering);
  return type;
}

/** A number in a query has a decimal point, but in quotes, or with a needless zero, it looks like a copy of a cell. */
function refuseCopiedThousands(...terms: Term[]): void {
  const bound = terms.find((term) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(literalText(term) ?? ''));
  if (!bound) return;
  const text = literalText(bound)!;
  const isCopy = bound.ast.kind === 'string' || text.endsWith('0');
  if (!isCopy || !terms.some((term) => term.origin?.rules('number').mark === 'comma')) return;
  const hint = `write the number as ${text.replace('.', '')} or ${Number(text)}`;
  throw errorAt(bound.ast, `${textOf(bound.ast)} reads two ways beside a column with decimal commas`, hint);
}

function refuseShortYear(...terms: Term[]): void {
  const short = terms.find((term) => /^\d\d$/.test(literalText(term) ?? ''));
  if (short && terms.some(isYear))
    throw errorAt(short.ast, `${textOf(short.ast)} is no year`, 'a year has four digits');
}

/** As a bound, `2023-W53` still says where a range ends. */
function refuseUnrealPeriod(...terms: Term[]): void {
  const label = terms.find((term) => /^\d{4}-(?:W?\d\d|Q\d)$/.test(literalText(term) ?? ''));
  if (label && terms.some(({ labelForm }) => labelForm) && !readPeriodLabel(literalText(label)!))
    throw errorAt(label.ast, `there is no period ${textOf(label.ast)}`);
}

function readAll(terms: Term[], type: ValueType, isVersion1: boolean): Expr[] {
  const exprs = terms.map((term) => read(term, type));
  if (isVersion1) return exprs;
  if (type === 'number') return withoutDollars(exprs, terms);
  return type === 'text' ? withSpeltMarkers(exprs, terms) : exprs;
}

/** Truth values compare as 1 and 0. */
function read(term: Term, type: ValueType): Expr {
  if (type === 'condition') return call('to one or zero', 'number', term.as(type));
  return type === 'text' ? scalarText(term) : term.as(type);
}

/**
 * Beside a column of numbers, `'1.50'` may mean that number, and `'10%'` 10 or 0.1. With a leading zero it is a code.
 */
function numbersQuoted({ ast }: Term, cell: Term): Term[] {
  const [, digits, percent] = (ast.kind === 'string' && AMOUNT.exec(ast.text)) || [];
  if (digits === undefined || cell.type !== 'cell' || cell.kind!() !== 'number') return [];
  const mark = cell.origin?.rules('number').mark ?? 'point';
  const hasThousands = /^-?\d{1,3},\d{3}$/.test(digits) && ['point', 'unsettled'].includes(mark);
  const hasComma = mark === 'comma' && digits.includes(',');
  const number = readNumber(digits, hasThousands ? 'point' : hasComma ? 'comma' : 'unsettled');
  if (!('value' in number)) return [];
  const values = percent ? [number.value, number.value.times(new Decimal(1n, 2))] : [number.value];
  return values.map((value) => literal({ ...ast, kind: 'string', text: value.toString() }));
}

/** A clock time or a period matches its other usual spellings, and a truth value matches a boolean. */
function respelt({ ast }: Term, cell: Term): Term[] {
  if (ast.kind !== 'string' || (cell.type !== 'cell' && !cell.partOf)) return [];
  const truth = readTruth(ast.text);
  const isRespelt = truth !== undefined && String(truth) !== ast.text && cell.isBoolean?.();
  const spellings = isRespelt ? [String(truth)] : [...respellingsOfClock(ast.text), ...spellingsOfPeriod(ast.text)];
  return spellings.map((text) => literal({ ...ast, text }));
}

/** The test by text, which refuses a row in which only the test by number holds. */
function unambiguous(byText: Expr, byNumber: Expr, cell: Term): Expr {
  return call('same spelling', 'condition', byText, call('unchecked', 'condition', byNumber), cell.as('text'));
}

/** Against a longer period, as in `month(d) <= '2024'`, a label stands for that period. So does one that is read back. */
function cutToBound(term: Term, other: Term): Expr {
  const bound = literalText(other);
  const isWritten = term.type === 'cell' || (term.origin !== undefined && !term.isOrdered);
  if (isWritten && bound !== undefined && /^\d{4}$/.test(bound)) {
    const ofThatYear = constant('text', `^${bound}-${AFTER_YEAR}$`);
    return call('regex_replace', 'text', scalarText(term), ofThatYear, constant('text', bound));
  }
  if (!term.labelForm || bound === undefined || term.labelForm.pattern.test(bound)) return scalarText(term);
  if (!isLongerPeriod(bound, term)) throw otherForm(term, other);
  return call('substr', 'text', term.as('text'), constant('number', '1'), constant('number', String(bound.length)));
}

function isLongerPeriod(bound: string, { labelForm }: Term): boolean {
  const shape = (text: string): string => text.replace(/\d/g, '0');
  const { example } = labelForm!;
  return shape(example).startsWith(shape(bound)) && /^\d\D/.test(example.slice(bound.length - 1));
}

/** In SQL, `month(d)` is a number. Here it is a label, which `3` or `'03'` would never match. */
function refuseOtherForm(term: Term, other: Term, type: ValueType, isOrdering: boolean): void {
  const { labelForm, isWeekday } = term;
  const text = literalText(other);
  if (!labelForm || text === undefined || labelForm.pattern.test(text)) return;
  const { example } = labelForm;
  const isReadable = type === 'date' ? readIsoDate(example) !== undefined : type === 'number' && isYear(term);
  const isBound = isOrdering && type === 'text' && !isWeekday && /^\d{4}/.test(text);
  if (!isReadable && !isBound) throw otherForm(term, other);
}

function otherForm({ ast, labelForm, isWeekday }: Term, other: Term): Error {
  const reason = `${textOf(ast)} is a label such as '${labelForm!.example}', and ${textOf(other.ast)} is not one`;
  if (isWeekday) return errorAt(other.ast, reason, "several are tested by in ('Sat', 'Sun')");
  const hint = 'month_of_year(x) and hour_of_day(x) give numbers, and number(substr(day(x), -2)) the day of the month';
  return errorAt(other.ast, reason, /^\d\d?$/.test(literalText(other) ?? '') ? hint : undefined);
}
