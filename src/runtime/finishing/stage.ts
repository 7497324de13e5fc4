// One thread's work on a result: each task takes rows from a source through some operators, into an exchange.
import { inGroups } from '../../base/arrays.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Context, Emit, Run } from '../../operators/result/contract.js';
import {
  operatorNamed,
  surveyNamed,
  type OperatorName,
  type Step,
  type SurveyName,
} from '../../operators/result/registry.js';
import { batchesOf, orderOf, take, type Rows } from '../../operators/result/rows.js';
import { allowancesOf, type Job } from '../job.js';
import { GroupTable } from '../tables/group-table.js';
import { mergedTables, type Part } from '../tables/parts.js';
import { discard, type Stored } from '../tables/spill-store.js';
import type { Store } from '../tables/store.js';
import { countGroups, noGroups, type GroupCounts } from './group-notices.js';
import { ExchangeWriter, type Page, type Routing } from './exchange.js';
import { groupRows } from './group-rows.js';
import { noteUnit, type UnitsSeen } from './result-units.js';
import { RollUp } from './roll-up.js';
import { readPages, type Slice } from './slices.js';

/** Merged states. With no pieces they are the thread's own table. */
export interface GroupSource {
  kind: 'groups';
  pieces?: Part;
  /** For totals, the keys that they keep. For other groups, the sets of totals to merge them into. */
  kept?: number[];
  groupings?: number[][];
  listsKeys?: boolean;
  /** Only so many groups are finished. */
  most?: number;
}

export type Source = GroupSource | { kind: 'pages'; pages: Stored[]; isWhole?: boolean } | ({ kind: 'slice' } & Slice);

export interface StageTask {
  source: Source;
  /** The answers that a group's row has. */
  answers: number[];
  steps: Step<OperatorName>[];
  survey?: Step<SurveyName>;
  /** Without this the rows are only surveyed, and the source comes back. */
  routing?: Routing;
}

export interface StageOutcome {
  pages: Page[];
  source?: Source;
  summary?: unknown;
  notices: Set<string>;
  units: UnitsSeen;
  groups: GroupCounts;
}

/** Small pages are read together, up to this size. */
const BATCH_BYTES = 2 ** 19;

export class StageRunner {
  private rollUps: RollUp[] = [];

  constructor(
    private readonly store: Store,
    private readonly job: Job,
  ) {}

  run(task: StageTask): StageOutcome {
    const { source, steps, survey, routing } = task;
    const { ignoresCase } = this.job.plan;
    const outcome: StageOutcome = { pages: [], notices: new Set(), units: new Map(), groups: noGroups() };
    const context: Context = {
      ignoresCase,
      emptyGroup: (use) => this.withEmptyGroup(task.answers, use),
      notify: (notice) => outcome.notices.add(notice),
      noteUnit: (unit) => noteUnit(outcome.units, unit),
    };
    const room = { spillStore: this.store.spillStore, heldBytes: 4 * allowancesOf(this.job).slice, ignoresCase };
    const writer = routing && new ExchangeWriter(routing, room);
    const runs = steps.map(({ name, settings }) => operatorNamed(name).start(settings, context));

    function end(rows: Rows): void {
      writer?.add(rows);
      if (survey)
        outcome.summary = mergeSummaries(
          survey,
          outcome.summary,
          surveyNamed(survey.name).of(rows, survey.settings, context),
        );
    }
    const emit = runs.reduceRight((next: Emit, run) => unlessEmpty((rows) => run.apply(rows, next)), unlessEmpty(end));
    try {
      if (source.kind === 'groups') this.finishGroups(source, task.answers, outcome.groups, emit);
      else if (source.kind === 'slice') withScratch(() => numberRows(source, emit));
      else readBatches(source.isWhole ? [source.pages] : inBatches(source.pages), runs.at(0), emit);
      if (!writer) return { ...outcome, source };
      discard(source.kind === 'groups' ? (source.pieces ?? []) : source.pages);
      return { ...outcome, pages: writer.finish() };
    } finally {
      writer?.free();
      for (const run of runs) run.free?.();
    }
  }

  /** For each set of totals, its parts. */
  handOverTotals(): Part[][] {
    return this.rollUps.splice(0).map((rollUp) => rollUp.handOver());
  }

  free(): void {
    for (const rollUp of this.rollUps.splice(0)) rollUp.free();
  }

  private finishGroups(source: GroupSource, answers: number[], counts: GroupCounts, emit: Emit): void {
    const { store } = this;
    const { pieces, kept, groupings = [] } = source;
    const allowance = store.tableAllowance / (2 * groupings.length);
    const rollUps = groupings.map((keys, index) => (this.rollUps[index] ??= new RollUp(keys, store, allowance)));
    for (const table of pieces ? mergedTables(pieces, store, kept) : [store.table]) {
      const width = table.keys.width + answers.length + (this.job.plan.top?.cells.length ?? 0);
      for (const ids of batchesOf(Math.min(table.size, source.most ?? Infinity), width)) {
        withScratch(() => {
          // Totals come first, since a custom aggregate's `finish` may change the state that it is given.
          const keys = rollUps.length > 0 ? table.keys.fields(ids) : [];
          for (const rollUp of rollUps) rollUp.add(table, ids, keys);
          const rows = groupRows(table, ids, answers, kept);
          if (!kept) countGroups(counts, table, ids, source.listsKeys);
          emit(rows);
        });
      }
    }
  }

  private withEmptyGroup(answers: number[], use: Emit): void {
    const table = new GroupTable(this.store.layout);
    try {
      table.addBlank();
      use(groupRows(table, range(0, 1), answers));
    } finally {
      table.free();
    }
  }
}

export function mergeSummaries({ name, settings }: Step<SurveyName>, a: unknown, b: unknown): unknown {
  return a === undefined || b === undefined ? (a ?? b) : surveyNamed(name).merge(a, b, settings);
}

function unlessEmpty(emit: Emit): Emit {
  return (rows) => void (rows.positions.length > 0 && emit(rows));
}

/** Puts a slice in order, and makes each row's number its position. */
function numberRows({ pages, start, length }: Slice, emit: Emit): void {
  const rows = readPages(pages);
  const ordered = orderOf(rows, length);
  for (const batch of batchesOf(ordered.length, rows.columns.length)) {
    withScratch(() => {
      const { columns } = take({ ...rows, order: undefined }, ordered.subarray(batch[0], batch[0] + batch.length));
      const positions = scratch.doubles(batch.length);
      for (let row = 0; row < batch.length; row++) positions[row] = start + batch[row];
      emit({ columns, positions });
    });
  }
}

function readBatches(batches: Stored[][], first: Run | undefined, emit: Emit): void {
  if (first?.look) for (const pages of batches) withScratch(() => first.look!(readPages(pages)));
  for (const pages of batches) withScratch(() => emit(readPages(pages)));
}

function inBatches(pages: readonly Stored[]): Stored[][] {
  return inGroups(pages, (page) => page.length, BATCH_BYTES);
}
