// The type by which two terms compare: that of either side that has one, and text only where neither does.
import type { ValueType } from '../../columns/vector.js';
import { isDottedMonth } from '../../scalars/calendar-names.js';
import { readIsoDate, splitDate } from '../../scalars/date-text.js';
import { placesOf } from '../../scalars/natural-order.js';
import { comparisonHint, readersOf } from '../../scalars/quantities.js';
import { errorAt, textOf } from '../syntax.js';
import { isYear, literalText, naturalType, type Term } from './term.js';

/** The units that no code ends in, beside those of sizes and durations. Any other is judged row by row. */
const MEASURE = /^[-+]?[\d.,]+ ?(?:%|°[CF]?|B|[km]?g|t|lbs?|oz|[kcm]m|mi|ft|ml|k?Wh?)$/;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
const AMOUNT = /^-?[$£€]?\d+(?:[.,]\d+|(?:,\d{3})+\.\d+|(?:\.\d{3})+,\d+)?(?: ?€)?$/;
const HALF_DATE = /\d{4}|\d[-/]\d|^[a-z]{3,9} \d\d?$|^\d\d? [a-z]{3,9}$|^(?:now|today|yesterday|tomorrow)$/i;
const SEVERITY =
  /^(?:trace|debug|info|notice|warn(?:ing)?|error|fatal|critical|high|medium|low|m(?:aj|in)or|moderate|severe)$/i;

export function comparedAs(left: Term, right: Term, isOrdering: boolean, isVersion1: boolean): ValueType {
  const terms = [left, right];
  if (terms.some((term) => term.type === 'date')) return 'date';
  if (!isVersion1 && terms.some((term) => term.type === 'condition')) return 'condition';
  if (!isVersion1 && terms.some(isOneOrZero) && terms.some((term) => term.isTruth?.())) return 'condition';
  if (terms.some((term) => term.type === 'number')) return 'number';
  if (terms.some((term) => readIsoDate(literalText(term) ?? ''))) return 'date';

  const [subject, other] = literalText(left) === undefined ? terms : [right, left];
  const text = literalText(other);
  if (text === undefined) return ofTwoVariables(left, right, isOrdering, isVersion1);
  if (!isVersion1 && isMeantAsDate(text, subject, isOrdering)) return 'date';
  if (subject.partOf && isOrdering && (isVersion1 ? PLAIN_NUMBER : AMOUNT).test(text)) return 'number';
  if (subject.type !== 'cell') return 'text';

  // A column of numbers or dates is not ordered as text, and a date column is not searched for half a date.
  const mayBeWrong = isOrdering || (isVersion1 ? /^\d{4}(-\d\d?)?$/ : HALF_DATE).test(text);
  const kind = mayBeWrong ? subject.kind!() : 'text';
  if (kind === 'number' && isOrdering && !isVersion1) refuseDottedMonth(subject, other);
  if (kind === 'date' || (kind === 'number' && isOrdering)) return kind;
  if (isOrdering && !isVersion1) refuseQuantity(subject, other);
  if (isOrdering && !isVersion1) refuseSeverity(subject, other);
  return 'text';
}

/** All or the start of a version or an IP address. */
const VERSION = /^v?\d+(?:\.|$)/;

/** How the query spells one of some texts that it orders. Nothing if one is asked for as text, or is a plain constant. */
export function watchedAmong(terms: Term[]): string | undefined {
  const isPlain = (term: Term): boolean => {
    const text = literalText(term);
    return text === undefined ? term.isOrdered === true : placesOf(text).size === 0 && !VERSION.test(text);
  };
  const named = terms.find((term) => literalText(term) === undefined);
  return named && !terms.some(isPlain) ? textOf(named.ast) : undefined;
}

/** As text, `900ms` is more than `1s`. */
function refuseQuantity(subject: Term, bound: Term): void {
  const [name, constant] = [textOf(subject.ast), textOf(bound.ast)];
  const text = literalText(bound)!;
  const converters = /\d ?[a-z]+$/i.test(text) && !/\d(B| t)$/.test(text) ? readersOf(text) : [];
  const readers = converters.length === 0 && MEASURE.test(text) ? ['number'] : converters;
  if (readers.length === 0) return;
  throw errorAt(
    bound.ast,
    `${constant} has a unit, and would be ordered as text`,
    `${comparisonHint(readers, name, constant)}; text(${name}) is ordered as text`,
  );
}

