import type { Direction } from '../aggregates/states/extremes.js';
import type { Heading } from '../columns/grid.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnsOf, type Expr } from './expr.js';
import type { Shaping } from './query.js';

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

export interface SortKey {
  expr: Expr;
  isDescending: boolean;
  /** For text: whether every cell is a number, which only a look at all groups can tell. */
  isNumeric?: boolean;
}

/** An answer as a fraction of its sum over the groups that agree on these keys. */
export interface Share {
  expr: Expr;
  keys: number[];
}

/** The bound `--having` and `--sort`. */
export interface Refinement {
  having?: Expr;
  sort: SortKey[];
}

/** A query bound to a schema. It is plain data. */
export interface Plan extends Refinement {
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
  shares: Share[];
  /** The keys come first, except with `top`. */
  outputs: Output[];
  /** The index of the key to pivot on, and what must wait for the pivoted columns' names. */
  pivot?: { key: number; later: Pick<Shaping, 'having' | 'sort'> };
}

/** Every reading of a column that a plan makes. */
export function columnsRead({ keys, where, condition, calls, top }: Plan): ColumnExpr[] {
  const exprs = [
    ...keys,
    where,
    condition,
    ...calls.flatMap((call) => [...call.args, call.where]),
    top?.by,
    ...(top?.cells ?? []),
  ];
  return exprs.flatMap((expr) => (expr ? columnsOf(expr) : []));
}
