import type { OutputFile } from '../../storage/output-file.js';
import { refuseTwoCurrencies } from '../../formats/findings.js';
import type { Query, Shaping } from '../../query/query.js';
import { inRuns } from '../../base/arrays.js';
import { listed } from '../../base/wording.js';
import { explainSpill, type Combined, type Provenance } from '../combined.js';
import { StateWriter } from './state-file.js';

/** The first frame of a saved state. */
export interface StateHeader extends Provenance {
  /** The family of each state in a piece. */
  states: string[];
}

export function queryOf({
  aggregates,
  top,
  key,
  pivotKey,
  value,
  where,
  keepEmpty,
  dropEmpty,
  ignoreCase,
  tz,
}: Query): Query {
  return { aggregates, top, key, pivotKey, value, where, keepEmpty, dropEmpty, ignoreCase, tz };
}

export function shapingOf({ having, sort, limit, fill, pivot, totals, decimals }: Shaping): Shaping {
  const given = Object.entries({ having, sort, limit, fill, pivot, totals, decimals });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** Writes a run's combiners, merged but not finished, with what is needed to bind its query again. */
export async function saveState(combined: Combined, file: OutputFile): Promise<void> {
  const { pool, provenance, listener } = combined;
  const { query, unseen, rows } = provenance;
  refuseTwoCurrencies(provenance);
  if (rows > 0 && unseen.length > 0)
    listener.notify(`no record has ${listed(unseen)}; merge refuses that unless another state has`);

  const header: StateHeader = {
    ...provenance,
    query: { ...queryOf(query), ...shapingOf(query) },
    // A state may be handed to people who should not see the rows.
    currencies: provenance.currencies.map((found) => ({ ...found, place: { ...found.place, row: undefined } })),
    states: pool.local.store.layout.slots.map(({ need }) => need.family),
  };
  const writer = new StateWriter(file);
  writer.frame(Buffer.from(JSON.stringify(header)));
  for (const part of (await pool.gather()) ?? [undefined]) {
    for (const table of pool.local.tablesOf(part)) inRuns(table.size, (ids) => writer.frame(table.save(ids)));
  }
  writer.frame(new Uint8Array(0));
  await explainSpill(combined);
}
