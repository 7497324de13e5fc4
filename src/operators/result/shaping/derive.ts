// The steps that must see other groups than a row's own, and so come before --having: fill, shares and windows.
import { call } from '../../../query/expr.js';
import type { Plan } from '../../../query/plan.js';
import { nothingToFill } from '../../../query/result/filling.js';
import type { Axis, Filling, Share, WindowCall } from '../../../query/result/plan.js';
import { refuseLongFill } from '../fill.js';
import { makerOf } from '../period-labels.js';
import { goesInOrder } from '../window.js';
import type { Pipeline } from './pipeline.js';
import { settledKeys } from './settled-keys.js';
import type { Slots } from './slots.js';

/** `groupings` has the keys that each set of totals keeps. It gives the axis of the windows that go in order, if any do. */
export async function derive(
  rows: Pipeline,
  plan: Plan,
  slots: Slots,
  groupings: number[][],
): Promise<Axis | undefined> {
  const { fill, derived } = plan;
  if (fill) await addGaps(rows, fill, slots);

  const isOrdered = derived.some((item) => item.kind === 'window' && goesInOrder(item));
  const axis = isOrdered ? await settledAxis(rows, plan.axis!, slots) : undefined;
  let calls: WindowCall[] = [];
  for (const [index, item] of derived.entries()) {
    const own = { ...item, expr: slots.expr(item.expr) };
    if (own.kind === 'share') {
      await addShare(rows, { ...own, part: own.part && slots.expr(own.part) }, groupings);
      continue;
    }
    calls.push(own);
    if (derived.at(index + 1)?.kind === 'window') continue;
    await rows.apply('windows', { axis: axis ?? plan.axis!, calls, isCrossed: !!fill && fill.key !== axis?.key });
    calls = [];
  }
  return axis;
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

async function addGaps(rows: Pipeline, filling: Filling, slots: Slots): Promise<void> {
  let { madeBy } = filling;
  if (!madeBy) {
    const labels = await rows.survey('periodLabels', filling.key);
    if (labels === undefined) return;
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
  if (!extent) return;
  refuseLongFill(extent);
  await rows.apply('fill', { ...extent, axis });
}

/** A total that lacks some of a share's keys is a share of more groups, so each set of keys gets a pass. */
async function addShare(rows: Pipeline, { expr, keys: all, part = expr }: Share, groupings: number[][]): Promise<void> {
  const keySets = [all, ...groupings.map((kept) => all.filter((key) => kept.includes(key)))];
  for (const keys of new Map(keySets.map((own) => [own.join(), own])).values()) {
    const sharing = { expr, keys, part, lacked: all.filter((key) => !keys.includes(key)) };
    if (keys.length > 0) await rows.apply('share', sharing);
    else await rows.apply('shareOfAll', { ...sharing, whole: (await rows.survey('sumOfAll', expr)) ?? '0' });
  }
}
