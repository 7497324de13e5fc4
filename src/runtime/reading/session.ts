import type { Registry } from '../../aggregates/registry.js';
import { counted } from '../../base/wording.js';
import { columnKey, type Kind, type Schema } from '../../columns/schema.js';
import type { Head, Input } from '../../formats/contract.js';
import { mergeFindings, noFindings, type Findings } from '../../formats/findings.js';
import { JoinedSchema } from '../../formats/joined-schema.js';
import { listPathsOf } from '../../formats/list-paths.js';
import { formatOf } from '../../formats/registry.js';
import { bindQuery } from '../../query/binding/bind.js';
import type { Plan } from '../../query/plan.js';
import { jobOf, type Provenance } from '../combined.js';
import { shapeLines } from '../explain.js';
import type { Job } from '../job.js';
import type { Listener, Request } from '../request.js';
import { schemaAfter } from '../saved/joined-records.js';
import { recording, recordColumns, type SchemaRecord } from '../saved/recorded-schema.js';
import { ThreadPool } from '../threads/thread-pool.js';
import { Agreement } from './agreement.js';
import { bindInput, type Binding, type Opened, type Traits } from './binding.js';
import { bindingOf, noticesOfNA, withAdviceOn } from './first-heads.js';
import type { Inputs } from './inputs.js';
import { openTable } from './open-table.js';
import type { RejectsFile } from './rejects-file.js';
import { unmatchedNotices, unseenMembers } from './row-findings.js';
import { combinedSoFar, type SoFar } from './so-far.js';

export type Planner = (schema: Schema, first: Head) => Plan;

export interface SessionSetting {
  /** In place of the request's query. It need not take every input's columns. */
  planner?: Planner;
  /** The inputs of a saved state, after which these are read. */
  earlier?: Provenance;
  signal?: AbortSignal;
  /** It is called once the query is bound, with the means to take a result at any time. */
  watch?: (soFar: SoFar) => void;
}

/** A run while it reads: it binds the query to the first inputs, and gathers what is found in each. */
export class Session {
  readonly pool: ThreadPool;
  findings = noFindings();
  /** Where the next input's positions begin. */
  span = 0;
  rejects?: RejectsFile;
  binding!: Binding;
  /** The first input that has anything in it. It stays open, since a pipe cannot be opened again. */
  private first?: Opened & { index: number };
  private schema!: SchemaRecord;
  private agreement!: Agreement;

  constructor(
    readonly request: Request,
    readonly inputs: Inputs,
    private readonly registry: Registry,
    readonly listener: Listener,
    private readonly setting: SessionSetting,
  ) {
    this.pool = new ThreadPool(setting.signal);
  }

  /** Binds the query, and gives the first input that has anything in it. */
  async begin(): Promise<{ index: number; head: Head }> {
    const { request, inputs } = this;
    const tables: Opened[] = [];
    let following: Opened[] = [];
    try {
      for (const path of request.lookup ?? []) tables.push(await openTable(path, inputs.context));
      const first = (this.first = await inputs.first());
      following = await inputs.following(first);
      await this.bind(
        [first, ...following].map(({ head }) => head),
        tables.map(({ head }) => head),
      );
      return first;
    } finally {
      for (const opened of [...following, ...tables]) opened.close();
    }
  }

  /** Each of these inputs that has anything in it. It is closed when the next is asked for. */
  async *bound(start = 0, end = this.inputs.paths.length): AsyncGenerator<{ index: number; head: Head; input: Input }> {
    const first = this.first ?? (await this.begin());
    for (let index = Math.max(start, first.index); index < end; index++) {
      const opened = index === first.index ? undefined : await this.inputs.open(index);
      const { head } = opened ?? first;
      try {
        if (head.isEmpty) continue;
        const { input, traits } = bindInput(head, this.binding);
        this.admit(traits);
        yield { index, head, input };
      } finally {
        opened?.close();
      }
    }
  }

  admit(traits: Traits): void {
    this.agreement.admit(traits);
    if (traits.description) (this.listener.describe ?? this.listener.explain)!(traits.description);
  }

