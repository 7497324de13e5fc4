import type { Registry } from '../../aggregates/registry.js';
import { listed } from '../../base/wording.js';
import { mergeFindings } from '../../formats/findings.js';
import type { Combined } from '../combined.js';
import { ThreadPool } from '../threads/thread-pool.js';
import type { Session } from './session.js';

/** Gives a run's combiners as they are. The last result is judged as a whole run's is. The caller releases it. */
export type SoFar = (isLast: boolean) => Promise<Combined>;

/** A copy of a watched run's combiners, merged into a pool of its own, so that the run can go on while it is finished. */
export async function combinedSoFar(session: Session, registry: Registry, isLast: boolean): Promise<Combined> {
  const { listener } = session;
  const { job, local } = session.pool;
  const pool = new ThreadPool();
  await pool.start({ ...job, tables: [] }, registry);

  local.store.passOn();
  const { table, parts } = local.store;
  pool.local.store.parts = parts.map((part) => [...part]);
  if (table.size > 0) pool.local.store.table.merge(table.save());
  const findings = mergeFindings([session.findings, local.findingsSoFar ?? []].flat());
  if (isLast) return { pool, listener, provenance: session.conclude(findings), rejects: session.rejects?.file };

  const provenance = session.provenance(findings);
  if (provenance.rows > 0 && provenance.unseen.length > 0)
    listener.notify(`no record so far has ${listed(provenance.unseen)}`);
  return { pool, listener, provenance: { ...provenance, unseen: [] } };
}
