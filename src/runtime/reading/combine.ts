import { dirname } from 'node:path';
import { loadRegistry } from '../../aggregates/custom/load.js';
import type { Registry } from '../../aggregates/registry.js';
import { unlessRefused } from '../../base/errors.js';
import type { Context } from '../../formats/contract.js';
import { refuseOverwrite } from '../../storage/overwrites.js';
import { findInputs } from '../../storage/sources/expand.js';
import { openInput, type OpenInput } from '../../storage/sources/open.js';
import { checkQuery } from '../../query/binding/bind.js';
import type { Combined } from '../combined.js';
import type { Listener, Request } from '../request.js';
import { Inputs } from './inputs.js';
import type { Pace } from './pace.js';
import { readLocally } from './read-locally.js';
import { tablePaths } from './open-table.js';
import { Session, type SessionSetting } from './session.js';

/** What a command may do in its own way. */
export interface Overrides extends SessionSetting {
  /** Other files that the run will write, by their options. None may be an input. */
  writes?: Record<string, string | undefined>;
  /** Whether the rows that are already in the file of `--rejects` stay there. */
  addsToRejects?: boolean;
  registry?: Registry;
  pace?: Pace;
  open?: (path: string) => Promise<OpenInput>;
  read?: (session: Session) => Promise<void>;
}

/** Reads and combines a request's inputs. The caller finishes or saves the combiners, and then calls `release`. */
export async function combine(request: Request, listener: Listener, overrides: Overrides = {}): Promise<Combined> {
  const registry = overrides.registry ?? (await loadRegistry(request.aggregator));
  if (!overrides.planner) checkQuery(request, registry);
  const found = await findInputs(request.files);
  const paths = found.map(({ path }) => path);
  const read = [...paths, ...(await tablePaths(request.lookup ?? [], paths)), request.aggregator ?? []].flat();
  refuseOverwrite({ ...overrides.writes, '--rejects': request.rejects }, read);

  const isSaved = request.saveState !== undefined;
  const lineage = isSaved ? await (await import('../saved/lineage.js')).lineageOf(paths, request) : undefined;

  const { signal, open = (path) => openInput(path, { ...request, signal }) } = overrides;
  const context = contextOf(request, listener);
  const mayRuleOut = request.where?.length && paths.some((path) => dirname(path).includes('='));
  const pruning = mayRuleOut ? await import('./ruled-out.js') : undefined;
  const files = pruning ? await pruning.withoutRuledOut(found, { request, registry, context, open }) : found;
  const inputs = new Inputs(files, context, open);
  const session = new Session(request, inputs, registry, listener, overrides);
  try {
    if (request.rejects !== undefined)
      session.rejects = new (await import('./rejects-file.js')).RejectsFile(request.rejects);
    if (overrides.addsToRejects) await session.rejects?.file.keepExisting();
    await (overrides.read?.(session) ?? readLocally(session, overrides.pace));
    const provenance = session.conclude();
    session.close();
    return { pool: session.pool, provenance, listener, lineage, rejects: session.rejects?.file };
  } catch (error) {
    const advised = session.withAdvice(error);
    unlessRefused(() => session.close());
    await release({ pool: session.pool, rejects: session.rejects?.file });
    throw advised;
  }
}

export async function release({ pool, rejects, update }: Pick<Combined, 'pool' | 'rejects' | 'update'>): Promise<void> {
  update?.discard();
  rejects?.discard();
  await pool.close();
}

/** An input may be opened or bound twice, and gives its notices once. */
function contextOf(request: Request, listener: Listener): Context {
  const { aggregates, key = [], value = [], where = [], on = [] } = request;
  const said = new Set<string>();
  const notify = (notice: string): void => {
    if (!said.has(notice)) listener.notify(notice);
    said.add(notice);
  };
  const matched = on.map((list) => list.replaceAll('=', ','));
  return { options: request, query: { aggregates, key: [...key, ...matched], value, where }, notify };
}
