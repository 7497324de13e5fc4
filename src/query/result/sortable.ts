import type { Kind } from '../../columns/schema.js';
import { call, constant, leavesOf, type Expr } from '../expr.js';
import { cast, naturalType, type Term } from '../binding/term.js';
import type { SortKey } from './plan.js';

export type Sortable = Omit<SortKey, 'isDescending'>;

/** A key goes by its column's kind. Other text goes as numbers if it turns out to be nothing else. */
export function sortable(term: Term): Sortable {
  if (term.isWeekday) return { expr: call('weekday rank', 'number', term.as('text')) };
  if (term.labelForm || term.clockZone !== undefined) return { expr: term.as('text') };
  const type = naturalType(term);
  if (term.type !== 'cell' && type !== 'text') return { expr: term.as(type) };

  const written = term.as('any');
  // The extreme of a column that has no values, and so no kind, is a number.
  if (written.type === 'number') return { expr: written };
  const isKey = leavesOf(written).some(({ op }) => op === 'key');
  if (type === 'date') return { expr: term.as(type), written: isKey ? written : undefined };
  if (isKey && term.partOf?.() === 'date') return { expr: numberOrTime(term), written };
  const kind = kindOfValues(term);
  if (isKey && kind === 'number')
    return { expr: term.as('number'), written, mayBeVersions: term.origin?.rules('number').mark !== 'comma' };
  // Cells that are not keys may be in plain digits by now. The origin of an aggregate's answer says whether.
  const hasComma = written.op === 'answer' && term.origin?.rules('number').mark === 'comma';
  const expr = cast(term.ast, written, 'number', isKey || hasComma ? term.origin : undefined);
  const rules = kind === 'number' ? undefined : term.origin?.rules('date');
  const lateDates = rules && { rules, allowsWords: kind === 'empty' };
  return { expr, written, isTentative: true, isText: term.isOrdered, lateDates };
}

function kindOfValues({ kind, origin }: Term): Kind | undefined {
  return kind?.() === 'number' && origin?.rules('number').hasOnlyMarkers ? 'empty' : kind?.();
}

/** A part of a date is a number such as its day, or a date itself. */
function numberOrTime(term: Term): Expr {
  const time = call('seconds', 'number', constant('date', '1970-01-01T00:00:00Z'), term.as('date'));
  return call('unchecked', 'number', call('coalesce', 'number', term.as('number'), time));
}
