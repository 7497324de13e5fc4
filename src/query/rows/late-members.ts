// A pattern picks from the members that the head has. One that matches and first comes later must not be lost.
import { call, constant, type Expr } from '../expr.js';
import type { Term, Want } from '../binding/term.js';
import type { Catalog } from './catalog.js';
import type { ColumnSet } from './column-sets.js';

/** The term of one of the set's columns, such that reading it refuses a record with a late member. */
export function watchingMembers(term: Term, { columns, pattern }: ColumnSet, catalog: Catalog): Term {
  const { schema } = catalog;
  if (!schema.isOpen || pattern === undefined) return term;
  const own = columns.filter((column) => column.schema === schema);
  const prefixes = new Set(own.map(({ name }) => name.slice(0, name.lastIndexOf('.') + 1)));

  const watching = (expr: Expr, prefix: string): Expr => {
    const name = prefix.slice(0, -1);
    const isNested = prefix !== '' && schema.has(name);
    const objects: Expr = isNested
      ? { op: 'column', type: 'text', column: { name }, markers: 'none' }
      : { op: 'record', type: 'text' };
    const texts = [pattern, isNested ? prefix : '', ...schema.names()].map((text) => constant('text', text));
    return { ...call('to known members', expr.type), args: [expr, objects, ...texts] };
  };
  return { ...term, as: (want: Want) => [...prefixes].reduce(watching, term.as(want)) };
}
