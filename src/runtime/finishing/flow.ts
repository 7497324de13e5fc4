// Takes a result's rows through operators, on all threads and within the memory budget. Operators that take any batch
// are only noted. When one needs more, the rows are run through those noted and into an exchange: that is a *stage*.
import { inGroups } from '../../base/arrays.js';
import { dataError } from '../../base/errors.js';
import { sized } from '../../base/wording.js';
import { boundsOf, type Sample } from '../../operators/result/bounds.js';
import type { Need } from '../../operators/result/contract.js';
import {
  operatorNamed,
  surveyNamed,
  type OperatorName,
  type OperatorSettings,
  type Step,
} from '../../operators/result/registry.js';
import type { SummaryOf, SurveyName, SurveySettings } from '../../operators/result/registry.js';
import type { Pipeline } from '../../operators/result/shaping/pipeline.js';
import { allowancesOf } from '../job.js';
import { PART_COUNT } from '../tables/parts.js';
import type { Stored } from '../tables/spill-store.js';
import type { ThreadPool } from '../threads/thread-pool.js';
import { APART, ONE_BUCKET, type Page, type Routing } from './exchange.js';
import type { Slice } from './slices.js';
import type { Source } from './stage.js';
import { bytesOf, type Stages } from './stages.js';

/** Work is cut into about so many tasks, unless they would be smaller than this or larger than memory allows. */
const TASKS = 12;
const LEAST_TASK_BYTES = 2 ** 18;
/** A result up to this size is not worth sampling. */
const SMALL_BYTES = 2 ** 20;
const SAMPLES_PER_SLICE = 12;
const GLANCED_GROUPS = 16;
/** A whole partition is copied a few times while it is worked on, in a kernel of 2 GiB. */
const WHOLE_BYTES = { least: 2 ** 25, most: 400 * 2 ** 20 };

export class Flow implements Pipeline {
  private steps: Step<OperatorName>[] = [];
  /** The keys by which the sources are partitions, while no operator has run on them. */
  private partitionedBy?: string;

  constructor(
    private readonly pool: ThreadPool,
    private readonly stages: Stages,
    private sources: Source[],
  ) {}

  async apply<Name extends OperatorName>(name: Name, settings: OperatorSettings<Name>): Promise<void> {
    await this.meet(operatorNamed(name).need(settings));
    this.steps.push({ name, settings });
    this.partitionedBy = undefined;
  }

  async survey<Name extends SurveyName>(
    name: Name,
    settings: SurveySettings<Name>,
    next: Need = 'any batch',
  ): Promise<SummaryOf<Name> | undefined> {
    const survey = { name, settings };
    await this.meet(surveyNamed(name).need?.(settings) ?? 'any batch');
    const isAtRest = this.steps.length === 0 && this.sources.every(({ kind }) => kind === 'pages');
    if (!isAtRest) return (await this.exchange(next, survey)) as SummaryOf<Name> | undefined;
    const { sources, summary } = await this.stages.run(this.sources.splice(0), { steps: [], survey });
    this.sources = sources;
    return summary as SummaryOf<Name> | undefined;
  }

  glance<Name extends SurveyName>(name: Name, settings: SurveySettings<Name>): SummaryOf<Name> | undefined {
    if (this.size() <= SMALL_BYTES || this.hasFewGroups()) return undefined;
    const [first] = this.sources;
    // The groups would be finished twice, and a custom aggregate's `finish` may change its state.
    if (first.kind === 'groups' && !first.pieces && this.pool.local.store.layout.hasCustom) return undefined;
    const source = first.kind === 'groups' ? { ...first, most: GLANCED_GROUPS } : first;
    return this.stages.trial(source, { steps: this.steps, survey: { name, settings } }) as SummaryOf<Name> | undefined;
  }

  async order(limit?: number): Promise<void> {
    const { slices, apart } = await this.slices(limit, true);
    this.sources = [...slices.map((slice) => ({ kind: 'slice' as const, ...slice })), ...this.tasksOf(apart)];
  }

  /** Cuts the first `limit` rows into slices that follow one another. It ends the flow. */
  async slices(limit = Infinity, setsTotalsApart = false): Promise<{ slices: Slice[]; apart: Page[] }> {
    const [first] = this.sources;
    // One table makes one slice, so the workers can end meanwhile.
    if (first?.kind === 'groups' && !first.pieces && !setsTotalsApart) this.pool.dismissWorkers();
    const bounds = await this.bounds();
    const { pages } = await this.run({ bounds, setsTotalsApart });
    const slices: Slice[] = [];
    let start = 0;
    for (const own of byBucket(pages)) {
      const length = Math.min(
        own.reduce((sum, page) => sum + page.rowCount, 0),
        limit - start,
      );
      if (length > 0) slices.push({ pages: own.map(({ bytes }) => bytes), start, length });
      start += length;
    }
    return { slices, apart: pages.filter(({ bucket }) => bucket === APART) };
  }