/** As text, `error` is less than `warn`. Scales differ in their levels, so none is assumed. */
function refuseSeverity(subject: Term, bound: Term): void {
  if (!SEVERITY.test(literalText(bound)!)) return;
  const name = textOf(subject.ast);
  const hint = `list the levels, as in ${name} in (${textOf(bound.ast)}, …); text(${name}) is ordered as text`;
  throw errorAt(bound.ast, `${textOf(bound.ast)} would be ordered as text, and not by severity`, hint);
}

function refuseDottedMonth(subject: Term, bound: Term): void {
  if (!isDottedMonth(literalText(bound)!)) return;
  const hint = `date(${textOf(subject.ast)}, '%m.%Y') reads it as a month, and a number is written without quotes`;
  throw errorAt(bound.ast, `${textOf(bound.ast)} may be a month or a number`, hint);
}

/** A label, or text that is put together. `text(x)` asks to be compared as text. */
function isMadeText({ type, partOf, dateOrigin, isOrdered, isWeekday }: Term): boolean {
  return type === 'text' && !partOf && !isWeekday && (dateOrigin !== undefined || !isOrdered);
}

function isOneOrZero({ ast }: Term): boolean {
  return ast.kind === 'number' && /^[01]$/.test(ast.text);
}

function ofTwoVariables(left: Term, right: Term, isOrdering: boolean, isVersion1: boolean): ValueType {
  const terms = [left, right];
  const besidePeriod = isVersion1
    ? undefined
    : (typeBeside(left, right, isOrdering) ?? typeBeside(right, left, isOrdering));
  if (besidePeriod) return besidePeriod;
  const cells = terms.filter((term) => term.type === 'cell');
  const parts = terms.filter((term) => term.partOf);
  const made = terms.filter((term) => isMadeText(term) && !isVersion1 && cells.length > 0);
  if (cells.length + parts.length + made.length < 2) return 'text';
  const kinds = cells.map((cell) => cell.kind!());
  const kind = (['date', 'number'] as const).find((each) => kinds.includes(each));
  if (kind) return kind;
  if (!isVersion1 && cells.length === 2 && cells.every((cell) => cell.isTruth?.())) return 'condition';
  if (kinds.includes('text') || made.length > 0 || (parts.length > 0 && !isOrdering)) return 'text';
  if (cells.length > 0) return naturalType(cells[0]);
  const part = textOf(left.ast);
  const hint = `say which, as in number(${part}), date(${part}) or text(${part})`;
  throw errorAt(left.ast, 'these may be ordered as numbers, as dates or as text', hint);
}

/** Only labels of one form are in order as texts. A year is a number too. */
function typeBeside(term: Term, other: Term, isOrdering: boolean): ValueType | undefined {
  if (!term.labelForm || term.isWeekday || other.isWeekday) return undefined;
  if (!other.labelForm) {
    const isText = !other.isOrdered && (other.kind?.() ?? 'text') === 'text';
    const mayBeSpeltOtherwise = other.origin !== undefined && (other.partOf || !other.origin.rules('date').hasLabels);
    return isText && (isOrdering || mayBeSpeltOtherwise) ? (isYear(term) ? 'number' : 'date') : undefined;
  }
  if (other.labelForm.example === term.labelForm.example) return undefined;
  const year = [term, other].find(isYear);
  if (!year) return 'date';
  throw errorAt(year.ast, 'a year is compared with a shorter period', 'take year(x) on both sides');
}

/** Eight digits may be a number, and `1.2.24` a version, so only a column of dates makes dates of those. */
function isMeantAsDate(text: string, subject: Term, isOrdering: boolean): boolean {
  if (!splitDate(text) || (subject.isOrdered && !subject.labelForm)) return false;
  if (!/^\d+$/.test(text) && (isOrdering || /\d{4}/.test(text))) return true;
  return (subject.kind ?? subject.partOf)?.() === 'date';
}
