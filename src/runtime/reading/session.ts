import { statSync } from 'node:fs';
import type { Registry } from '../../aggregates/registry.js';
import { mergeFindings, noFindings, type Findings } from '../../formats/findings.js';
import type { Context, Head, Input } from '../../formats/contract.js';
import { formatOf, openHead } from '../../formats/registry.js';
import { openInput } from '../../storage/sources/open.js';
import { bindQuery } from '../../query/bind.js';
import { columnsRead, type Plan } from '../../query/plan.js';
import { usageError } from '../../base/errors.js';
import { columnKey, findName, indexesOf, type Schema } from '../../columns/schema.js';
import { counted, quoted } from '../../base/wording.js';
import { ThreadPool } from '../threads/thread-pool.js';
import { jobOf, type Provenance } from '../combined.js';
import { inputLine, shapeLines } from '../explain.js';
import { recording, recordKeys, type SchemaRecord } from '../saved/recorded-schema.js';
import type { RejectsFile } from './rejects-file.js';
import type { Listener, Request } from '../request.js';

export type Planner = (schema: Schema) => Plan;

/** A run while it reads: it opens the inputs in turn, binds the query to the first, and gathers what is found. */
export class Session {
  readonly pool = new ThreadPool();
  /** The stored size of each input, where that is known. */
  readonly sizes: (number | undefined)[];
  findings = noFindings();
  /** Where the next input's positions begin. */
  span = 0;
  rejects?: RejectsFile;
  private readonly context: Context;
  /** The head that the query is bound to. It is kept, to suggest names from. */
  private first?: { head: Head; schema: SchemaRecord };

  constructor(
    readonly request: Request,
    readonly paths: string[],
    private readonly registry: Registry,
    readonly listener: Listener,
    private readonly planner: Planner = (schema) => bindQuery(request, schema, registry, listener.notify),
  ) {
    const { aggregates, key = [], value = [], where = [] } = request;
    this.context = {
      options: request,
      query: [aggregates, ...key, ...value, where].flat().join(' '),
      notify: listener.notify,
    };
    this.sizes = paths.map((path) => {
      const stats = path === '-' ? undefined : statSync(path);
      return stats?.isFile() ? stats.size : undefined;
    });
  }

  /** Each input that has anything in it. It is closed when the next is asked for. */
  async *inputs(): AsyncGenerator<{ index: number; head: Head; input: Input }> {
    for (const [index, path] of this.paths.entries()) {
      const open = await openInput(path, this.request);
      let head: Head | undefined;
      try {
        head = await openHead(open, this.context);
        if (head.isEmpty) this.listener.notify(`${open.name} is empty`);
        if (!this.first && (!head.isEmpty || index === this.paths.length - 1)) await this.bind(head);
        if (!head.isEmpty) yield { index, head, input: this.inputOf(head) };
      } finally {
        if (head !== this.first?.head) head?.free();
        open.close();
      }
    }
  }

  /** Judges and adds what was found in one input. */
  review(findings: Findings, { layout, input }: Pick<Head, 'layout' | 'input'>): void {
    formatOf(layout).review?.(findings, layout, input, this.context);
    this.span = Math.max(this.span, findings.end);
    this.findings = mergeFindings([this.findings, findings]);
  }

  conclude(): Provenance {
    const { findings, request } = this;
    const { head, schema } = this.first!;
    const { firstSkipped, skippedRows } = findings;
    if (firstSkipped) {
      const { place, reason } = firstSkipped;
      const where = request.rejects === undefined ? '' : `, now in ${request.rejects}`;
      this.listener.notify(
        `left out ${counted(skippedRows, 'bad row')}${where}; the first is ${place.file}:${place.line}: ${reason}`,
      );
    }
    const read = columnsRead(this.pool.job.plan).map(({ column }) => column);
    const seen = new Set(findings.seen);
    const unseen = [...new Set(read.filter((column) => !seen.has(columnKey(column))).map(({ name }) => name))];
    return {
      query: request,
      schema,
      isJson: formatOf(head.layout).printsJson ?? false,
      rows: findings.rows,
      span: this.span,
      unseen,
      suggestions: unseen.length > 0 ? head.names() : [],
      currencies: findings.currencies,
    };
  }

  free(): void {
    this.first?.head.free();
  }

  private async bind(head: Head): Promise<void> {
    const { request, registry, listener, pool } = this;
    const recorded = recording(head);
    const plan = this.planner(recorded.schema);
    if (request.saveState !== undefined) recordKeys(plan, head, recorded);
    this.first = { head, schema: recorded.record };
    const badRows = request.rejects !== undefined ? 'keep' : request.skipBad ? 'skip' : 'refuse';
    await pool.start({ ...jobOf(plan, registry, request, listener), badRows }, registry);
    if (listener.explain) shapeLines(pool.local.store.layout).forEach(listener.explain);

    const aggregated = request.na ? [] : plan.calls.flatMap(({ args }) => args).filter((arg) => arg.op === 'column');
    const withNA = aggregated.filter(({ markers, column }) => markers === 'given' && head.hasNA(column));
    for (const name of new Set(withNA.map(({ column }) => column.name))) {
      listener.notify(`column ${quoted(name)} is text, so NA in it counts as a value; --na NA makes it missing`);
    }
  }

  private inputOf(head: Head): Input {
    const readings = columnsRead(this.pool.job.plan);
    if (this.pool.job.plan.top) refuseOtherColumns(head, this.first!.head);
    const input = head.bind(readings);
    (this.listener.describe ?? this.listener.explain)?.(inputLine(input, readings, head.input.isGzip));
    return input;
  }
}

/** `top` prints whole rows under the first input's columns, so a column that only a later input has would be lost. */
function refuseOtherColumns(head: Head, first: Head): void {
  const [name, firstName] = [head.input.name, first.input.name];
  if (head.isOpen !== first.isOpen) {
    const titles = (head.isOpen ? [first, head] : [head, first]).map(({ layout }) => formatOf(layout).title);
    throw usageError(`whole rows cannot be taken from both ${titles.join(' and ')}, as ${firstName} and ${name} are`);
  }
  const isKnown = (column: string): boolean =>
    indexesOf(first.names(), column).length > 0 || findName(first.names(), column) !== undefined;
  const extra = head.isOpen ? undefined : head.names().find((column) => !isKnown(column));
  if (extra !== undefined)
    throw usageError(
      `${name} has the column ${quoted(extra)}, which ${firstName} lacks`,
      'whole rows need the same columns in each file',
    );
}