  /** A flow of the same rows, just after a survey. Pages move between threads, so those in memory are copied. */
  copy(): Flow {
    const copied = (page: Stored): Stored => (page instanceof Uint8Array ? new Uint8Array(page) : page);
    const sources = this.sources.map((source) =>
      source.kind === 'pages' ? { ...source, pages: source.pages.map(copied) } : source,
    );
    return new Flow(this.pool, this.stages, sources);
  }

  private async meet(need: Need): Promise<void> {
    if (need === 'any batch') return;
    if (this.partitionedBy !== need.partitionBy.join()) await this.exchange(need);
    if (!need.isWhole) return;

    const limit = Math.min(Math.max(this.pool.job.memory / 4, WHOLE_BYTES.least), WHOLE_BYTES.most);
    const fits = (): boolean => this.sources.every((source) => this.sizeOf(source) <= limit);
    // The operators that have just run may have made far more rows than the buckets were counted for.
    if (!fits() && need.partitionBy.length > 0) await this.exchange(need);
    if (!fits()) {
      throw dataError({
        reason: `one series or pivoted row of the result takes more than the limit of ${sized(limit)}`,
        hint: limit < WHOLE_BYTES.most ? 'it may have a quarter of --memory' : undefined,
      });
    }
    this.sources = this.sources.map((source) => ({ ...source, isWhole: true }));
  }

  private async exchange(need: Need, survey?: Step<SurveyName>): Promise<unknown> {
    if (need === 'any batch') {
      const { pages, summary } = await this.run(ONE_BUCKET, survey);
      this.sources = this.tasksOf(pages);
      return summary;
    }
    const keys = need.partitionBy;
    const size = this.size();
    const count = keys.length > 0 ? Math.min(Math.ceil(size / this.taskBytes(size)), 2 ** 12) || 1 : 1;
    const { pages, summary } = await this.run({ keys, count }, survey);
    this.sources = byBucket(pages).map((own) => ({ kind: 'pages', pages: own.map(({ bytes }) => bytes) }));
    this.partitionedBy = keys.join();
    return summary;
  }

  private run(routing: Routing, survey?: Step<SurveyName>): ReturnType<Stages['run']> {
    this.partitionedBy = undefined;
    return this.stages.run(this.sources.splice(0), { steps: this.steps.splice(0), survey, routing });
  }

  /** Groups are split by hash, so the first part is a fair sample of them all. Other rows must all be looked at. */
  private async bounds(): Promise<string[]> {
    const [first] = this.sources;
    const size = this.size();
    const sliceBytes = this.taskBytes(size);
    if (!first) return [];
    if (first.kind !== 'groups' || this.hasFewGroups()) {
      const sample = await this.survey('sample', sliceBytes / SAMPLES_PER_SLICE);
      return boundsOf(sample ?? [], this.taskBytes(this.size()));
    }
    if (!first.pieces || size <= SMALL_BYTES) return [];

    const weight = (sliceBytes * bytesOf(first.pieces)) / size;
    const survey = { name: 'sample', settings: weight / SAMPLES_PER_SLICE } as const;
    return boundsOf((this.stages.trial(first, { steps: this.steps, survey }) ?? []) as Sample, weight);
  }

  /** Then a part may be much of the work, which is not worth doing twice. */
  private hasFewGroups(): boolean {
    const [first] = this.sources;
    return first.kind === 'groups' && first.pieces !== undefined && this.sources.length < PART_COUNT;
  }

  private size(): number {
    return this.sources.reduce((sum, source) => sum + this.sizeOf(source), 0);
  }

  private sizeOf(source: Source): number {
    if (source.kind !== 'groups') return bytesOf(source.pages);
    return source.pieces ? bytesOf(source.pieces) : this.pool.local.weigh();
  }

  private taskBytes(size: number): number {
    return Math.min(Math.max(size / TASKS, LEAST_TASK_BYTES), allowancesOf(this.pool.job).slice);
  }

  private tasksOf(pages: readonly Page[]): Source[] {
    const stored = pages.map(({ bytes }) => bytes);
    return inGroups(stored, (page) => page.length, this.taskBytes(bytesOf(stored))).map((own) => ({
      kind: 'pages',
      pages: own,
    }));
  }
}

/** The pages of each bucket that has any, in the order of the buckets. */
function byBucket(pages: readonly Page[]): Page[][] {
  const buckets: Page[][] = [];
  for (const page of pages) if (page.bucket !== APART) (buckets[page.bucket] ??= []).push(page);
  return buckets.filter(Boolean);
}
