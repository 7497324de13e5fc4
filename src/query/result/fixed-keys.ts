// Which keys follow from others, and so are neither a series nor something to run along.
import { columnKey } from '../../columns/schema.js';
import { essenceOf } from '../essence.js';
import { inputsOf, signatureOf, type CallExpr, type Expr } from '../expr.js';
import { resolutionOf } from '../functions/periods.js';
import { stepsOf } from '../functions/steps.js';

/** For each lookup table, by `columnKey`, the columns that tell its rows apart. Nothing where those are not known. */
export type TableKeys = readonly (readonly string[] | undefined)[];

export interface Keyed {
  keys: Expr[];
  /** The key to pivot on, and whether `--pivot` has added it to those of `--key`. */
  pivot?: { key: number; isAdded: boolean };
  tableKeys: TableKeys;
}

/** Whether rows that agree on the `known` keys agree on this expression. */
export function isFixedBy(expr: Expr, known: readonly Expr[], tableKeys: TableKeys): boolean {
  const isKnown = (key: Expr): boolean => identityOf(expr) === identityOf(key) || liesWithin(key, expr);
  if (expr.op === 'constant' || known.some(isKnown)) return true;
  if (expr.op === 'joined' && knowsRowOf(expr.table, known, tableKeys)) return true;
  const isWorkedOut = expr.op === 'call' || expr.op === 'joined';
  return isWorkedOut && inputsOf(expr).every((input) => isFixedBy(input, known, tableKeys));
}

function identityOf(expr: Expr): string {
  return expr.op === 'column' ? columnKey(expr.column) : signatureOf(essenceOf(callIn(expr) ?? expr));
}

/** A week or a bin of time may lie across two months. */
function liesWithin(period: Expr, longer: Expr): boolean {
  const mayStraddle = ['week', 'time bin'].includes(callIn(period)?.name ?? '');
  return !mayStraddle && follows(longer, period) && !stepsOf(period)?.isCyclic;
}

function knowsRowOf(table: number, known: readonly Expr[], tableKeys: TableKeys): boolean {
  const columns = known.flatMap((key) => (key.op === 'joined' && key.table === table ? columnKey(key.column) : []));
  return tableKeys[table]?.every((column) => columns.includes(column)) ?? false;
}

/** Whether both are taken of one date, and the first tells no more of it than the second. */
export function follows(key: Expr, from: Expr): boolean {
  const [own, other] = [key, from].map(callIn);
  if (!own || !other || signatureOf(own.args[0]) !== signatureOf(other.args[0])) return false;
  return (resolutionOf(own) ?? NaN) >= (resolutionOf(other) ?? NaN) && own.name !== 'time bin';
}

export function callIn(key: Expr): CallExpr | undefined {
  if (key.op !== 'call') return undefined;
  return key.name === 'to text' ? callIn(key.args[0]) : key;
}
