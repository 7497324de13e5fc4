import { loadRegistry } from '../../aggregates/custom/load.js';
import type { Registry } from '../../aggregates/registry.js';
import { refuseOverwrite } from '../../storage/output-file.js';
import { expandInputs } from '../../storage/sources/expand.js';
import { checkQuery } from '../../query/bind.js';
import type { Combined } from '../combined.js';
import { readLocally } from './read-locally.js';
import type { Listener, Request } from '../request.js';
import { Session, type Planner } from './session.js';

/** What a command may do in its own way. */
export interface Overrides {
  /** Other files that the run will write, by their options. None may be an input. */
  writes?: Record<string, string | undefined>;
  registry?: Registry;
  planner?: Planner;
  read?: (session: Session) => Promise<void>;
}

/** Reads and combines a request's inputs. The caller finishes or saves the combiners, and then calls `release`. */
export async function combine(request: Request, listener: Listener, overrides: Overrides = {}): Promise<Combined> {
  const registry = overrides.registry ?? (await loadRegistry(request.aggregator));
  if (!overrides.planner) checkQuery(request, registry);
  const paths = await expandInputs(request.files);
  const read = request.aggregator === undefined ? paths : [...paths, request.aggregator];
  refuseOverwrite({ ...overrides.writes, '--rejects': request.rejects }, read);

  const session = new Session(request, paths, registry, listener, overrides.planner);
  try {
    if (request.rejects !== undefined)
      session.rejects = new (await import('./rejects-file.js')).RejectsFile(request.rejects);
    await (overrides.read ?? readLocally)(session);
    return { pool: session.pool, provenance: session.conclude(), listener, rejects: session.rejects?.file };
  } catch (error) {
    await release({ pool: session.pool, rejects: session.rejects?.file });
    throw error;
  } finally {
    session.free();
  }
}

export async function release({ pool, rejects }: Pick<Combined, 'pool' | 'rejects'>): Promise<void> {
  rejects?.discard();
  await pool.close();
}
