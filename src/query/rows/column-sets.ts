// Several columns in one item of a list: a range such as `2019:2021`, or a pattern such as `usage.*`.
import { KaggError, usageError } from '../../base/errors.js';
import { listed, quoted } from '../../base/wording.js';
import { columnKey, unknownName } from '../../columns/schema.js';
import type { RowBinder } from '../row-binder.js';
import { leavesOfAst, parseExpression } from '../syntax.js';
import type { NamedColumn } from './catalog.js';

/** The columns that an item picks, unless it is a column's own name or an expression. */
export function columnsPicked(item: string, binder: RowBinder): NamedColumn[] | undefined {
  if (!/[:*]/.test(item) || binder.isColumn(item) || /\sas\s/i.test(item)) return undefined;
  return inRange(item, binder) ?? matching(item, binder);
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
  const [first, last] = ends.map((end, side) => (end === '' ? side * (columns.length - 1) : indexOf(end, binder)));
  if (first > last) throw usageError(`the range ${quoted(item)} runs backwards`, `write ${ends[1]}:${ends[0]}`);
  return columns.slice(first, last + 1);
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
  const pieces = item.split('*');
  const exact = catalog.all().filter(({ name }) => fits(name, pieces));
  const lowered = item.toLowerCase().split('*');
  const loose = catalog.schema.isOpen
    ? []
    : catalog.all().filter(({ name }) => fits(name.trim().toLowerCase(), lowered));
  if (exact.length + loose.length > 0) return exact.length > 0 ? exact : loose;
  if (operands || /\w\(/.test(item)) return undefined;
  if (catalog.all().length === 0) return [];
  throw usageError(`no column matches ${quoted(item)}`, `there are: ${listed(catalog.names())}`);
}

/** Whether a name is these pieces in order, with anything between them. */
function fits(name: string, [first, ...pieces]: string[]): boolean {
  const last = pieces.pop()!;
  let end = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, end);
    if (at < 0) return false;
    end = at + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && end <= name.length - last.length;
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
