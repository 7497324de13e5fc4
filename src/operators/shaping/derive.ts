// The steps that must see other groups than a row's own, and so come before --having: fill, shares and windows.
import type { Plan } from '../../query/plan.js';
import type { Axis, Share, WindowCall } from '../../query/result/plan.js';
import { refuseLongFill } from '../fill.js';
import type { Pipeline } from './pipeline.js';
import { settledKeys } from './settled-keys.js';
import type { Slots } from './slots.js';

/** `groupings` has the keys that each set of totals keeps. */
export async function derive(rows: Pipeline, plan: Plan, slots: Slots, groupings: number[][]): Promise<void> {
  const { fill, derived } = plan;
  if (fill) await addGaps(rows, fill);

  let axis: Axis | undefined;
  let calls: WindowCall[] = [];
  for (const [index, item] of derived.entries()) {
    const own = { ...item, expr: slots.expr(item.expr) };
    if (own.kind === 'share') {
      await addShare(rows, own, groupings);
      continue;
    }
    calls.push(own);
    if (derived.at(index + 1)?.kind === 'window') continue;
    axis ??= { ...plan.axis!, order: (await settledKeys(rows, [slots.sortKey(plan.axis!.order)]))[0] };
    await rows.apply('windows', { axis, calls });
    calls = [];
  }
}

async function addGaps(rows: Pipeline, axis: Axis): Promise<void> {
  const extent = await rows.survey('extent', axis);
  if (!extent) return;
  refuseLongFill(extent);
  await rows.apply('fill', { ...extent, axis });
}

/** A total that lacks some of a share's keys is a share of more groups, so each set of keys gets a pass. */
async function addShare(rows: Pipeline, { expr, keys: all }: Share, groupings: number[][]): Promise<void> {
  const keySets = [all, ...groupings.map((kept) => all.filter((key) => kept.includes(key)))];
  for (const keys of new Map(keySets.map((own) => [own.join(), own])).values()) {
    const sharing = { expr, keys, lacked: all.filter((key) => !keys.includes(key)) };
    if (keys.length > 0) await rows.apply('share', sharing);
    else await rows.apply('shareOfAll', { ...sharing, whole: (await rows.survey('sumOfAll', expr)) ?? '0' });
  }
}
