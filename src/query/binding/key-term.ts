import { call, type Expr } from '../expr.js';
import { readingOf, settled } from './origin.js';
import { cast, fixed, onClock, orderingOf, type Term, type Want } from './term.js';

/** A key is text in the result, but it is read, compared and sorted as the term that it was made from. */
export function keyTerm(made: Term, key: Expr, isVersion1: boolean): Term {
  const { ast, type, kind, isTruth, isBoolean, partOf, mayNest, dateOrigin, isWeekday, inOwnOrder } = made;
  if (type === 'number' || type === 'date') return { ast, type, dateOrigin, as: (want) => cast(ast, key, want) };
  if (isVersion1) return { ...fixed(ast, key), type: 'cell', kind: () => 'text', isWeekday };

  const origin = settled(made.origin);
  const unmarked = (): Expr => ({ ...call('unmarked', 'text', key), ...readingOf(origin, 'text') });
  const as = (want: Want): Expr => {
    if (type !== 'cell' || (want !== 'any' && want !== 'text')) return cast(ast, key, want, origin);
    const hasMarkers = origin?.rules('text').markers !== undefined || (want === 'any' && kind!() !== 'text');
    return hasMarkers ? unmarked() : key;
  };
  const term: Term = {
    ast,
    type,
    kind,
    isTruth,
    isBoolean,
    origin,
    dateOrigin,
    partOf,
    mayNest,
    spellsArrays: made.spellsArrays,
    inOwnOrder,
    ...orderingOf(made),
    as,
  };
  return onClock(term, made.clockZone);
}
