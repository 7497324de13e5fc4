import { refuseTwoCurrencies } from '../../formats/findings.js';
import { listed } from '../../base/wording.js';
import { explainSpill, type Combined } from '../combined.js';
import { relativeTo } from './lineage.js';
import { queryOf, shapingOf } from './recorded-query.js';
import { customsIn, moduleDigest, type StateHeader } from './saved-state.js';
import { StateWriter, type StateSink } from './state-file.js';
import { heldStatesOf } from './state-uses.js';

/** Writes a run's combiners, merged but not finished, with what is needed to bind its query again. */
export async function saveState(combined: Combined, file: StateSink, isRunning?: true): Promise<void> {
  const { pool, provenance, listener } = combined;
  const { query, unseen, rows } = provenance;
  refuseTwoCurrencies(provenance);
  if (rows > 0 && unseen.length > 0)
    listener.notify(`no record has ${listed(unseen)}; merge refuses that unless another state has`);

  const states = heldStatesOf(pool.local.store.layout);
  const hasCustom = customsIn(states.map(({ family }) => family)).length > 0;
  const header: StateHeader = {
    ...provenance,
    query: { ...queryOf(query), ...shapingOf(query) },
    // A state may be handed to people who should not see the rows.
    currencies: provenance.currencies.map((found) => ({ ...found, place: { ...found.place, row: undefined } })),
    states,
    lineage: relativeTo(file.path, combined.lineage!),
    isRunning,
    module: hasCustom ? moduleDigest(pool.job.aggregator!) : undefined,
  };
  const writer = new StateWriter(file);
  writer.frame(Buffer.from(JSON.stringify(header)));
  for (const part of (await pool.gather()) ?? [undefined]) {
    for (const table of pool.local.tablesOf(part)) table.saveInRuns((piece) => writer.frame(piece));
  }
  writer.frame(new Uint8Array(0));
  await explainSpill(combined);
}
