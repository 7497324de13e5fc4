import { decodeRows, type Grid, type Heading, type Row } from '../../columns/grid.js';
import { withScratch } from '../../kernel/scratch.js';
import type { FormatSpec, LineFormatName } from '../../formats/line-format.js';
import type { Plan } from '../../query/plan.js';
import { Pivot } from '../../operators/pivot.js';
import { spreadRecords } from '../../operators/records.js';
import { refineGrid } from '../../operators/refine-grid.js';
import type { Selection } from '../../operators/selector.js';
import { groupingsOf, withTotals } from '../../operators/totals.js';
import { range } from '../../base/arrays.js';
import { reviewProvenance, type Combined } from '../combined.js';
import type { Part } from '../tables/parts.js';
import { printGroups } from './print-groups.js';
import { Survey } from './survey.js';

/** The result of a run. It can be taken once, as lines or as a grid. */
export class Result {
  readonly headings: Heading[];
  private readonly plan: Plan;

  private constructor(
    private readonly combined: Combined,
    private readonly parts: Part[] | undefined,
    private readonly selection: Selection,
    private readonly wholes: ReturnType<Survey['wholes']>,
    private readonly totals?: Row[],
  ) {
    this.plan = combined.pool.job.plan;
    this.headings = this.plan.outputs.map(({ name, role }) => ({ name, role }));
  }

  static async of(combined: Combined): Promise<Result> {
    const { pool, provenance } = combined;
    reviewProvenance(provenance);
    const { plan } = pool.job;
    const { limit, decimals, totals } = provenance.query;
    const parts = await pool.gather();
    const { table, layout } = pool.local.store;
    // With no key there is one group, rows or no rows.
    if (!parts && plan.keys.length === 0) withScratch(() => table.assign([], range(0, 1), 1, 0));

    const survey = new Survey(layout, totals ? groupingsOf(plan.keys.length, plan.pivot?.key) : []);
    try {
      for (const part of parts ?? [undefined]) {
        if (survey.adds) for (const merged of pool.local.tablesOf(part)) survey.add(merged);
      }
      const wholes = survey.wholes();
      for (const part of parts ?? [undefined]) {
        if (survey.maySortNumbers) for (const merged of pool.local.tablesOf(part)) survey.checkSort(merged, wholes);
      }
      const { outputs, having, ignoresCase, pivot } = plan;
      const selection = { outputs, having, sort: survey.sort, limit: pivot ? undefined : limit, decimals, ignoresCase };
      return new Result(combined, parts, selection, wholes, totals ? survey.totals(selection) : undefined);
    } finally {
      survey.free();
    }
  }

  /** Whether each row can be printed in this format as it is finished. Otherwise all must be seen first. */
  streamsAs(name: LineFormatName): boolean {
    const needsSpreading = this.headings.at(0)?.role === 'record' && name !== 'json' && name !== 'jsonl';
    return !this.totals && !this.plan.pivot && !needsSpreading;
  }

  lines(format: FormatSpec): AsyncGenerator<Uint8Array> {
    return printGroups(this.combined, this.parts, { selection: this.selection, wholes: this.wholes, format });
  }

  async *batches(): AsyncGenerator<Row[]> {
    const { headings } = this;
    for await (const chunk of this.lines({ name: 'cells', headings })) yield decodeRows(chunk, headings.length);
  }

  async grid(): Promise<Grid> {
    const { headings, totals, plan } = this;
    if (plan.pivot) return this.pivoted(plan.pivot);
    const batches: Row[][] = [];
    for await (const batch of this.batches()) batches.push(batch);
    const rows = batches.flat();
    if (headings.at(0)?.role === 'record') return spreadRecords(rows);
    return { headings, rows: totals ? withTotals(rows, totals, plan.keys.length, plan.ignoresCase) : rows };
  }

  private async pivoted({ key, later }: NonNullable<Plan['pivot']>): Promise<Grid> {
    const { keys, ignoresCase } = this.plan;
    const pivot = new Pivot(this.headings, keys.length, key, ignoresCase);
    for await (const batch of this.batches()) for (const row of batch) pivot.add(row);
    if (this.totals) pivot.addTotals(this.totals);
    const { headings, totals, ...made } = pivot.finish();
    const refined = made.rows.length > 0 ? refineGrid({ headings, rows: made.rows }, later, ignoresCase) : [];
    const rows = refined.slice(0, this.combined.provenance.query.limit);
    return { headings, rows: this.totals ? withTotals(rows, totals, keys.length - 1, ignoresCase) : rows };
  }
}
