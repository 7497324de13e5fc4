// Which key `--fill` runs along, and which other keys follow from it.
import { usageError, type KaggError } from '../../base/errors.js';
import { spelled } from '../../columns/schema.js';
import { call, signatureOf, type CallExpr, type Expr } from '../expr.js';
import { resolutionOf } from '../functions/periods.js';
import { stepsOf } from '../functions/steps.js';
import { textOf } from '../syntax.js';
import { naturalType, type Term } from '../binding/term.js';
import type { Filling } from './plan.js';

/** The last period or bin, or a shorter period of the same date. Failing that, a column that may hold labels. */
export function filledKey(keys: Expr[], terms: Term[], last: number): number {
  const stepping = [...keys.keys()].filter((key) => stepsOf(keys[key]));
  if (stepping.length > 0) return stepping.reduceRight((key, other) => (follows(keys[key], keys[other]) ? other : key));
  const term = terms.at(last);
  if (term?.type === 'cell' && term.kind!() === 'text') return last;
  throw nothingToFill(term);
}

export function impliedKeys(keys: Expr[], filled: number): Filling['implied'] {
  const label = call('to date', 'date', { op: 'key', type: 'text', index: filled });
  const ofLabel = (expr: Expr): Expr => {
    const isStep =
      expr.op === 'call' && (resolutionOf(expr) !== undefined || ['to text', 'in zone'].includes(expr.name));
    return isStep ? { ...expr, args: expr.args.with(0, ofLabel(expr.args[0])) } : label;
  };
  return keys.flatMap((expr, key) =>
    key !== filled && follows(expr, keys[filled]) ? { key, expr: ofLabel(expr) } : [],
  );
}

export function nothingToFill(key?: Term): KaggError {
  const type = key && naturalType(key);
  const text = key?.ast.kind === 'name' ? spelled(key.ast.name) : key && textOf(key.ast);
  const date = type === 'date' ? text : 'date';
  const examples = type === 'number' ? `-k 'bin(${text}, 1)'` : `-k 'day(${date})' or -k 'hour(${date})'`;
  return usageError('--fill needs a key that is a period or a bin', `group by one, as in ${examples}`);
}

/** Whether both are taken of one date, and the first tells no more of it than the second. */
function follows(key: Expr, from: Expr): boolean {
  const [own, other] = [key, from].map(callIn);
  if (!own || !other || signatureOf(own.args[0]) !== signatureOf(other.args[0])) return false;
  return (resolutionOf(own) ?? NaN) >= (resolutionOf(other) ?? NaN) && own.name !== 'time bin';
}

function callIn(key: Expr): CallExpr | undefined {
  if (key.op !== 'call') return undefined;
  return key.name === 'to text' ? callIn(key.args[0]) : key;
}
