import type { Direction } from '../aggregates/states/extremes.js';
import type { Heading } from '../columns/grid.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnsOf, type Expr } from './expr.js';
import type { Later } from './result/pivoted.js';
import type { Axis, Derived, Filling, Refinement, SortKey } from './result/plan.js';
import type { LentName } from './rows/catalog.js';
import type { RowStep } from './rows/row-steps.js';

/** One use of an aggregate. */
export interface Call {
  aggregate: string;
  args: Expr[];
  constants: string[];
  where?: Expr;
}

export interface Output extends Heading {
  expr: Expr;
}

/** A query bound to a schema. It is plain data. */
export interface Plan extends Refinement {
  /** What is done to the rows before they are combined. */
  rowSteps?: RowStep[];
  /** Names of a lookup table's columns that would be the input's if a record had them. */
  lent?: LentName[];
  keys: Expr[];
  /** The names of the value tuple. */
  tuple: string[];
  /** Picks the rows. */
  where?: Expr;
  /** A row that fails this still makes its key, but adds nothing to it. */
  condition?: Expr;
  ignoresCase: boolean;
  calls: Call[];
  top?: { direction: Direction; size: number; by: Expr; cells: Expr[] };
  derived: Derived[];
  /** The key that windows run along, and the one whose gaps `--fill` closes. */
  axis?: Axis;
  fill?: Filling;
  /** The keys come first, except with `top`. */
  outputs: Output[];
  /**
   * The index of the key to pivot on, what must wait for the pivoted columns' names, and names that may yet be theirs.
   * `sorted` is the order of those columns, if `--sort` gives one.
   */
  pivot?: { key: number; later?: Later; looseNames: string[]; sorted?: SortKey };
}

/** The expressions that the combiners are fed from. */
export function rowExprsOf({ keys, where, condition, calls, top }: Plan): Expr[] {
  const fed = calls.flatMap((call) => [...call.args, call.where]);
  return [...keys, where, condition, ...fed, top?.by, ...(top?.cells ?? [])].filter((expr) => expr !== undefined);
}

/** What lookups match rows by. */
export function matchedExprsOf({ rowSteps = [] }: Plan): Expr[] {
  return rowSteps.flatMap((step) => (step.operator === 'lookup' ? step.on : []));
}

/** Every reading of a column that a plan makes. */
export function columnsRead(plan: Plan): ColumnExpr[] {
  return [...rowExprsOf(plan), ...matchedExprsOf(plan)].flatMap(columnsOf);
}
