// Several columns in one item of a list: a range such as `2019:2021`, or a pattern such as `usage.*`.
import { KaggError, usageError } from '../../base/errors.js';
import { fitsPattern } from '../../base/text.js';
import { listed, quoted } from '../../base/wording.js';
import { columnKey, unknownName } from '../../columns/schema.js';
import type { RowBinder } from '../binding/row-binder.js';
import { leavesOfAst, parseExpression } from '../syntax.js';
import { isInRows, type NamedColumn } from './catalog.js';

export interface ColumnSet {
  columns: NamedColumn[];
  /** What a name must match to belong, unless the set has an end. */
  pattern?: string;
}

/** The columns that an item picks, unless it is a column's own name or an expression. */
export function columnsPicked(item: string, binder: RowBinder): ColumnSet | undefined {
  if (!/[:*]/.test(item) || binder.isColumn(item) || /\sas\s/i.test(item)) return undefined;
  const range = inRange(item, binder);
  if (range) return { columns: range, pattern: item.endsWith(':') ? '*' : undefined };
  const columns = matching(item, binder);
  return columns && { columns, pattern: item };
}

/** Either end is a name or a position, or is left out. A name may have colons of its own. */
function inRange(item: string, binder: RowBinder): NamedColumn[] | undefined {
  const { catalog } = binder.scope;
  const cuts = [...item.matchAll(/:/g)].map(({ index }) => [item.slice(0, index).trim(), item.slice(index + 1).trim()]);
  const isEnd = (end: string): boolean => /^\$?\d+$|^$/.test(end) || binder.isColumn(unquoted(end));
  const ends = cuts.find((cut) => cut.every(isEnd));
  if (!ends) {
    const isSlip = cuts.length === 1 && !catalog.schema.isOpen && !/[('"]/.test(item) && cuts[0].some(isEnd);
    if (isSlip) throw unknownName('column', unquoted(cuts[0].find((end) => !isEnd(end))!), catalog.names());
    return undefined;
  }
  const columns = catalog.all();
  if (columns.length === 0) return [];
  const first = ends[0] === '' ? 0 : indexOf(ends[0], binder);
  const last = ends[1] === '' ? columns.length - 1 : indexOf(ends[1], binder);
  if (first > last) throw usageError(`the range ${quoted(item)} runs backwards`, `write ${ends[1]}:${ends[0]}`);
  const picked = columns.slice(first, last + 1);
  return ends[1] === '' ? picked.filter((column) => isOfOneSource(column, picked[0])) : picked;
}

/** An open end does not run on into the columns of folders or of a lookup table. */
function isOfOneSource(a: NamedColumn, b: NamedColumn): boolean {
  return a.schema === b.schema && isInRows(a) === isInRows(b);
}

function unquoted(name: string): string {
  return name.replace(/^`(.*)`$/s, '$1');
}

function indexOf(end: string, binder: RowBinder): number {
  const { catalog } = binder.scope;
  const { schema, column } = catalog.find(unquoted(end)) ?? binder.columnAt(Number(end.replace('$', '')));
  const index = catalog
    .all()
    .findIndex((each) => each.schema === schema && columnKey(each.column) === columnKey(column));
  if (index < 0) throw unknownName('end of a range', end, catalog.names());
  return index;
}

/** A star stands for any characters. `price*qty` is a product if both are columns, or if no column matches it. */
function matching(item: string, binder: RowBinder): NamedColumn[] | undefined {
  if (!item.includes('*') || /['"`]/.test(item)) return undefined;
  const operands = namesIn(item);
  if (operands?.every((name) => /^(value|\$\d+)$/.test(name) || binder.isColumn(name))) return undefined;
  const { catalog } = binder.scope;
  const exact = catalog.all().filter(({ name }) => fitsPattern(name, item));
  const loose = catalog.schema.isOpen
    ? []
    : catalog.all().filter(({ name }) => fitsPattern(name.trim().toLowerCase(), item.toLowerCase()));
  if (exact.length + loose.length > 0) return exact.length > 0 ? exact : loose;
  if (operands || /\w\(/.test(item)) return undefined;
  if (catalog.all().length === 0) return [];
  throw usageError(`no column matches ${quoted(item)}`, `there are: ${listed(catalog.names())}`);
}

/** The names in a text, if it is an expression. */
function namesIn(text: string): string[] | undefined {
  try {
    return leavesOfAst(parseExpression(text)).flatMap((leaf) => (leaf.kind === 'name' ? leaf.name : []));
  } catch (error) {
    if (error instanceof KaggError) return undefined;
    throw error;
  }
}
