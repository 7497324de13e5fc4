// The steps that must see other groups than a row's own, and so come before --having: fill, shares and windows.
import { call } from '../../../query/expr.js';
import type { Plan } from '../../../query/plan.js';
import { nothingToFill } from '../../../query/result/filling.js';
import type { Axis, Filling, WindowCall } from '../../../query/result/plan.js';
import { refuseLongFill } from '../fill.js';
import { makerOf } from '../period-labels.js';
import { goesInOrder } from '../window.js';
import type { Pipeline } from './pipeline.js';
import { settledKeys } from './settled-keys.js';
import { addShare, type Totals } from './shares.js';
import type { Slots } from './slots.js';

/** It gives the axes that the rows now go along. */
export async function derive(rows: Pipeline, plan: Plan, slots: Slots, totals: Totals): Promise<Axis[]> {
  const { fill, derived } = plan;
  const filled = fill && (await addGaps(rows, fill, slots));

  const isOrdered = derived.some((item) => item.kind === 'window' && goesInOrder(item));
  const axis = isOrdered ? await settledAxis(rows, plan.axis!, slots) : undefined;
  let calls: WindowCall[] = [];
  for (const [index, item] of derived.entries()) {
    if (item.kind === 'share') {
      await addShare(rows, item, { plan, slots, ...totals });
      continue;
    }
    calls.push({ ...item, expr: slots.expr(item.expr) });
    if (derived.at(index + 1)?.kind === 'window') continue;
    await rows.apply('windows', { axis: axis ?? plan.axis!, calls, isCrossed: !!fill && fill.key !== axis?.key });
    calls = [];
  }
  return [filled, axis].filter((each) => each !== undefined);
}

async function settledAxis(rows: Pipeline, axis: Axis, slots: Slots): Promise<Axis> {
  if (axis.madeBy) return axis;
  const maker = makerOf(
    rows.glance('periodLabels', axis.key) !== false && (await rows.survey('periodLabels', axis.key)),
  );
  if (maker) return { ...axis, madeBy: call(maker, 'text') };
  if (axis.places) return axis;
  return { ...axis, order: (await settledKeys(rows, [slots.sortKey(axis.order)]))[0] };
}

async function addGaps(rows: Pipeline, filling: Filling, slots: Slots): Promise<Axis | undefined> {
  let { madeBy } = filling;
  if (!madeBy) {
    const labels = await rows.survey('periodLabels', filling.key);
    if (labels === undefined) return undefined;
    const maker = makerOf(labels);
    if (!maker) throw nothingToFill();
    madeBy = call(maker, 'text');
  }
  const axis = {
    ...filling,
    madeBy,
    implied: filling.implied.map(({ key, expr }) => ({ key, expr: slots.expr(expr) })),
  };
  const extent = await rows.survey('extent', axis);
  if (!extent) return undefined;
  refuseLongFill(extent);
  await rows.apply('fill', { ...extent, axis });
  return axis;
}
