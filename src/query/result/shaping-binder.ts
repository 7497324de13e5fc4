// Binds what is done with the finished groups.
import { unlessRefused, usageError } from '../../base/errors.js';
import { leavesOf, type Expr } from '../expr.js';
import { stepsOf } from '../functions/steps.js';
import type { GroupBinder } from '../binding/group-binder.js';
import type { Output, Plan } from '../plan.js';
import type { Query, Shaping } from '../query.js';
import { filledKey, impliedKeys, refuseSplitMonth } from './filling.js';
import { traitsOf, type Later } from './pivoted.js';
import type { Axis, Filling, Refinement, SortKey } from './plan.js';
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
  shaping: Shaping & Pick<Query, 'ignoreCase'>,
  binder: GroupBinder,
  grouped: Grouped,
): Pick<Plan, 'having' | 'sort' | 'pivot' | 'fill' | 'axis'> {
  const { keys, outputs, pivot } = grouped;
  // A position counts the columns as they print, and of a pivot's only the other keys are known yet.
  if (pivot && !binder.isVersion1) binder.numberOnly([...keys.keys()].filter((key) => key !== pivot.key));
  const { now, later } = pivot ? splitAtPivot(shaping, binder) : { now: shaping };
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
    const implied = impliedKeys(keys, axis.key);
    return { ...axis, others: axis.others.filter((other) => implied.every(({ key }) => key !== other)), implied };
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
  const sorted = pivot && !binder.isVersion1 ? orderOfColumns(sortKeys, pivot.key) : undefined;
  return {
    having,
    sort: sortKeys.filter((key) => key !== sorted),
    pivot: pivot && { key: pivot.key, later: waiting, looseNames: [...binder.looseNames], sorted },
    fill: shaping.fill ? filling() : undefined,
    axis: hasWindows ? axisAlong(windowKey(grouped)) : undefined,
  };
}

/**
 * In a sort by several keys, that of the pivot orders the columns and the others the rows, whichever cells are empty.
 */
function orderOfColumns(sort: SortKey[], key: number): SortKey | undefined {
  const leaves = sort.map(({ expr }) => leavesOf(expr).filter(({ op }) => op !== 'constant'));
  if (sort.length < 2 || leaves.flat().some(({ op }) => op !== 'key')) return undefined;
  const own = sort.filter((_, index) => leaves[index].some((leaf) => leaf.op === 'key' && leaf.index === key));
  return own.length === 1 && leaves[sort.indexOf(own[0])].length === 1 ? own[0] : undefined;
}

/** What does not bind now may name a column that only the pivot will make. */
function splitAtPivot(shaping: Shaping, binder: GroupBinder): { now: Shaping; later?: Shaping } {
  const now: Shaping = {};
  let later: Shaping | undefined;
  for (const option of ['having', 'sort'] as const) {
    const own = { [option]: shaping[option] };
    if (unlessRefused(() => binder.refinement(own))) Object.assign(now, own);
    else later = { ...later, ...own };
  }
  return { now, later };
}

function refuseWindowsWithoutKey({ derived }: GroupBinder, keys: Expr[]): void {
  const window = derived.find((item) => item.kind === 'window');
  if (!window || keys.length > 0) return;
  const example = WINDOWS.get(window.name)!.goesInOrder ? "'month(date)'" : 'product';
  throw usageError(`${window.name} has no key to run along`, `give one, as in -k ${example}`);
}

/** The last key. Where `--pivot` has added a plain key after a period or a bin, time still runs down the rows. */
export function windowKey({ keys, pivot }: Pick<Grouped, 'keys' | 'pivot'>): number {
  const last = keys.length - 1;
  return pivot?.isAdded && last > 0 && !stepsOf(keys[last]) && stepsOf(keys[last - 1]) ? last - 1 : last;
}
