import { setImmediate } from 'node:timers/promises';
import { loadRegistry } from '../../aggregates/custom/load.js';
import type { Registry } from '../../aggregates/registry.js';
import { joinConventions } from '../../formats/conventions.js';
import { mergeFindings, noFindings } from '../../formats/findings.js';
import type { Shaping } from '../../query/query.js';
import { usageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { ThreadPool } from '../threads/thread-pool.js';
import { jobOf, threadsOf, type Combined, type Provenance } from '../combined.js';
import type { EngineOptions, Listener } from '../request.js';
import { shapingOf, type StateHeader } from './save-state.js';
import { planOf, SavedState } from './state-agreement.js';
import { readFrames } from './state-file.js';

/** Merges saved states, in order, into the combiners that one run over all their inputs would have. */
export async function mergeStates(
  paths: string[],
  options: EngineOptions & Shaping,
  listener: Listener,
): Promise<Combined> {
  const merger = new StateMerger(await loadRegistry(options.aggregator), options, listener);
  try {
    for (const [index, path] of paths.entries()) await merger.add(path, index === paths.length - 1);
    if (merger.pool.local.store.parts.length > 0) await merger.pool.hire(threadsOf(options) - 1);
    return { pool: merger.pool, provenance: merger.provenance!, listener };
  } catch (error) {
    await merger.pool.close();
    throw error;
  }
}

class StateMerger {
  readonly pool = new ThreadPool();
  provenance?: Provenance;
  /** The state that the others must agree with. */
  private first?: SavedState;

  constructor(
    private readonly registry: Registry,
    private readonly options: EngineOptions & Shaping,
    private readonly listener: Listener,
  ) {}

  async add(path: string, isLast: boolean): Promise<void> {
    const frames = readFrames(path);
    try {
      const header = JSON.parse(String(frames.next().value)) as StateHeader;
      const sources = await this.admit(new SavedState(path, header, this.registry), isLast);
      const shift = this.provenance?.span ?? 0;
      for (const piece of frames) {
        this.pool.local.store.absorb(piece, { shift, sources });
        await setImmediate();
      }
      if (header.rows > 0) this.provenance = followedBy(this.provenance!, header);
      this.listener.explain?.(`merge: ${path}, the state of ${counted(header.rows, 'row')}`);
    } finally {
      frames.return(undefined);
    }
  }

  /** As an empty input does, a state of no rows leaves it to the next to say what the columns are. */
  private async admit(state: SavedState, isLast: boolean): Promise<number[] | undefined> {
    const first = (this.first ??= state);
    const hasRows = state.header.rows > 0;
    const isSameText = state.queryText === first.queryText;
    if (!this.provenance && !isSameText) throw state.disagreement(first);
    if (!this.provenance && (hasRows || isLast)) await this.start(state);
    return !hasRows && isSameText ? undefined : state.sourcesFor(this.pool.local.store.layout.slots, this.first);
  }

  private async start(state: SavedState): Promise<void> {
    const { registry, options } = this;
    const saved = state.header.query;
    const query = { ...saved, pivotKey: saved.pivotKey ?? saved.pivot ?? '', ...shapingOf(options) };
    if (query.top && (query.pivot !== undefined || query.totals || query.fill))
      throw usageError('top and bottom have no --pivot, --totals or --fill');
    this.first = state;
    this.provenance = { ...state.header, query, rows: 0, span: 0, currencies: [] };
    await this.pool.start(jobOf(planOf(this.provenance, registry), registry, options, this.listener), registry);
  }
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
    conventions: joinConventions(before.conventions ?? [], after.conventions ?? []),
  };
}
