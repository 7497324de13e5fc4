// Which key `--fill` runs along, and which other keys follow from it.
import { usageError, type KaggError } from '../../base/errors.js';
import { shellWord } from '../../base/wording.js';
import { spelled } from '../../columns/schema.js';
import { call, constant, partsOfExpr, signatureOf, type Expr } from '../expr.js';
import { resolutionOf } from '../functions/periods.js';
import { stepsOf } from '../functions/steps.js';
import { textOf } from '../syntax.js';
import { naturalType, type Term } from '../binding/term.js';
import { callIn, follows, isFixedBy, type Keyed } from './fixed-keys.js';
import type { Filling } from './plan.js';

/**
 * The last period or bin, or a shorter period of the same date. Failing that, a column that may hold labels, or else the
 * last place in a cycle.
 */
export function filledKey(keys: Expr[], terms: Term[], last: number): number {
  const stepping = [...keys.keys()].filter((key) => stepsOf(keys[key]));
  const linear = stepping.filter((key) => !stepsOf(keys[key])!.isCyclic);
  if (linear.length > 0)
    return linear.reduceRight((key, other) => (fromKey(keys[key], keys[other], other) ? other : key));
  const term = terms.at(last);
  const labelled = [last, terms.length - 1].find(
    (key) => isText(terms[key]) && terms[key].origin?.rules('date').hasLabels,
  );
  const key = labelled ?? stepping.at(-1) ?? (isText(term) ? last : undefined);
  if (key === undefined) throw nothingToFill(term);
  return key;
}

function isText(term: Term | undefined): boolean {
  return term?.type === 'cell' && term.kind!() === 'text';
}

/** `year(d), month_of_year(d)` spells a month. To fill its years would add months outside the result, and none within. */
export function refuseSplitMonth(filled: Expr, later: Expr, { ast }: Term): void {
  if (callIn(later)?.name !== 'month_of_year' || callIn(filled)?.name === 'month' || !follows(filled, later)) return;
  const date = ast.kind === 'call' ? textOf(ast.args[0]) : 'date';
  throw usageError('--fill cannot step through months that take two keys', `add the key month(${date})`);
}

/** What a lookup table has for a step with no rows is not kept, so such a key is missing there. */
export function impliedKeys({ keys, pivot, tableKeys }: Keyed, filled: number): Filling['implied'] {
  const isLookedUp = (key: Expr): boolean => partsOfExpr(key).some(({ op }) => op === 'joined');
  const plain = keys.filter((key, index) => index !== filled && !isLookedUp(key));
  const variesWithStep = (key: Expr): boolean =>
    isFixedBy(key, [...plain, keys[filled]], tableKeys) && !isFixedBy(key, plain, tableKeys);
  return keys.flatMap((written, key) => {
    if (key === filled) return [];
    const isUnknown = key !== pivot?.key && isLookedUp(written) && variesWithStep(written);
    const expr = fromKey(written, keys[filled], filled) ?? (isUnknown ? constant('text', '') : undefined);
    return expr ? { key, expr } : [];
  });
}

/** An expression as it is worked out from the key at `index`. Nothing if it reads more of the row than that tells. */
function fromKey(expr: Expr, key: Expr, index: number): Expr | undefined {
  const label: Expr = { op: 'key', type: 'text', index };
  if (signatureOf(expr) === signatureOf(callIn(key) ?? key))
    return expr.type === 'number' ? call('to number', 'number', label) : label;
  if (follows(expr, key) && !stepsOf(key)?.isCyclic) return ofDate(expr, call('to date', 'date', label));
  if (expr.op !== 'call') return expr.op === 'constant' ? expr : undefined;
  const args = expr.args.map((arg) => fromKey(arg, key, index));
  return args.every((arg) => arg !== undefined) ? { ...expr, args } : undefined;
}

/** The same period of another date. */
function ofDate(expr: Expr, date: Expr): Expr {
  const isStep = expr.op === 'call' && (resolutionOf(expr) !== undefined || ['to text', 'in zone'].includes(expr.name));
  return isStep ? { ...expr, args: expr.args.with(0, ofDate(expr.args[0], date)) } : date;
}

export function nothingToFill(key?: Term): KaggError {
  const type = key && naturalType(key);
  const text = key?.ast.kind === 'name' ? spelled(key.ast.name) : key && textOf(key.ast);
  const date = type === 'date' ? text : 'date';
  const keys = type === 'number' ? [`bin(${text}, 1)`] : [`day(${date})`, `hour(${date})`];
  const examples = keys.map((example) => `-k ${shellWord(example)}`).join(' or ');
  const ofStamps = [
    `-k ${shellWord(`day(${text})`)} for dates such as 20240131`,
    `-k ${shellWord(`month(date(${text}, "%Y%m"))`)} for months such as 202401`,
    `-k ${shellWord(`month(date(concat(YEAR, "-", ${text}), "%Y-%m"))`)} for the months of a column YEAR`,
  ];
  const ways = [examples, ...(type === 'number' && key?.type === 'cell' ? ofStamps : [])].join('; ');
  return usageError('--fill needs a key that is a period or a bin', `group by one, as in ${ways}`);
}
