// The row operators that a plan needs, in their order, and which of their rows each aggregate sees.
import { usageError } from '../../base/errors.js';
import { columnKey, type Column } from '../../columns/schema.js';
import { elementText } from '../expr-text.js';
import { allOf, constant, inputsOf, partsOfExpr, type Expr, type List } from '../expr.js';
import { rowExprsOf, type Plan } from '../plan.js';
import type { Match } from './lookups.js';

export interface LookupStep extends Match {
  operator: 'lookup';
  table: number;
  /** Those of the table's columns that are read. */
  columns: Column[];
}

export type RowStep =
  LookupStep | { operator: 'unnest'; list: List; names: string[] } | { operator: 'unpivot'; width: number };

/** Adds the steps to a bound plan. */
export function withRowSteps(plan: Plan, matches: Match[]): Plan {
  const exprs = [...rowExprsOf(plan), ...matches.flatMap(({ on }) => on)];
  const parts = exprs.flatMap(partsOfExpr);
  const lists = listsRead(exprs);
  const lookups = matches.map((match, table): LookupStep => {
    const read = parts.flatMap((part) => (part.op === 'joined' && part.table === table ? part.column : []));
    const columns = [...new Map(read.map((column) => [columnKey(column), column])).values()];
    return { operator: 'lookup', table, columns, ...match };
  });
  // A table is matched before the lists that its key does not read have multiplied the rows.
  const lookupsAt = (depth: number): RowStep[] => lookups.filter(({ on }) => listsRead(on).length === depth);
  const namesIn = (list: List): string[] => {
    const starts = parts.flatMap((part) => (part.op === 'element' && isSameList(part.list, list) ? part.path[0] : []));
    return [...new Set(starts.filter((start) => typeof start === 'string'))];
  };
  const unnests = lists.flatMap((list, index): RowStep[] => [
    { operator: 'unnest', list, names: namesIn(list) },
    ...lookupsAt(index + 1),
  ]);
  const rowSteps = [...lookupsAt(0), ...unnests];
  const unpivoted = parts.find((part) => part.op === 'unpivoted');
  if (unpivoted) rowSteps.push({ operator: 'unpivot', width: unpivoted.choices.length });
  return { ...plan, ...(lists.length > 0 && onceEach(plan, lists)), rowSteps };
}

/**
 * The rows are the elements of the lists that the keys and conditions read. What reads no deeper list than those sees
 * each row once, by taking only the first element of each deeper one.
 */
function onceEach({ keys, where, condition, calls, top }: Plan, lists: List[]): Partial<Plan> {
  const narrowed = (test: Expr | undefined, args: Expr[]): Expr | undefined => {
    const read = [...keys, where, condition, test, ...args].filter((expr) => expr !== undefined);
    const firsts = firstsFor(read, lists);
    return allOf(test ? [...firsts, test] : firsts);
  };
  if (top) return { where: narrowed(where, [top.by]) };
  return { calls: calls.map((each) => ({ ...each, where: narrowed(each.where, each.args) })) };
}

/** The tests that keep one row for each that the expressions can tell apart. Unpivoted columns may differ in depth. */
function firstsFor(read: Expr[], lists: List[]): Expr[] {
  const beyond = (exprs: Expr[]): Expr[] =>
    lists.slice(listsRead(exprs).length).map((list): Expr => ({ op: 'first', type: 'condition', list }));
  const unpivoted = read.flatMap(partsOfExpr).find((part) => part.op === 'unpivoted');
  const each = (unpivoted?.choices ?? []).map((_, column) => beyond(read.map((expr) => inColumn(expr, column))));
  if (each.every(({ length }) => length === each[0].length)) return beyond(read);
  const choices = each.map((firsts) => allOf(firsts) ?? constant('condition', 'true'));
  return [{ op: 'unpivoted', type: 'condition', choices }];
}

/** What an expression is in the rows that `--unpivot` makes of one column. */
function inColumn(expr: Expr, column: number): Expr {
  if (expr.op === 'unpivoted') return expr.choices[column];
  return expr.op === 'call' ? { ...expr, args: expr.args.map((arg) => inColumn(arg, column)) } : expr;
}

/** The lists that some expressions read, from the outermost. Each must lie within the one before. */
function listsRead(exprs: Expr[]): List[] {
  const chains = exprs.map((expr) => [...listsRead(inputsOf(expr)), ...(expr.op === 'element' ? [expr.list] : [])]);
  return chains.reduce((chain, other) => {
    const at = other.findIndex((list, index) => index < chain.length && !isSameList(list, chain[index]));
    if (at < 0) return other.length > chain.length ? other : chain;
    const reason = `${elementText(chain[at])} and ${elementText(other[at])} are unrelated lists, whose elements do not pair up`;
    throw usageError(reason, 'ask about each in a command of its own');
  }, []);
}

export function isSameList(list: List, other: List): boolean {
  return JSON.stringify(list) === JSON.stringify(other);
}
