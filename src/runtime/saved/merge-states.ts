import { setImmediate } from 'node:timers/promises';
import { loadRegistry } from '../../aggregates/custom/load.js';
import { dataError, usageError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import { joinConventions } from '../../formats/conventions.js';
import { mergeFindings, noFindings } from '../../formats/findings.js';
import type { Query, Shaping } from '../../query/query.js';
import { jobOf, threadsOf, type Combined, type Provenance } from '../combined.js';
import { MAX_POSITION } from '../reading/positions.js';
import type { EngineOptions, Listener } from '../request.js';
import { ThreadPool } from '../threads/thread-pool.js';
import { filledFrom } from './joined-records.js';
import { refuseOutvotedKinds } from './key-kinds.js';
import { joinLineages, noticeOfSharedFile } from './lineage.js';
import { queryOf, shapingOf } from './recorded-query.js';
import { savedStateOf, type Aggregates, type SavedState } from './saved-state.js';
import { StateAgreement } from './state-agreement.js';
import { StateReader } from './state-file.js';
import { latestOf, refuseUnlikeValues } from './version-1.js';

/** All headers are read before any piece. So many files stay open meanwhile. */
const OPEN_FILES = 128;

export interface Merging extends Aggregates {
  options: EngineOptions & Shaping;
  listener: Listener;
  /** In place of the saved query and its shaping, which must mean the same. */
  query?: Query & Shaping;
}

export async function mergeFiles(paths: string[], options: Merging['options'], listener: Listener): Promise<Combined> {
  const { aggregator } = options;
  const merging = { options, listener, aggregator, registry: await loadRegistry(aggregator) };
  const readers: StateReader[] = [];
  try {
    for (const path of paths) if (readers.push(new StateReader(path)) > OPEN_FILES) readers.at(-1)!.rest();
    return await mergeStates(
      readers.map((reader) => savedStateOf(reader, merging)),
      merging,
    );
  } finally {
    for (const reader of readers) reader.close();
  }
}

/** Merges saved states, in order, into the combiners that one run over all their inputs would have. */
export async function mergeStates(states: SavedState[], merging: Merging): Promise<Combined> {
  const { registry, options, listener } = merging;
  const lineage = joinLineages(states);
  const { start, agreement } = agreementOf(states, merging);
  const sources = states.map((state) => agreement.sourcesIn(state));
  refuseOutvotedKinds(start, states, registry);
  const notice = noticeOfSharedFile(states);
  if (notice) listener.notify(notice);
  const pool = new ThreadPool();
  try {
    await pool.start(jobOf(agreement.layout.plan, registry, options, listener), registry);
    let provenance = start;
    for (const [index, state] of states.entries()) {
      for (const piece of state.reader.pieces()) {
        if (state.rows > 0) pool.local.store.absorb(piece, { shift: provenance.span, sources: sources[index] });
        await setImmediate();
      }
      if (state.rows > 0) provenance = followedBy(provenance, state);
      listener.explain?.(`merge: ${state.path}, the state of ${counted(state.rows, 'row')}`);
    }
    if (pool.local.store.parts.length > 0) pool.hire(threadsOf(options) - 1);
    return { pool, provenance, listener, lineage };
  } catch (error) {
    await pool.close();
    throw error;
  }
}

/** The first state that has rows says how the query is spelt and what the columns are. */
export function agreementOf(states: SavedState[], merging: Merging): { start: Provenance; agreement: StateAgreement } {
  const filled = states.filter(({ rows }) => rows > 0);
  const leading = filled.at(0) ?? states.at(-1)!;
  const { isJson, unseen, suggestions } = leading;
  const latest = latestOf(leading, filled);
  const query = merging.query ?? {
    ...queryOf(latest.query),
    ...(leading.isRunning ? {} : shapingOf(leading.query)),
    ...shapingOf(merging.options),
  };
  if (query.top && (query.pivot !== undefined || query.totals || query.fill))
    throw usageError('top and bottom have no --pivot, --totals or --fill');
  refuseUnlikeValues(filled, merging.registry);
  const schema = filled.map((state) => state.schema).reduce(filledFrom, { ...leading.schema, ownKinds: undefined });
  const name = merging.query ? 'this command' : latest.path;
  return {
    start: { query, schema, isJson, rows: 0, span: 0, unseen, suggestions, currencies: [] },
    agreement: new StateAgreement({ query, schema, name }, merging.registry),
  };
}

function followedBy(before: Provenance, after: SavedState): Provenance {
  if (before.span + after.span > MAX_POSITION)
    throw dataError({ reason: `${after.path}: the states together have more input than kagg can keep in order` });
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
