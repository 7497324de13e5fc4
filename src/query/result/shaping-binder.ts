// Binds what is done with the finished groups.
import { usageError } from '../../base/errors.js';
import type { Expr } from '../expr.js';
import { stepsOf } from '../functions/steps.js';
import type { GroupBinder } from '../binding/group-binder.js';
import type { Output, Plan } from '../plan.js';
import type { Query, Shaping } from '../query.js';
import { orderOfColumns, splitAtPivot } from './around-pivot.js';
import { filledKey, impliedKeys, refuseSplitMonth } from './filling.js';
import { isFixedBy, type Keyed } from './fixed-keys.js';
import { traitsOf, type Later } from './pivoted.js';
import type { Axis, Filling, Refinement, SortKey } from './plan.js';
import { sortable } from './sortable.js';
import { WINDOWS } from './windows.js';

export interface Grouped extends Keyed {
  /** The keys come first. */
  outputs: Output[];
}

export function bindShaping(
  shaping: Shaping & Pick<Query, 'ignoreCase'>,
  binder: GroupBinder,
  grouped: Grouped,
): Pick<Plan, 'having' | 'sort' | 'pivot' | 'fill' | 'axis'> {
  const { keys, outputs, pivot, tableKeys } = grouped;
  // A position counts the columns as they print, and of a pivot's only the other keys are known yet.
  if (pivot && !binder.isVersion1) binder.numberOnly([...keys.keys()].filter((key) => key !== pivot.key));
  const { now, later } = pivot ? splitAtPivot(shaping, binder, pivot.key) : { now: shaping };
  binder.looseNames.clear();
  const { having, sort }: Refinement = binder.refinement(now);
  const terms = keys.map((_, key) => binder.termAt(key));
  const madeBy = (key: number): Expr | undefined => (stepsOf(keys[key]) ? keys[key] : undefined);
  const bySteps = (own: SortKey): SortKey => (own.expr.op === 'key' ? { ...own, madeBy: madeBy(own.expr.index) } : own);
  const isCaseless = shaping.ignoreCase && keys.length > 1;
  const axisAlong = (key: number): Axis => ({
    key,
    others: [...keys.keys()].filter((other) => other !== key),
    order: { ...sortable(terms[key]), isDescending: false, isCaseless },
    madeBy: madeBy(key),
    places: terms[key].inOwnOrder?.()?.map((name, place) => [name, place]),
  });
  const filling = (): Filling => {
    const axis = axisAlong(filledKey(keys, terms, keys.length - (pivot?.isAdded && keys.length > 1 ? 2 : 1)));
    const laterKeys = axis.others.filter((key) => key > axis.key && key !== pivot?.key);
    for (const key of laterKeys) refuseSplitMonth(keys[axis.key], keys[key], terms[key]);
    const implied = impliedKeys(grouped, axis.key);
    return { ...axis, others: axis.others.filter((other) => implied.every(({ key }) => key !== other)), implied };
  };
  const windowAxis = (): Axis => {
    const axis = axisAlong(windowKey(grouped));
    const isFollower = (key: number): boolean =>
      key > axis.key && key !== pivot?.key && isFixedBy(keys[key], keys.slice(0, axis.key + 1), tableKeys);
    return { ...axis, others: axis.others.filter((key) => !isFollower(key)) };
  };
  const waiting: Later | undefined = later && {
    shaping: later,
    outputs: outputs.map(({ expr }, index) => traitsOf(binder.termAt(index), expr)),
    zone: binder.zone,
    isCaseless,
  };
  refuseWindowsWithoutKey(binder, keys);
  const hasWindows = binder.derived.some(({ kind }) => kind === 'window');
  const sortKeys = sort.map((key) => ({ ...bySteps(key), isCaseless }));
  const rowsHaveOrder = hasWindows || shaping.fill === true || later?.sort !== undefined;
  const sorted = pivot && !binder.isVersion1 ? orderOfColumns(sortKeys, pivot.key, rowsHaveOrder) : undefined;
  return {
    having,
    sort: sortKeys.filter((key) => key !== sorted),
    pivot: pivot && { key: pivot.key, later: waiting, looseNames: [...binder.looseNames], sorted },
    fill: shaping.fill ? filling() : undefined,
    axis: hasWindows ? windowAxis() : undefined,
  };
}

function refuseWindowsWithoutKey({ derived }: GroupBinder, keys: Expr[]): void {
  const window = derived.find((item) => item.kind === 'window');
  if (!window || keys.length > 0) return;
  const example = WINDOWS.get(window.name)!.goesInOrder ? "'month(date)'" : 'product';
  throw usageError(`${window.name} has no key to run along`, `give one, as in -k ${example}`);
}

/**
 * The last key. Where `--pivot` has added a plain key after a period, a bin or the names of `--unpivot`, time still
 * runs down the rows. A key that follows from earlier ones, as the weekday does from the day, has only one value to
 * run along.
 */
export function windowKey({ keys, pivot, tableKeys }: Keyed): number {
  const last = keys.length - 1;
  let key = pivot?.isAdded && last > 0 && !stepsOf(keys[last]) && hasOwnOrder(keys[last - 1]) ? last - 1 : last;
  const follows = (at: number): boolean => at > 0 && isFixedBy(keys[at], keys.slice(0, at), tableKeys);
  while (follows(key)) key--;
  return key;
}

function hasOwnOrder(key: Expr): boolean {
  return key.op === 'unpivoted' || stepsOf(key) !== undefined;
}
