import { BUILT_INS } from '../aggregates/registry.js';
import type { ValueType } from '../columns/vector.js';
import type { Schema } from '../columns/schema.js';
import { call, type Expr } from './expr.js';
import type { Call, Plan } from './plan.js';
import { RowBinder } from './binding/row-binder.js';
import { Catalog } from './rows/catalog.js';
import { naturalType } from './binding/term.js';

/** What is worked out for each column, in order. `fitting` counts the cells that are of the column's kind. */
export const FACTS = ['present', 'fitting', 'distinct', 'min', 'max', 'example'] as const;

export interface Described {
  name: string;
  kind: ValueType;
}

/** A plan with no key, whose outputs are the number of rows and then the `FACTS` of each column. */
export function describePlan(schema: Schema): { plan: Plan; columns: Described[] } {
  const catalog = new Catalog(schema);
  const binder = new RowBinder({ catalog, registry: BUILT_INS });
  const calls: Call[] = [];
  const answer = (aggregate: string, type: 'number' | 'text', ...args: Expr[]): Expr => {
    return { op: 'answer', type, index: calls.push({ aggregate, args, constants: [] }) - 1 };
  };

  const exprs = [answer('count', 'number')];
  const columns = catalog.all().map((column): Described => {
    const term = binder.columnTerm(column);
    const kind = naturalType(term);
    const cell = term.as('any');
    const typed = kind === 'text' ? cell : call('unchecked', kind, term.as(kind));
    const range = ['min', 'max'].map((end) => answer(end, typed.type === 'number' ? 'number' : 'text', typed));
    const counts = [
      answer('count', 'number', cell),
      answer('count', 'number', typed),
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
