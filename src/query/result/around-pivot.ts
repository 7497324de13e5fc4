// Which parts of `--having` and `--sort` come before a pivot, which order its columns, and which must wait for them.
import { unlessRefused } from '../../base/errors.js';
import type { OutputBinder } from '../binding/output-binder.js';
import { leavesOf, type Expr } from '../expr.js';
import type { Shaping } from '../query.js';
import { parseExpression, textOf, type Ast } from '../syntax.js';
import type { SortKey } from './plan.js';

/** The text of an option, for before the pivot and for after it. */
type Halves = [now?: string, later?: string];

/** What does not bind now may name a column that only the pivot on `key` will make. */
export function splitAtPivot(
  { having, sort }: Shaping,
  binder: OutputBinder,
  key: number,
): { now: Shaping; later?: Shaping } {
  const [havingNow, havingLater] = having === undefined ? [] : splitHaving(having, binder, key);
  const [sortNow, sortLater] = sort === undefined ? [] : splitSort(sort, binder, key);
  const waits = (havingLater ?? sortLater) !== undefined;
  return {
    now: { having: havingNow, sort: sortNow },
    later: waits ? { having: havingLater, sort: sortLater } : undefined,
  };
}

/** Of tests joined with `and`, those of the pivot's key or of an output cannot wait, since the pivot leaves neither. */
function splitHaving(having: string, binder: OutputBinder, key: number): Halves {
  const bound = (text: string): Expr | undefined => unlessRefused(() => binder.refinement({ having: text }).having);
  if (bound(having)) return [having];
  const isSpent = (leaf: Expr): boolean => (leaf.op === 'key' ? leaf.index === key : leaf.op !== 'constant');
  const tests = testsOf(parseExpression(having)).map((test) => `(${textOf(test)})`);
  const early = tests.filter((test) => {
    const expr = bound(test);
    return expr && leavesOf(expr).some(isSpent);
  });
  const late = tests.filter((test) => !early.includes(test));
  return early.length > 0 && late.length > 0 ? [early.join(' and '), late.join(' and ')] : [undefined, having];
}

function testsOf(ast: Ast): Ast[] {
  return ast.kind === 'operator' && ast.name === 'and' ? ast.args.flatMap(testsOf) : [ast];
}

function splitSort(sort: string, binder: OutputBinder, key: number): Halves {
  const bound = (text: string): SortKey[] | undefined => unlessRefused(() => binder.refinement({ sort: text }).sort);
  if (bound(sort)) return [sort];
  const items = binder.sortItems(sort);
  const own = items.find((item) => bound(item)?.every(({ expr }) => readsOnly(expr, key)));
  return [own, items.filter((item) => item !== own).join(',')];
}

/**
 * The item of a sort by keys that orders the pivot's columns, whichever cells are empty. It does so where other items
 * order the rows, or where `rowsHaveOrder` says that something else does.
 */
export function orderOfColumns(sort: SortKey[], key: number, rowsHaveOrder: boolean): SortKey | undefined {
  const isByKeys = sort.every(({ expr }) => variablesOf(expr).every(({ op }) => op === 'key'));
  if (!isByKeys || (sort.length < 2 && !rowsHaveOrder)) return undefined;
  const own = sort.filter(({ expr }) => readsKey(expr, key));
  return own.length === 1 && readsOnly(own[0].expr, key) ? own[0] : undefined;
}

export function readsKey(expr: Expr, key: number): boolean {
  return leavesOf(expr).some((leaf) => leaf.op === 'key' && leaf.index === key);
}

function readsOnly(expr: Expr, key: number): boolean {
  return variablesOf(expr).every((leaf) => readsKey(leaf, key));
}

function variablesOf(expr: Expr): Expr[] {
  return leavesOf(expr).filter(({ op }) => op !== 'constant');
}
