import { setImmediate } from 'node:timers/promises';
import { loadRegistry } from '../aggregates/custom/load.js';
import type { Registry } from '../aggregates/registry.js';
import { mergeFindings, noFindings } from '../input/findings.js';
import { bindQuery } from '../query/bind.js';
import type { Plan } from '../query/plan.js';
import type { Shaping } from '../query/query.js';
import { dataError, usageError, type KaggError } from '../values/errors.js';
import { counted, quoted } from '../values/wording.js';
import { Cluster } from './cluster.js';
import { jobOf, threadsOf, type Combined, type Provenance } from './combined.js';
import { replaying } from './recorded-schema.js';
import type { EngineOptions, Listener } from './request.js';
import { queryOf, shapingOf, type StateHeader } from './save-state.js';
import { readFrames } from './state-file.js';
import { StateLayout } from './state-layout.js';

/** Merges saved states, in order, into the combiners that one run over all their inputs would have. */
export async function mergeStates(
  paths: string[],
  options: EngineOptions & Shaping,
  listener: Listener,
): Promise<Combined> {
  const merger = new StateMerger(await loadRegistry(options.aggregator), options, listener);
  try {
    for (const [index, path] of paths.entries()) await merger.add(path, index === paths.length - 1);
    if (merger.cluster.local.store.parts.length > 0) await merger.cluster.hire(threadsOf(options) - 1);
    return { cluster: merger.cluster, provenance: merger.provenance!, listener };
  } catch (error) {
    await merger.cluster.close();
    throw error;
  }
}

class StateMerger {
  readonly cluster = new Cluster();
  provenance?: Provenance;
  private first?: { path: string; header: StateHeader };

  constructor(
    private readonly registry: Registry,
    private readonly options: EngineOptions & Shaping,
    private readonly listener: Listener,
  ) {}

  async add(path: string, isLast: boolean): Promise<void> {
    const frames = readFrames(path);
    try {
      const header = JSON.parse(String(frames.next().value)) as StateHeader;
      const saved = this.layoutOf(header, path);
      // As an empty input does, a state of no rows leaves it to the next to say what the columns are.
      if (!this.provenance && (header.rows > 0 || isLast)) await this.start(header, path);
      this.first ??= { path, header };
      const isEmptyTwin = header.rows === 0 && textOf(header) === textOf(this.first.header);
      const sources = isEmptyTwin ? undefined : this.match(header, saved, path);

      const shift = this.provenance?.span ?? 0;
      for (const piece of frames) {
        await this.cluster.local.store.absorb(piece, { shift, sources });
        await setImmediate();
      }
      if (header.rows > 0) this.provenance = followedBy(this.provenance!, header);
      this.listener.explain?.(`merge: ${path}, the state of ${counted(header.rows, 'row')}`);
    } finally {
      frames.return(undefined);
    }
  }

  private async start(header: StateHeader, path: string): Promise<void> {
    if (this.first && textOf(this.first.header) !== textOf(header))
      throw this.disagreement(path, 'it is of another query');
    const query = { ...header.query, ...shapingOf(this.options) };
    if (query.top && (query.pivot !== undefined || query.totals))
      throw usageError('top and bottom have no --pivot or --totals');
    this.first = { path, header };
    this.provenance = { ...header, query, rows: 0, span: 0, currencies: [] };
    await this.cluster.start(
      jobOf(this.bind({ ...header, query }), this.registry, this.options, this.listener),
      this.registry,
    );
  }

  private bind({ query, schema }: Provenance): Plan {
    return bindQuery(query, replaying(schema), this.registry, () => undefined);
  }

  /** A state file never names code to load, so a custom aggregate has to be given again. */
  private layoutOf(header: StateHeader, path: string): StateLayout {
    const customs = header.states.flatMap((family) => /^custom (.*)/.exec(family)?.[1] ?? []);
    const unknown = customs.find((name) => !this.registry.has(name));
    if (unknown !== undefined)
      throw usageError(`${path} holds the custom aggregate "${unknown}"`, '--aggregator names its module');
    const layout = new StateLayout(this.bind(header), this.registry);
    if (layout.slots.map(({ need }) => need.family).join() === header.states.join()) return layout;
    throw dataError({ reason: `${path}: its states are not those of its query` });
  }

  /** For each state of this run, which of the file's it is. */
  private match(header: StateHeader, saved: StateLayout, path: string): number[] {
    const first = this.first!.header;
    if (!this.provenance || essenceOf(saved.plan, header) !== essenceOf(this.bind(first), first)) {
      const isSameText = textOf(header) === textOf(first);
      throw this.disagreement(
        path,
        isSameText ? 'its input had other columns, or columns of other kinds' : 'it is of another query',
      );
    }
    const kinds = new Map(first.schema.kinds.filter(([, kind]) => kind !== 'empty'));
    for (const [column, kind] of header.schema.kinds) {
      if (kind === 'empty' || (kinds.get(column) ?? kind) === kind) continue;
      throw this.disagreement(path, `column ${quoted(column)} is of kind ${kind}, not ${kinds.get(column)}`);
    }
    const signatures = saved.slots.map(({ signature }) => withoutMarkers(signature));
    const { slots } = this.cluster.local.store.layout;
    const sources = slots.map(({ signature }) => signatures.indexOf(withoutMarkers(signature)));
    if (sources.includes(-1)) throw usageError(`${path} lacks an aggregate that --having or --sort asks for`);
    return sources;
  }

  private disagreement(path: string, cause: string): KaggError {
    return dataError({ reason: `${path} does not agree with ${this.first!.path}: ${cause}` });
  }
}

function textOf({ query }: Provenance): string {
  return JSON.stringify(queryOf(query));
}

/** What two states must share: how they group and filter, and what they work out, whatever the columns' order. */
function essenceOf({ keys, where, dropsEmpty, ignoresCase, calls, top, outputs }: Plan, { query }: Provenance): string {
  const meaning = (_: string, expr: unknown): unknown => {
    const { op, index } = Object(expr) as { op?: string; index: number };
    return op === 'answer' ? calls[index] : op === 'cell' ? top!.cells[index] : expr;
  };
  const answers = outputs.map(({ expr }) => JSON.stringify(expr, meaning)).sort();
  return withoutMarkers(JSON.stringify([keys, where, dropsEmpty, ignoresCase, query.top, top?.by]) + answers.join());
}

/** A column that one input left empty has the markers of a number column there, which changes nothing. */
function withoutMarkers(signature: string): string {
  return signature.replaceAll('"markers":"all"', '"markers":"given"');
}

function followedBy(before: Provenance, after: Provenance): Provenance {
  const moved = after.currencies.map((found) => ({ ...found, position: found.position + before.span }));
  const { currencies } = mergeFindings([before.currencies, moved].map((own) => ({ ...noFindings(), currencies: own })));
  return {
    ...before,
    rows: before.rows + after.rows,
    span: before.span + after.span,
    unseen: before.unseen.filter((name) => after.unseen.includes(name)),
    currencies,
  };
}
