// The passes that give the groups, and then each set of totals, their shares.
import { once } from '../../../base/once.js';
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
  const { keys } = share;
  const part = slots.expr(share.part ?? share.expr);
  const pass = passesOver(rows, slots.expr(share.expr));
  await pass({ keys, part });

  if (isVersion1 || share.part || addsUp(share.expr, plan)) {
    // A total that lacks some of a share's keys is a share of more groups, so each set of keys gets a pass.
    const lacks = groupings.map((kept) => without(keys, kept)).filter((lacked) => lacked.length > 0);
    for (const lacked of new Map(lacks.map((own) => [own.join(), own])).values()) {
      const kept = without(keys, lacked);
      await pass({ keys: kept, part, mends: { kept, lacked } });
    }
    return;
  }

  // Any other total has the share of its groups together, so their sum first takes the place of its share.
  const column = slots.expr({ op: 'derived', type: 'number', index: plan.derived.indexOf(share) });
  for (const kept of groupings) {
    const mends = { kept, lacked: without([...plan.keys.keys()], kept) };
    await pass({ keys: kept, mends });
    await pass({ keys: without(keys, mends.lacked), part: column, mends });
  }
}

/** Whether a total's answer is the sum of its groups' answers. */
function addsUp(expr: Expr, { calls }: Plan): boolean {
  return expr.op === 'answer' && ['sum', 'count'].includes(calls[expr.index].aggregate);
}

/** A share by no key needs the sum over all groups, which is found once for all its passes. */
function passesOver(rows: Pipeline, expr: Expr): (pass: Omit<Sharing, 'expr'>) => Promise<void> {
  const wholeOf = once(async () => (await rows.survey('sumOfAll', expr)) ?? '0');
  return async (pass) => {
    if (pass.keys.length > 0) await rows.apply('share', { ...pass, expr });
    else await rows.apply('shareOfAll', { ...pass, expr, whole: await wholeOf() });
  };
}

function without(keys: number[], others: number[]): number[] {
  return keys.filter((key) => !others.includes(key));
}
