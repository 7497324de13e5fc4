// Where a text came from. That decides how it is read as a number or a date, whatever has been done to it since.
import type { Column } from '../../columns/schema.js';
import type { DecimalMark } from '../../scalars/number-parts.js';
import type { ReadingRules, RuledType } from '../../scalars/reading-rules.js';
import { call, constant, type CallExpr, type Expr } from '../expr.js';

export interface Origin {
  /** While rows are read, each input reads this column by its own evidence. A result has no input to ask. */
  column?: Column;
  /** The cells that it was made from, while rows are read. */
  cells?: Expr;
  /** The first input's rules. Asking may cost a look at the head. */
  rules(type: RuledType): ReadingRules;
  /** A decimal mark that the query itself has put in the text, and the text before that. */
  mark?: DecimalMark;
  beforeMark?: Expr;
  zone?: string;
  /** Those of the other columns that it may have come from. */
  others?: Origin[];
}

/** The origin of a text that is one of these terms' on each row. */
export function originAmong(terms: readonly { origin?: Origin }[]): Origin | undefined {
  const [first, ...others] = terms.flatMap(({ origin }) => (origin ? [origin, ...(origin.others ?? [])] : []));
  return others.length > 0 ? { ...first, others } : first;
}

/** Where its columns are written in unlike ways, these rules refuse a text that reads both ways. */
function rulesInDoubt(origin: Origin, type: RuledType): ReadingRules | undefined {
  if (!origin.others || type === 'text') return undefined;
  const all = [origin, ...origin.others].map((each) => each.rules(type));
  const ways = all
    .map(({ mark, order }) => (type === 'number' ? mark : order))
    .filter((way) => way !== undefined && way !== 'unsettled' && way !== 'doubtful');
  if (new Set(ways).size < 2) return undefined;
  return { markers: all[0].markers, mark: type === 'number' ? 'doubtful' : undefined };
}

/** The members that a call needs to read such text as `type`. */
export function readingOf(origin: Origin | undefined, type: RuledType): Pick<CallExpr, 'origin' | 'rules'> {
  if (!origin) return {};
  const { column, mark } = origin;
  const written = mark && type === 'number' ? { mark } : undefined;
  const inDoubt = rulesInDoubt(origin, type);
  if (column && !inDoubt) return { origin: { op: 'column', type, column }, rules: written };
  const rules = inDoubt ?? origin.rules(type);
  return { rules: { ...rules, ...(rules.hasTwoMarks && { mark: 'doubtful' }), ...written } };
}

/** What is made from a JSON number keeps its point, whatever mark the strings beside it have. */
export function withOwnPoint(text: Expr, origin: Origin | undefined): Expr {
  const mayLosePoint = text.op === 'call' && origin?.cells && origin.rules('number').mark === 'comma';
  return mayLosePoint ? call('to own point', 'text', text, origin.cells!) : text;
}

/** Text that is to be read as a number. If the query has put a mark in it, the cell must not have had that for thousands. */
export function checkedMarks(text: Expr, origin: Origin | undefined): Expr {
  if (!origin?.beforeMark) return withOwnPoint(text, origin);
  const checked = call('to one mark', 'text', text, origin.beforeMark, constant('text', origin.mark!));
  return { ...checked, ...readingOf({ ...origin, mark: undefined }, 'number') };
}

/** The origin of a row's text once it is in a result. */
export function settled(origin: Origin | undefined): Origin | undefined {
  return origin && { ...origin, column: undefined, cells: undefined, beforeMark: undefined };
}
