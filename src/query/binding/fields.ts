// The arguments of --key and --value.
import { KaggError, usageError } from '../../base/errors.js';
import { nameAst, type RowBinder } from './row-binder.js';
import type { NamedColumn } from '../rows/catalog.js';
import { columnsPicked } from '../rows/column-sets.js';
import { watchingMembers } from '../rows/late-members.js';
import { refuseNamesAsConstants, refusePositionsAsConstants } from './slips.js';
import { parseItem, textOf, type Item } from '../syntax.js';
import type { Term } from './term.js';

export interface Field {
  name: string;
  term: Term;
  isAliased: boolean;
}

/** Each argument is first tried whole as a column's name, and then as a list. */
export function bindFields(lists: readonly string[], binder: RowBinder): Field[] {
  return lists.flatMap((list) => {
    const whole = asColumn(list, binder);
    if (whole) return [whole];
    if (list.trim() === '') throw usageError('a column name is empty');
    const pieces = list.split(',');
    const fields: Field[] = [];
    while (pieces.length > 0) {
      if (pieces[0].trim() === '') pieces.shift();
      else for (const field of takeFields(pieces, binder)) fields.push(field);
    }
    return fields;
  });
}

/** A range or a pattern gives several fields. */
function takeFields(pieces: string[], binder: RowBinder): Field[] {
  const set = binder.isVersion1 ? undefined : columnsPicked(pieces[0].trim(), binder);
  if (!set) return [takeField(pieces, binder)];
  pieces.shift();
  return set.columns.map((column, index) => {
    const field = fieldOf(column, column.name, undefined, binder);
    return index === 0 ? { ...field, term: watchingMembers(field.term, set, binder.scope.catalog) } : field;
  });
}

/** Names and calls may hold commas, so a field is the shortest run of pieces that makes sense. */
function takeField(pieces: string[], binder: RowBinder): Field {
  let syntaxError: unknown;
  for (let count = 1; count <= pieces.length; count++) {
    const text = pieces.slice(0, count).join(',');
    let field = asColumn(text, binder) ?? asPosition(text, binder);
    if (!field) {
      const item = attempt(() => parseItem(text.trim()));
      if (item instanceof KaggError) syntaxError = item;
      else field = asExpression(item, binder);
    }
    if (field) {
      pieces.splice(0, count);
      return field;
    }
  }
  if (/\w\(|[`"*]/.test(pieces[0])) throw syntaxError;
  const name = pieces.shift()!.trim();
  return { name, term: binder.bind(nameAst(name)), isAliased: false };
}

function attempt<T>(action: () => T): T | KaggError {
  try {
    return action();
  } catch (error) {
    if (error instanceof KaggError) return error;
    throw error;
  }
}

/** A column's name, with or without an `as` name. */
function asColumn(text: string, binder: RowBinder): Field | undefined {
  // Asking an open schema costs a look at the head, and a plain path needs none.
  const { catalog } = binder.scope;
  if (catalog.schema.isOpen && /^[a-z_][\w.]*$/i.test(text)) return undefined;
  const column = catalog.find(text) ?? catalog.find(text.trim());
  if (column) return fieldOf(column, text.trim(), undefined, binder);
  const [, name, alias] = /^\s*(.+?)\s+as\s+`?([^`,()]+?)`?\s*$/is.exec(text) ?? [];
  const aliased = name === undefined ? undefined : catalog.find(name);
  return aliased && fieldOf(aliased, name, alias.replace(/^(["'])(.*)\1$/, '$2'), binder);
}

function asPosition(text: string, binder: RowBinder): Field | undefined {
  const [, digits, alias] = /^\s*(\d+)(?:\s+as\s+(\S+))?\s*$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const column = binder.columnAt(Number(digits));
  return fieldOf(column, column.name, alias, binder);
}

function asExpression({ ast, alias }: Item, binder: RowBinder): Field {
  // Quotes around a whole item can only be meant as SQL means them.
  const term = binder.bind(ast.kind === 'string' ? nameAst(ast.text) : ast);
  refuseNamesAsConstants(term, binder);
  if (term.isConstant && !binder.isVersion1) refusePositionsAsConstants(term, binder.scope.catalog.all().length);
  return { name: alias ?? (term.label || textOf(ast)), term, isAliased: alias !== undefined };
}

function fieldOf(column: NamedColumn, label: string, alias: string | undefined, binder: RowBinder): Field {
  return { name: alias ?? label, term: binder.columnTerm(column, label), isAliased: alias !== undefined };
}
