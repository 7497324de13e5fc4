// The order of the result operators: fill, shares and windows; having and sort; pivot; limit; totals.
import type { Heading } from '../../../columns/grid.js';
import { range } from '../../../kernel/ranges.js';
import { leavesOf, type Expr } from '../../../query/expr.js';
import type { Plan } from '../../../query/plan.js';
import type { Query, Shaping } from '../../../query/query.js';
import { readsKey } from '../../../query/result/around-pivot.js';
import { bindPivoted, refuseRivals } from '../../../query/result/pivoted.js';
import type { Axis } from '../../../query/result/plan.js';
import { valuesAlong } from '../along-axis.js';
import { inAppearanceOrder, pivotHeadings, pivotNeed, rowKeysOf } from '../pivot.js';
import type { Selection } from '../select.js';
import { groupingsOf } from '../totals.js';
import { derive } from './derive.js';
import type { Pipeline } from './pipeline.js';
import { settledKeys } from './settled-keys.js';
import { Slots } from './slots.js';

/** What is left to do once the rows are printed and in order. */
export interface Shaped {
  headings: Heading[];
  limit?: number;
  /** Whether the last row is a grand total, which does not print alone. */
  endsInTotal: boolean;
}

/** The rows so far: their columns, how many of those are keys, and whether they go by more than their positions. */
interface Table {
  headings: Heading[];
  keyCount: number;
  hasOrder: boolean;
}

export class Shaper {
  /** The keys that each set of totals keeps. */
  readonly groupings: number[][];
  readonly slots: Slots;

  constructor(
    private readonly plan: Plan,
    private readonly shaping: Shaping & Pick<Query, 'isVersion1'>,
  ) {
    this.groupings = shaping.totals ? groupingsOf(plan.keys.length, plan.pivot?.key) : [];
    this.slots = new Slots(plan);
  }

  /** `rows` are the groups and their totals, with the columns that `slots` tells of. */
  async shape(rows: Pipeline): Promise<Shaped> {
    const { plan, slots } = this;
    if (plan.pivot?.looseNames.length) await this.checkLooseNames(rows, plan.pivot);
    const axes = await derive(rows, plan, slots, { groupings: this.groupings, isVersion1: this.shaping.isVersion1 });
    const outputs = plan.outputs.map(({ expr }) => slots.expr(expr));
    await select(rows, { ...slots.refinement(plan), outputs, neededKeys: neededKeys(plan) });
    const groups = {
      headings: plan.outputs.map(({ name, role }) => ({ name, role })),
      keyCount: plan.keys.length,
      hasOrder: axes.length > 0 || plan.sort.length > 0,
    };
    const { headings, keyCount, hasOrder } = plan.pivot ? await this.pivot(rows, groups, axes, plan.pivot) : groups;

    const { limit, totals } = this.shaping;
    if (limit !== undefined) await rows.apply('limit', limit);
    if (!totals || keyCount === 0) return { headings, limit, endsInTotal: false };
    if (hasOrder || limit !== undefined) await rows.order(limit);
    if (keyCount > 1) await rows.apply('subtotals', keyCount);
    return { headings, endsInTotal: true };
  }

  /** It comes before --having, which may leave no row of such a column. */
  private async checkLooseNames(rows: Pipeline, { key, looseNames }: NonNullable<Plan['pivot']>): Promise<void> {
    const { keys, outputs } = this.plan;
    const shape = { keyCount: keys.length, key, outputCount: outputs.length - keys.length };
    const values = inAppearanceOrder(await rows.survey('pivotValues', shape, pivotNeed(shape)));
    refuseRivals(looseNames, pivotHeadings(outputs, { ...shape, values, hasTotals: false }));
  }

  private async pivot(
    rows: Pipeline,
    groups: Table,
    axes: Axis[],
    { key, later, sorted }: NonNullable<Plan['pivot']>,
  ): Promise<Table> {
    const { keyCount } = groups;
    const { sort, fill, having, ignoresCase } = this.plan;
    const shape = { keyCount, key, outputCount: groups.headings.length - keyCount };
    const [order] = await settledKeys(rows, sorted ? [sorted] : []);
    const isBySort = sort.some(({ expr }) => keyCount === 1 || readsKey(expr, key));
    const across = sorted ? { key, others: [], order } : axes.find((axis) => axis.key === key && !isBySort);
    const mayLackSteps = sort.length === 0 && (!fill || having !== undefined);
    const down = axes.findLast((axis) => axis.key !== key && mayLackSteps);
    if (groups.hasOrder) await rows.order();
    const seen = inAppearanceOrder(await rows.survey('pivotValues', shape, pivotNeed(shape)));
    const values = across && seen.length > 0 ? valuesAlong(seen, across, ignoresCase) : seen;
    if (down) {
      await rows.apply('alongAxis', { ...down, others: down.others.filter((other) => other !== key) });
      await rows.order();
    }
    const pivoting = { ...shape, values, hasTotals: this.groupings.length > 0 };
    const headings = pivotHeadings(groups.headings, pivoting);
    await rows.apply('pivot', pivoting);

    const pivoted = { headings, keyCount: keyCount - 1, hasOrder: false };
    if (values.length === 0 || !later) return pivoted;
    const answers = range(keyCount, groups.headings.length);
    const sources = headings.map(
      (_, index) => rowKeysOf(shape)[index] ?? answers[(index - keyCount + 1) % answers.length],
    );
    const selection = bindPivoted(later, headings, sources);
    await select(rows, selection);
    return { ...pivoted, hasOrder: selection.sort.length > 0 };
  }
}

async function select(rows: Pipeline, selection: Selection): Promise<void> {
  await rows.apply('select', { ...selection, sort: await settledKeys(rows, selection.sort) });
}

/** A total has no window, and nothing but text that goes by a key which it lacks. */
function neededKeys({ keys, outputs, derived }: Plan): number[][] {
  const isWindow = (leaf: Expr): boolean => leaf.op === 'derived' && derived[leaf.index].kind === 'window';
  const sourcesOf = (leaf: Expr): Expr[] =>
    leaf.op === 'derived' && !isWindow(leaf) ? leavesOf(derived[leaf.index].expr).flatMap(sourcesOf) : [leaf];
  return outputs.map(({ expr }) => {
    const leaves = leavesOf(expr).flatMap(sourcesOf);
    if (leaves.some(isWindow)) return [...keys.keys()];
    return leaves.flatMap((leaf) => (leaf.op === 'key' && expr.type !== 'text' ? leaf.index : []));
  });
}
