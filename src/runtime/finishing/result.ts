import { decodeRows, type Grid, type Heading, type Row } from '../../columns/grid.js';
import { CELLS } from '../../formats/writers.js';
import type { LineSpec, Printable } from '../../formats/writing.js';
import { withScratch } from '../../kernel/scratch.js';
import type { Printing } from '../../operators/result/print.js';
import { pathsInOrder } from '../../operators/result/records.js';
import { Shaper, type Shaped } from '../../operators/result/shaping/shape.js';
import { explainSpill, reviewProvenance, type Combined } from '../combined.js';
import { condense } from './condense.js';
import { Flow } from './flow.js';
import type { Source } from './stage.js';
import { Stages } from './stages.js';

/** Groups that take less than this are finished by one thread, unless `--fill` adds to them. */
const FEW_GROUPS_BYTES = 2 ** 21;

/** The result of a run. */
export class Result implements Printable {
  headings: Heading[];

  private constructor(
    private readonly combined: Combined,
    private readonly flow: Flow,
    private readonly shaped: Shaped,
  ) {
    this.headings = shaped.headings;
  }

  static async of(combined: Combined): Promise<Result> {
    const { pool, provenance, listener } = combined;
    reviewProvenance(provenance);
    const { plan } = pool.job;
    await condense(pool);
    const parts = await pool.gather();
    if (!parts && pool.local.weigh() < FEW_GROUPS_BYTES && !plan.fill) pool.dismissWorkers();
    // With no key there is one group, rows or no rows.
    if (!parts && plan.keys.length === 0) withScratch(() => pool.local.store.table.addBlank());

    const shaper = new Shaper(plan, provenance.query);
    const stages = new Stages(pool, listener, shaper.slots.answers, shaper.groupings, !provenance.query.isVersion1);
    const flow = new Flow(
      pool,
      stages,
      (parts ?? [undefined]).map((pieces): Source => ({ kind: 'groups', pieces })),
    );
    return new Result(combined, flow, await shaper.shape(flow));
  }

  /** Gives rows that are each one JSON record a column for every path in those that print. */
  async spreadRecords(): Promise<void> {
    if (this.headings.at(0)?.role !== 'record') return;
    await this.flow.order(this.shaped.limit);
    const paths = pathsInOrder(await this.flow.survey('recordPaths', undefined));
    await this.flow.apply('spreadRecords', paths);
    this.headings = paths.map((name) => ({ name, role: 'written' }));
  }

  async measure<Measure>(spec: LineSpec): Promise<Measure | undefined> {
    const { limit } = this.shaped;
    if (limit !== undefined) await this.flow.order(limit);
    return (await this.flow.survey('measures', this.printing(spec))) as Measure | undefined;
  }

  async *lines(spec: LineSpec, isKept = false): AsyncGenerator<Uint8Array> {
    const flow = isKept ? this.flow.copy() : this.flow;
    await flow.apply('print', this.printing(spec));
    const { slices } = await flow.slices(this.shaped.limit);
    await explainSpill(this.combined);
    await this.combined.update?.commit();
    if (this.shaped.endsInTotal && slices.length === 1 && slices[0].length === 1) return;

    // Fresh memory costs more than the rest of assembling, so each chunk's is used again.
    const spares: Uint8Array[] = [];
    const chunks = this.combined.pool.map(slices.length, (executor, index) =>
      executor.assemble({ ...slices[index], pages: slices[index].pages.splice(0) }, spares.pop()),
    );
    for await (const chunk of chunks) {
      yield chunk;
      spares.push(chunk);
    }
  }

  async *batches(): AsyncGenerator<Row[]> {
    const { headings } = this;
    for await (const chunk of this.lines({ writer: CELLS, headings, settings: undefined }))
      yield decodeRows(chunk, headings.length);
  }

  async grid(): Promise<Grid> {
    const batches: Row[][] = [];
    for await (const batch of this.batches()) batches.push(batch);
    return { headings: this.headings, rows: batches.flat() };
  }

  private printing(spec: LineSpec): Printing {
    return { spec, decimals: this.combined.provenance.query.decimals };
  }
}