  /** Judges and adds what was found in one input. */
  review(findings: Findings, { layout, input }: Pick<Head, 'layout' | 'input'>): void {
    formatOf(layout).review?.(findings, layout, input, this.inputs.context);
    this.add(findings);
  }

  add(findings: Findings): void {
    this.span = Math.max(this.span, findings.end);
    this.findings = mergeFindings([this.findings, findings]);
  }

  conclude(findings = this.findings): Provenance {
    const { firstSkipped, skippedRows } = findings;
    if (firstSkipped) {
      const { place, reason } = firstSkipped;
      const where = this.request.rejects === undefined ? '' : `, now in ${this.request.rejects}`;
      this.listener.notify(
        `left out ${counted(skippedRows, 'bad row')}${where}; the first is ${place.file}:${place.line}: ${reason}`,
      );
    }
    for (const notice of unmatchedNotices(findings, this.request.lookup)) this.listener.notify(notice);
    return this.provenance(findings);
  }

  provenance({ rows, end, seen, currencies }: Findings): Provenance {
    const { head } = this.first!;
    const keys = new Set(seen);
    const absent = this.binding.readings.filter(({ column }) => !keys.has(columnKey(column)));
    const unseen = [...new Set(absent.map(({ column }) => column.name)), ...unseenMembers(this.pool.job.plan, keys)];
    return {
      query: this.request,
      schema: this.schema,
      isJson: formatOf(head.layout).printsJson ?? false,
      rows,
      span: Math.max(this.span, end),
      unseen,
      suggestions: unseen.length > 0 ? [...head.names(), ...listPathsOf(head).map(({ name }) => name)] : [],
      currencies,
      conventions: this.agreement.conventions,
    };
  }

  withAdvice(error: unknown): unknown {
    return this.first ? withAdviceOn(this.first.head, this.inputs.paths.length > 1, error) : error;
  }

  /** It throws if the first input was rewritten while it was read. */
  close(): void {
    const { first } = this;
    this.first = undefined;
    first?.close();
  }

  private async bind(heads: Head[], tables: Head[]): Promise<void> {
    const { request, registry, listener, pool } = this;
    const { planner, earlier, watch } = this.setting;
    const joined = new JoinedSchema(heads, request.na, tables);
    const ownKinds: [string, Kind][] = [];
    const { schema, record } = recording(earlier ? schemaAfter(earlier.schema, joined, ownKinds) : joined);
    if (earlier) record.ownKinds = ownKinds;
    const plan = planner ? planner(schema, heads[0]) : bindQuery(request, schema, registry, listener.notify);
    if (request.saveState !== undefined) recordColumns(plan, schema);
    this.schema = record;
    this.binding = bindingOf(this, plan, heads, { names: record.names, earlier, isQuery: !planner });
    const planUnder = (wider: Schema): Plan => bindQuery(request, wider, registry, () => undefined);
    this.agreement = new Agreement(plan, record, listener.notify, planner ? undefined : planUnder);

    await this.start(plan, tables);
    watch?.((isLast) => combinedSoFar(this, registry, isLast));
    if (listener.explain) shapeLines(pool.local.store.layout).forEach(listener.explain);
    if (!request.na) noticesOfNA(plan, heads[0]).forEach(listener.notify);
  }

  private async start(plan: Plan, tables: Head[]): Promise<void> {
    const { request, registry, listener, pool } = this;
    const badRows = request.rejects !== undefined ? 'keep' : request.skipBad ? 'skip' : 'refuse';
    const job: Job = {
      ...jobOf(plan, registry, request, listener),
      badRows,
      needsOnlyAnswers: request.saveState === undefined && !this.setting.watch,
      ...(this.setting.watch && { isWatched: true, isSeparate: false }),
    };
    const read = tables.length > 0 ? await (await import('./lookup-tables.js')).readTables(tables, job) : [];
    read.forEach(({ digest }, table) => (this.schema.tables![table].digest = digest));
    // Each thread keeps a copy of the tables.
    const copies = Math.floor(job.memory / read.reduce((sum, { bytes }) => sum + bytes, 0));
    const threads = Math.min(job.threads, Math.max(copies, pool.workerCount + 1));
    await pool.start({ ...job, threads, tables: read.map(({ pieces }) => pieces) }, registry);
  }
}
