import { BUILT_INS } from '../aggregates/registry.js';
import type { ValueType } from '../columns/vector.js';
import type { Schema } from '../columns/schema.js';
import { call, constant, type Expr } from './expr.js';
import type { Call, Plan } from './plan.js';
import { RowBinder } from './binding/row-binder.js';
import { Catalog } from './rows/catalog.js';
import { naturalType, type Term } from './binding/term.js';

/**
 * What is worked out for each column, in order. `fitting` counts the cells that are of the column's kind, and
 * `doubtful` the others that another decimal mark or order of dates would read.
 */
export const FACTS = ['present', 'fitting', 'doubtful', 'distinct', 'min', 'max', 'example'] as const;

const TWO_WAY_NUMBER = String.raw`^[^\d<>]{0,5}\d{1,3}[.,]\d{3}[^\d%]{0,5}$`;
const TWO_WAY_DATE = String.raw`^(?:(?:0?[1-9]|1[0-2])[-/.]){2}\d\d|^\d\d[-/.]\d\d[-/.]\d\d\b`;

export interface Described {
  name: string;
  kind: ValueType;
}

/** A plan with no key, whose outputs are the number of rows and then the `FACTS` of each column. */
export function describePlan(schema: Schema): { plan: Plan; columns: Described[] } {
  const catalog = new Catalog(schema);
  const binder = new RowBinder({ catalog, registry: BUILT_INS });
  const calls: Call[] = [];
  const answerOf = (type: 'number' | 'text', own: Omit<Call, 'constants'>): Expr => {
    return { op: 'answer', type, index: calls.push({ ...own, constants: [] }) - 1 };
  };
  const answer = (aggregate: string, type: 'number' | 'text', ...args: Expr[]): Expr =>
    answerOf(type, { aggregate, args });
  const countWhere = (where: Expr): Expr => answerOf('number', { aggregate: 'count', args: [], where });

  const exprs = [answer('count', 'number')];
  const columns = catalog.all().map((column): Described => {
    const term = binder.columnTerm(column);
    const kind = naturalType(term);
    const cell = term.as('any');
    const typed = kind === 'text' ? cell : call('unchecked', kind, term.as(kind));
    const range = ['min', 'max'].map((end) => answer(end, typed.type === 'number' ? 'number' : 'text', typed));
    const form = doubtfulForm(term, kind);
    const counts = [
      answer('count', 'number', cell),
      answer('count', 'number', typed),
      form ? countWhere(isUnread(cell, typed, form)) : constant('number', '0'),
      answer('approx_distinct', 'number', cell),
    ];
    exprs.push(...counts, ...range, answer('first', 'text', cell));
    return { name: column.name, kind };
  });
  const outputs = exprs.map((expr, index) => ({ name: String(index), role: 'other' as const, expr }));
  return {
    columns,
    plan: { keys: [], tuple: [], ignoresCase: false, calls, derived: [], outputs, sort: [] },
  };
}

/** Whether a cell has a form, and yet could not be read. */
function isUnread(cell: Expr, typed: Expr, form: string): Expr {
  const fits = call('~', 'condition', cell, constant('text', form));
  const isPresent = call('not', 'condition', call('is missing', 'condition', cell));
  return call('and', 'condition', call('is missing', 'condition', typed), isPresent, fits);
}

/** The form of the cells that read two ways in a column, unless its mark or its order is settled. */
function doubtfulForm({ origin }: Term, kind: ValueType): string | undefined {
  if (kind === 'date') return origin?.rules(kind).order ? undefined : TWO_WAY_DATE;
  const mark = kind === 'number' ? origin?.rules(kind).mark : undefined;
  return mark === 'unsettled' || mark === 'doubtful' ? TWO_WAY_NUMBER : undefined;
}
