// How an aggregate reads what it is given.
import type { Parameter } from '../../aggregates/contract.js';
import { spelled, spelledPath } from '../../columns/schema.js';
import type { ValueType } from '../../columns/vector.js';
import { Decimal } from '../../scalars/decimal.js';
import { call, constant, type Expr } from '../expr.js';
import { readingOf, settled, withOwnPoint, type Origin } from './origin.js';
import { errorAt, textOf } from '../syntax.js';
import { isYear, literalText, naturalType, type Term, type Want } from './term.js';
import { losingNoRow } from './whole-sums.js';

/** One argument of one use of an aggregate. */
export interface Use {
  aggregate: string;
  parameter: Parameter;
  isFirst: boolean;
  /** What the answer is wanted as, if it is this argument's cell. */
  picked: Want;
  isVersion1: boolean;
}

const ADDING = new Set(['sum', 'mean', 'avg']);
const COUNTING = new Set(['count', 'missing']);
const COUNTING_DISTINCT = new Set(['count_distinct', 'approx_distinct']);

export function argumentOf(term: Term, { aggregate, parameter, isFirst, picked, isVersion1 }: Use): Expr {
  switch (parameter) {
    case 'picked':
      return picked === 'any' && !isVersion1 ? printable(term) : term.as(picked);
    case 'ordered':
      if (isFirst && term.clockZone !== undefined) return call('in clock order', 'text', term.as('text'));
      return term.as(isFirst && picked === 'date' ? picked : orderedType(term, isFirst));
    case 'native':
      return term.as(naturalType(term) === 'number' && !mayBeJson(term) ? 'number' : 'any');
    case 'any':
      if (aggregate === 'count' && !isVersion1) refuseCountedCondition(term);
      if (COUNTING_DISTINCT.has(aggregate) && term.timeKeptOf && !isVersion1)
        return call('to no time', 'date', term.as('date'), constant('text', term.timeKeptOf));
      return COUNTING.has(aggregate) || isVersion1 ? term.as('any') : printable(term);
    default:
      return ADDING.has(aggregate) && !isVersion1 ? addable(term, aggregate) : term.as('number');
  }
}

/** A member that has no value in the head may turn out to hold anything. */
function mayBeJson({ mayNest, kind }: Term): boolean {
  return mayNest === true && kind?.() === 'empty';
}

/** A cell as it is to print: as written, but a number with a decimal comma in plain digits. */
export function printable(term: Term, written = term.as('any')): Expr {
  if (!printsPlainly(term)) return written;
  return {
    ...call('to plain digits', 'text', withOwnPoint(written, term.origin)),
    ...readingOf(term.origin, 'number'),
  };
}

function printsPlainly(term: Term): boolean {
  const isNumber = term.origin !== undefined && term.type === 'cell' && naturalType(term) === 'number';
  return isNumber && !term.origin!.rules('number').mayBeCodes;
}

/** The origin of a cell that is picked as it is to print. A decimal comma is a point by then. */
export function pickedOrigin(term: Term, isVersion1: boolean): Origin | undefined {
  const origin = settled(term.origin);
  const rules = !isVersion1 && printsPlainly(term) ? origin!.rules('number') : {};
  return rules.mark === 'comma' || rules.hasTwoMarks ? { ...origin!, mark: 'point' } : origin;
}

function refuseCountedCondition({ ast, type }: Term): void {
  if (type !== 'condition') return;
  const hint = `count(where ${textOf(ast)}) counts the rows in which it holds; join any other condition to it with and`;
  throw errorAt(ast, 'count counts values, and false is a value too', hint);
}

/** A truth value is 1 or 0. */
function addable(term: Term, aggregate: string): Expr {
  if (term.choices)
    return { op: 'unpivoted', type: 'number', choices: term.choices.map((each) => addable(each, aggregate)) };
  if (term.type === 'condition' || term.isTruth?.()) return call('to one or zero', 'number', term.as('condition'));
  return aggregate === 'sum' ? losingNoRow(term) : term.as('number');
}

export function fractionOf(term: Term): string {
  const value = term.ast.kind === 'number' ? Decimal.parse((term.as('number') as { text: string }).text) : undefined;
  if (!value || value.sign < 0 || value.compare(Decimal.ONE) > 0) {
    throw errorAt(term.ast, `${literalText(term) ?? textOf(term.ast)} is not a number from 0 to 1`);
  }
  return value.toString();
}

/** How a term is ranked. Text is ranked only on request, since "9" would beat "10". */
export function orderedType(term: Term, mayBeText: boolean): ValueType {
  if (term.partOf) return term.partOf() === 'date' ? 'date' : 'number';
  const type = naturalType(term);
  if (type === 'number' || type === 'date' || (mayBeText && term.isOrdered)) return type;
  if (term.type === 'cell' && term.origin?.rules('date').hasLabels) return 'date';
  if (term.labelForm && !term.isWeekday) return isYear(term) ? 'number' : 'date';
  const text = term.source ? spelled(term.source.name) : textOf(term.ast);
  if (type === 'condition' || term.isTruth?.())
    throw errorAt(
      term.ast,
      `${textOf(term.ast)} is true or false`,
      `if(${text}, 1, 0) makes a number of it, which is 0 where it is missing`,
    );
  const asText = mayBeText ? `; text(${text}) ranks it as text, with 9 above 10` : '';
  const ofArray = term.mayNest && term.source ? `; ${spelledPath(text, '[]')} is each element of an array` : '';
  const ofUnits = `number(${text}) reads past a unit, and duration(${text}) and bytes(${text}) convert theirs`;
  const hint = `number(${text}) or date(${text}) reads the rows that a condition picks; ${ofUnits}${ofArray}${asText}`;
  throw errorAt(term.ast, `${textOf(term.ast)} holds text, not numbers or dates`, hint);
}
