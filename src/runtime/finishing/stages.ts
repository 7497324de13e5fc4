import { inGroups } from '../../base/arrays.js';
import type { Listener } from '../request.js';
import { PART_COUNT, type Part } from '../tables/parts.js';
import type { Stored } from '../tables/spill-store.js';
import type { AnyExecutor, ThreadPool } from '../threads/thread-pool.js';
import { MAX_SEARCHED_KEYS } from './case-twins.js';
import type { Page } from './exchange.js';
import { addCounts, groupNotices, noGroups, type GroupCounts } from './group-notices.js';
import { refuseUnlikeUnits, type UnitsSeen } from './result-units.js';
import { mergeSummaries, type GroupSource, type Source, type StageOutcome, type StageTask } from './stage.js';

type Work = Pick<StageTask, 'steps' | 'survey' | 'routing'>;

interface Gathered {
  pages: Page[];
  /** Those that were only surveyed. */
  sources: Source[];
  summary?: unknown;
}

/** Parts of totals are merged together up to this size, which spares many tiny tasks. */
const TOTALS_BYTES = 2 ** 18;

export function bytesOf(stored: readonly Stored[]): number {
  return stored.reduce((sum, { length }) => sum + length, 0);
}

/** Hands a stage's tasks to the threads, and gathers what they make. */
export class Stages {
  constructor(
    private readonly pool: ThreadPool,
    private readonly listener: Listener,
    private readonly answers: number[],
    /** The keys that each set of totals keeps. */
    private readonly groupings: number[][],
    /** A version 1 state must print what it did. */
    private readonly checksUnits: boolean,
  ) {}

  /** Totals are merged while the groups are finished, and then go the same way. */
  async run(sources: Source[], work: Work): Promise<Gathered> {
    const gathered: Gathered = { pages: [], sources: [] };
    if (sources.at(0)?.kind !== 'groups') {
      await this.runAll(sources, work, gathered);
      return gathered;
    }

    const { groupings, pool } = this;
    const groups = (sources as GroupSource[]).splice(0).map((source) => ({ ...source, groupings }));
    // A custom merge may depend on its order, which only one thread keeps.
    const isLocal = groupings.length > 0 && pool.local.store.layout.hasCustom;
    const counts = await this.runAll(groups, work, gathered, isLocal);
    groupNotices(counts).forEach(this.listener.notify);
    if (groupings.length > 0) await this.runAll(await this.totals(), work, gathered);
    return gathered;
  }

  /** The summary of one source, which is left as it was. */
  trial(source: Source, work: Work): unknown {
    return this.pool.local.runStage({ ...work, source, answers: this.answers }).summary;
  }

  private async runAll(
    sources: (Source | undefined)[],
    work: Work,
    gathered: Gathered,
    isLocal = false,
  ): Promise<GroupCounts> {
    const { pool, answers } = this;
    const counts = noGroups();
    const unitsSeen: UnitsSeen[] = [];
    let done = 0;
    const start = (executor: AnyExecutor, index: number): StageOutcome | Promise<StageOutcome> => {
      // Parts are alike in size, so the first few tell if there are too many keys to search.
      const expected = done > 0 ? (counts.keys * sources.length) / done : 0;
      const listsKeys = !pool.job.plan.ignoresCase && expected <= 2 * MAX_SEARCHED_KEYS;
      const source = sources[index]!;
      // Each source's memory is let go as it is handed out.
      sources[index] = undefined;
      const task = { ...work, answers, source: source.kind === 'groups' ? { ...source, listsKeys } : source };
      return (isLocal ? pool.local : executor).runStage(task);
    };
    for await (const { pages, source, summary, notices, units, groups } of pool.map(sources.length, start)) {
      done++;
      unitsSeen.push(units);
      if (source) gathered.sources.push(source);
      for (const page of pages) gathered.pages.push(page);
      if (work.survey) gathered.summary = mergeSummaries(work.survey, gathered.summary, summary);
      notices.forEach((notice) => this.listener.notify(notice));
      addCounts(counts, groups);
    }
    if (this.checksUnits) refuseUnlikeUnits(unitsSeen);
    return counts;
  }

  private async totals(): Promise<Source[]> {
    const byThread = await this.pool.each((executor) => executor.handOverTotals());
    return this.groupings.flatMap((kept, grouping) => {
      const partAt = (_: unknown, part: number): Part => byThread.flatMap((own) => own.at(grouping)?.[part] ?? []);
      const parts = Array.from({ length: PART_COUNT }, partAt).filter((part) => part.length > 0);
      return inGroups(parts, bytesOf, TOTALS_BYTES).map((own): Source => ({
        kind: 'groups',
        pieces: own.flat(),
        kept,
      }));
    });
  }
}
