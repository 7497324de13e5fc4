// A bound expression: typed, with every name resolved, and plain data so that it can go to any thread.
import type { Column } from '../columns/schema.js';
import type { ValueType } from '../columns/vector.js';
import type { ColumnExpr, InputExpr } from '../columns/input-expr.js';
import type { ReadingRules } from '../scalars/reading-rules.js';

/** What a finished group gives: a key field, an aggregate's answer, a cell of a kept row, or a share or window. */
export interface SlotExpr {
  op: 'key' | 'answer' | 'cell' | 'derived';
  type: ValueType;
  index: number;
}

export interface ConstantExpr {
  op: 'constant';
  type: ValueType;
  text: string;
}

export interface CallExpr {
  op: 'call';
  type: ValueType;
  name: string;
  args: Expr[];
  /** For a call that reads text as a number or a date: the column whose rules apply, and the rules that override those. */
  origin?: ColumnExpr;
  rules?: ReadingRules;
  /** For a call that orders texts which may have a natural order: how the query spells one of them. */
  watched?: string;
}

/** The cells whose elements become rows: JSON arrays, or texts with a separator. */
export interface List {
  cells: Expr;
  separator?: string;
}

/** What a row operator gives for each row. */
export type DerivedExpr =
  /** A list's element, or the value at a path in it. */
  | { op: 'element'; type: 'text'; list: List; path: (string | number)[] }
  /** Whether the row is that of its list's first element. */
  | { op: 'first'; type: 'condition'; list: List }
  /** A column of a lookup table, whose row is the one with the key `on`. */
  | { op: 'joined'; type: 'text'; table: number; on: Expr[]; column: Column }
  /** Each of the choices in turn, in the rows that `--unpivot` makes of one. */
  | { op: 'unpivoted'; type: ValueType; choices: Expr[] };

export type RowLeaf = InputExpr | DerivedExpr;

export type Expr = RowLeaf | SlotExpr | ConstantExpr | CallExpr;

export function call(name: string, type: ValueType, ...args: Expr[]): CallExpr {
  return { op: 'call', type, name, args };
}

export function constant(type: ValueType, text: string): ConstantExpr {
  return { op: 'constant', type, text };
}

/** The condition that all of these hold. Nothing if there are none. */
export function allOf(tests: Expr[]): Expr | undefined {
  return tests.length > 1 ? call('and', 'condition', ...tests) : tests.at(0);
}

/** Equal for expressions that are the same. */
export function signatureOf(expr: Expr | undefined): string {
  return JSON.stringify(expr ?? null);
}

export function leavesOf(expr: Expr): Expr[] {
  return expr.op === 'call' ? expr.args.flatMap(leavesOf) : [expr];
}

/** The expressions from which this one is worked out. */
export function inputsOf(expr: Expr): Expr[] {
  switch (expr.op) {
    case 'call':
      return expr.args;
    case 'element':
    case 'first':
      return [expr.list.cells];
    case 'joined':
      return expr.on;
    default:
      return expr.op === 'unpivoted' ? expr.choices : [];
  }
}

/** An expression and all that it is worked out from. */
export function partsOfExpr(expr: Expr): Expr[] {
  return [expr, ...inputsOf(expr).flatMap(partsOfExpr)];
}

/** Every reading of a column that an expression makes, or takes rules from. */
export function columnsOf(expr: Expr): ColumnExpr[] {
  return partsOfExpr(expr).flatMap((part) =>
    part.op === 'column' ? part : part.op === 'call' ? (part.origin ?? []) : [],
  );
}

/** The index of an equal item in `list`, to which it is added if there is none. */
export function intern<T>(list: T[], item: T): number {
  let indexes = INDEXES.get(list);
  if (!indexes) INDEXES.set(list, (indexes = new Map<string, number>()));
  const signature = JSON.stringify(item);
  if (!indexes.has(signature)) indexes.set(signature, list.push(item) - 1);
  return indexes.get(signature)!;
}

const INDEXES = new WeakMap<unknown[], Map<string, number>>();

/** The tests that a condition joins with `and`, in order. */
export function conjunctsOf(condition: Expr | undefined): Expr[] {
  if (!condition) return [];
  return condition.op === 'call' && condition.name === 'and' ? condition.args.flatMap(conjunctsOf) : [condition];
}

/** What a batch of rows or of groups is asked for. */
export type Leaf = RowLeaf | SlotExpr;
