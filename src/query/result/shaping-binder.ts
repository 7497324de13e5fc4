// Binds what is done with the finished groups.
import { KaggError, usageError } from '../../base/errors.js';
import { spelled } from '../../columns/schema.js';
import type { Expr } from '../expr.js';
import { stepsOf } from '../functions/steps.js';
import type { GroupBinder } from '../group-binder.js';
import type { Output, Plan } from '../plan.js';
import type { Shaping } from '../query.js';
import { textOf } from '../syntax.js';
import { naturalType } from '../term.js';
import { traitsOf, type Later } from './pivoted.js';
import type { Axis, Refinement, SortKey } from './plan.js';
import { sortable } from './sortable.js';
import { WINDOWS } from './windows.js';

export interface Grouped {
  keys: Expr[];
  /** The keys come first. */
  outputs: Output[];
  /** The key to pivot on, and whether `--pivot` has added it to those of `--key`. */
  pivot?: { key: number; isAdded: boolean };
}

export function bindShaping(
  shaping: Shaping,
  binder: GroupBinder,
  grouped: Grouped,
): Pick<Plan, 'having' | 'sort' | 'pivot' | 'fill' | 'axis'> {
  const { keys, outputs, pivot } = grouped;
  const { now, later } = pivot ? splitAtPivot(shaping, binder) : { now: shaping };
  const { having, sort }: Refinement = binder.refinement(now);
  const madeBy = (key: number): Expr | undefined => (stepsOf(keys[key]) ? keys[key] : undefined);
  const bySteps = (own: SortKey): SortKey => (own.expr.op === 'key' ? { ...own, madeBy: madeBy(own.expr.index) } : own);
  const axisAlong = (key: number): Axis => ({
    key,
    others: [...keys.keys()].filter((other) => other !== key),
    order: { ...sortable(binder.termAt(key)), isDescending: false },
    madeBy: madeBy(key),
  });
  const waiting: Later | undefined = later && {
    shaping: later,
    outputs: outputs.map(({ expr }, index) => traitsOf(binder.termAt(index), expr)),
    zone: binder.zone,
  };
  const hasWindows = binder.derived.some(({ kind }) => kind === 'window');
  return {
    having,
    sort: sort.map(bySteps),
    pivot: pivot && { key: pivot.key, later: waiting },
    fill: shaping.fill ? axisAlong(filledKey(binder, grouped)) : undefined,
    axis: hasWindows ? axisAlong(windowKey(binder, grouped)) : undefined,
  };
}

/** What does not bind now may name a column that only the pivot will make. */
function splitAtPivot(shaping: Shaping, binder: GroupBinder): { now: Shaping; later?: Shaping } {
  const now: Shaping = {};
  let later: Shaping | undefined;
  for (const option of ['having', 'sort'] as const) {
    const own = { [option]: shaping[option] };
    try {
      binder.refinement(own);
      Object.assign(now, own);
    } catch (error) {
      if (!(error instanceof KaggError)) throw error;
      later = { ...later, ...own };
    }
  }
  return { now, later };
}

function filledKey(binder: GroupBinder, { keys }: Grouped): number {
  const key = keys.findLastIndex((expr) => stepsOf(expr) !== undefined);
  if (key >= 0) return key;

  const last = keys.length > 0 ? binder.termAt(keys.length - 1) : undefined;
  const type = last && naturalType(last);
  const text = last?.ast.kind === 'name' ? spelled(last.ast.name) : last && textOf(last.ast);
  const example = type === 'number' ? `bin(${text}, 1)` : `day(${type === 'date' ? text : 'date'})`;
  throw usageError('--fill needs a key that is a period or a bin', `group by one, as in -k '${example}'`);
}

/** The last key. Where `--pivot` has added a plain key after a period or a bin, time still runs down the rows. */
function windowKey(binder: GroupBinder, { keys, pivot }: Grouped): number {
  const last = keys.length - 1;
  if (last < 0) {
    const [{ name }] = binder.derived.filter((item) => item.kind === 'window');
    const example = WINDOWS.get(name)!.goesInOrder ? "'month(date)'" : 'product';
    throw usageError(`${name} has no key to run along`, `give one, as in -k ${example}`);
  }
  return pivot?.isAdded && last > 0 && !stepsOf(keys[last]) && stepsOf(keys[last - 1]) ? last - 1 : last;
}
