// The passes that give the groups, and then each set of totals, their shares.
import type { Expr } from '../../../query/expr.js';
import type { Plan } from '../../../query/plan.js';
import type { Share } from '../../../query/result/plan.js';
import type { Sharing } from '../share.js';
import type { Pipeline } from './pipeline.js';
import type { Slots } from './slots.js';

export interface Totals {
  /** The keys that each set of totals keeps. */
  groupings: number[][];
  /** Version 1 took a total's share of its own answer, though that be a mean. */
  isVersion1?: boolean;
}

interface Setting extends Totals {
  plan: Plan;
  slots: Slots;
}

export async function addShare(rows: Pipeline, share: Share, setting: Setting): Promise<void> {
  const { plan, slots, groupings, isVersion1 } = setting;
  const sharing = { expr: slots.expr(share.expr), keys: share.keys, part: slots.expr(share.part ?? share.expr) };
  await pass(rows, sharing);
  if (isVersion1 || share.part || addsUp(share.expr, plan)) return widenTotals(rows, sharing, groupings);

  // Such a total has the share of its groups together, so their sum first takes the place of its share.
  const column = slots.expr({ op: 'derived', type: 'number', index: plan.derived.indexOf(share) });
  for (const kept of groupings) {
    const mends = { kept, lacked: without([...plan.keys.keys()], kept) };
    await pass(rows, { expr: sharing.expr, keys: kept, mends });
    await pass(rows, { ...sharing, keys: without(share.keys, mends.lacked), part: column, mends });
  }
}

/** Whether a total's answer is the sum of its groups' answers. */
function addsUp(expr: Expr, { calls }: Plan): boolean {
  return expr.op === 'answer' && ['sum', 'count'].includes(calls[expr.index].aggregate);
}

/** A total that lacks some of a share's keys is a share of more groups, so each set of keys gets a pass. */
async function widenTotals(rows: Pipeline, sharing: Sharing, groupings: number[][]): Promise<void> {
  const lacks = groupings.map((kept) => without(sharing.keys, kept)).filter((lacked) => lacked.length > 0);
  for (const lacked of new Map(lacks.map((own) => [own.join(), own])).values()) {
    const kept = without(sharing.keys, lacked);
    await pass(rows, { ...sharing, keys: kept, mends: { kept, lacked } });
  }
}

async function pass(rows: Pipeline, sharing: Sharing): Promise<void> {
  if (sharing.keys.length > 0) await rows.apply('share', sharing);
  else await rows.apply('shareOfAll', { ...sharing, whole: (await rows.survey('sumOfAll', sharing.expr)) ?? '0' });
}

function without(keys: number[], others: number[]): number[] {
  return keys.filter((key) => !others.includes(key));
}
