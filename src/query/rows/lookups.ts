// Binds `--lookup` and `--on`.
import { basename } from 'node:path';
import { KaggError, usageError } from '../../base/errors.js';
import { counted, listed } from '../../base/wording.js';
import { columnKey, type Schema } from '../../columns/schema.js';
import type { Expr } from '../expr.js';
import { bindFields, type Field } from '../binding/fields.js';
import { keyExpr } from '../binding/keys.js';
import type { Query } from '../query.js';
import { RowBinder, type RowScope } from '../binding/row-binder.js';
import { Catalog } from './catalog.js';

/** How one table is matched: the key of an input row, and that of a row of the table. */
export interface Match {
  on: Expr[];
  keys: Expr[];
}

/** The `--on` lists of each table. One `--on` serves all tables, and all serve a lone table. */
export function onListsOf({ lookup = [], on = [] }: Query): string[][] {
  if (lookup.length === 0 && on.length > 0) throw usageError('--on needs --lookup');
  if (lookup.length > 1 && on.length > 1 && on.length !== lookup.length) {
    const reason = `there are ${counted(lookup.length, 'lookup table')}, but --on is given ${on.length} times`;
    throw usageError(reason, 'give one --on after each --lookup, as in --on a,b for two columns');
  }
  return lookup.map((_, index) => (lookup.length > 1 && on.length > 1 ? [on[index]] : on));
}

/** Adds each table's columns to the catalog. A later table may be matched on an earlier one's. */
export function bindLookups(query: Query, scope: RowScope): { catalog: Catalog; matches: Match[] } {
  let { catalog } = scope;
  const matches = onListsOf(query).map((lists, index) => {
    const path = query.lookup![index];
    const schema = catalog.schema.tables![index];
    if (lists.length === 0) throw noKey(path, catalog, schema);
    const [mine, theirs] = [catalog, new Catalog(schema)].map(
      (own) => new RowBinder({ ...scope, catalog: own, isForKeys: true }),
    );
    const pairs = lists.flatMap((list) => pairsIn(list, mine));
    const on = pairs.map(([own]) => keyExpr(fieldOf(own, mine).term));
    const fields = pairs.map(([, other]) => inTable(path, () => fieldOf(other, theirs)));
    const keyColumns = fields.flatMap(({ term }) => (term.source ? columnKey(term.source.column) : []));
    catalog = catalog.joined({ stem: stemOf(path), schema, on, keyColumns });
    return { on, keys: fields.map(({ term }) => keyExpr(term)) };
  });
  return { catalog, matches };
}

/** `--sheet` is the input's, so a table's follows its file: `book.xlsx#Rates`. */
export function tableSource(name: string): { path: string; sheet?: string } {
  const [, path = name, sheet] = /^(.*\.xls[xm])#([^/]+)$/is.exec(name) ?? [];
  return { path, sheet };
}

function stemOf(name: string): string {
  return basename(tableSource(name).path).replace(/(?<=.)(\.\w+)?(\.(gz|zst|bz2|xz))?$/i, '');
}

/** Each item is `mine=theirs`, or one name for both. */
function pairsIn(list: string, mine: RowBinder): [string, string][] {
  if (mine.isColumn(list)) return [[list, list]];
  return cutAt(list, ',').map((item) => {
    const sides = mine.isColumn(item) ? [item] : cutAt(item, '=');
    if (sides.length > 2) throw usageError(`--on ${item} has more than two sides`, 'write --on mine=theirs');
    return [sides[0], sides.at(-1)!];
  });
}

/** Cuts a text at a mark that is outside brackets and quotes. */
function cutAt(text: string, mark: string): string[] {
  const pieces = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/'[^']*'|"[^"]*"|`[^`]*`|./gs)) {
    depth += +(token === '(') - +(token === ')');
    if (token === mark && depth <= 0) pieces.push('');
    else pieces[pieces.length - 1] += token;
  }
  return pieces.map((piece) => piece.trim());
}

function fieldOf(text: string, binder: RowBinder): Field {
  const fields = bindFields([text], binder);
  if (fields.length !== 1) throw usageError(`--on ${text} must be one column`);
  return fields[0];
}

/** Says that an error is about the table, and not the input. */
function inTable(path: string, bind: () => Field): Field {
  try {
    return bind();
  } catch (error) {
    if (!(error instanceof KaggError)) throw error;
    const { reason, hint } = error.problem;
    const hints = [hint, '--on mine=theirs matches columns of different names'].filter(Boolean);
    throw new KaggError({ ...error.problem, reason: `${path}: ${reason}`, hint: hints.join('; ') });
  }
}

function noKey(path: string, catalog: Catalog, table: Schema): KaggError {
  const shared = table.names().filter((name) => catalog.find(name));
  const hint =
    shared.length > 0 ? `both have: ${listed(shared)}` : `write --on mine=theirs; it has: ${listed(table.names())}`;
  return usageError(`--lookup ${path} needs --on, with the column to match`, hint);
}
