// `--unpivot`: each row stands for one row for each value column, with that column's name and its value.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { columnKey, type Kind } from '../../columns/schema.js';
import { readCalendarName } from '../../scalars/calendar-names.js';
import { orderShown, splitDate } from '../../scalars/date-text.js';
import { constant, type Expr } from '../expr.js';
import type { Field } from '../binding/fields.js';
import { originAmong, settled, type Origin } from '../binding/origin.js';
import { nameAst } from '../binding/row-binder.js';
import { cast, naturalType, type Term, type Want } from '../binding/term.js';

/** The key that has the columns' names. It is of their kind, so that years compare as numbers and days as dates. */
export function namesField(name: string, columnsOf: () => Field[]): Field {
  const ast = nameAst(name);
  const names = (): string[] => columnsOf().map((column) => column.name);
  const kind = (): Kind => {
    if (names().every((each) => /^-?\d+(\.\d+)?$/.test(each))) return 'number';
    return names().every((each) => splitDate(each)) ? 'date' : 'text';
  };
  const rules: Origin['rules'] = (type) => {
    if (type !== 'date') return { mark: 'point' };
    const shown = names().flatMap((each) => orderShown(splitDate(each) ?? {}) ?? []);
    return { order: shown.at(0) ?? columnsOf().at(0)?.term.origin?.rules('date').order };
  };
  const as = (want: Want): Expr => {
    const choices = names().map((each) => constant('text', each));
    return cast(ast, { op: 'unpivoted', type: 'text', choices }, want, { rules });
  };
  const inOwnOrder = (): string[] | undefined => (kind() === 'text' && !goByCalendar(names()) ? names() : undefined);
  return { name, isAliased: true, term: { ast, type: 'cell', kind, origin: { rules }, label: name, inOwnOrder, as } };
}

/** Names of one form with a year do. Those of months alone may follow a year that starts in April. */
function goByCalendar(names: string[]): boolean {
  const [first, ...others] = names.map(readCalendarName);
  return first?.hasYear === true && others.every((other) => other?.form === first.form);
}

export function refuseRepeats(columns: Field[]): void {
  const seen = new Set<string>();
  for (const { name, term } of columns) {
    const identity = term.source ? `${name} ${columnKey(term.source.column)}` : name;
    if (seen.has(identity)) throw usageError(`--value picks ${quoted(name)} twice, and --unpivot would count it twice`);
    seen.add(identity);
  }
}

/** The one value that stands for all the columns. Each is still read by its own rules. */
export function valuesField(columns: Field[]): Field {
  const ast = nameAst('value');
  const terms = columns.map(({ term }) => term);
  const kind = (): Kind => {
    const kinds = new Set(terms.filter((term) => term.kind?.() !== 'empty').map(naturalType));
    return kinds.size === 0 ? 'empty' : kinds.size === 1 && !kinds.has('condition') ? ([...kinds][0] as Kind) : 'text';
  };
  const isTruth = (): boolean => terms.every((term) => term.type === 'condition' || term.isTruth?.());
  const as = (want: Want): Expr => {
    const choices = terms.map((term) => term.as(want === 'any' && term.type !== 'cell' ? 'text' : want));
    return { op: 'unpivoted', type: want === 'any' ? 'text' : want, choices };
  };
  const mayNest = terms.some((term) => term.mayNest);
  const origin = settled(originAmong(terms));
  const term: Term = { ast, type: 'cell', kind, isTruth, mayNest, origin, choices: terms, label: '', as };
  return { name: 'value', isAliased: false, term };
}
