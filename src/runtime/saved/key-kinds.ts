// A key sorts and compares by its column's kind, which merged states take from the first of them.
import type { Registry } from '../../aggregates/registry.js';
import { dataError, unlessRefused } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { spelled } from '../../columns/schema.js';
import { signatureOfEssence } from '../../query/essence.js';
import { planOf, type RecordedQuery } from './recorded-query.js';
import type { SavedState } from './saved-state.js';

/** Refuses states most of whose rows found a column of another kind, if the result would then be shaped otherwise. */
export function refuseOutvotedKinds({ query, schema }: RecordedQuery, states: SavedState[], registry: Registry): void {
  const shapingUnder = (kinds: typeof schema.kinds): string | undefined => {
    const plan = unlessRefused(() => planOf({ query, schema: { ...schema, kinds } }, registry));
    return plan && signatureOfEssence([plan.sort, plan.having, plan.axis]);
  };
  const kindsOf = states.map((state) => new Map(state.schema.kinds));
  for (const [column, kind] of schema.kinds) {
    const votes = states.map((state, index) => ({ state, kind: kindsOf[index].get(column) ?? 'empty' }));
    const against = votes.filter((vote) => vote.kind !== kind && vote.kind !== 'empty');
    const rowsOf = (some: typeof votes): number => some.reduce((sum, { state }) => sum + state.rows, 0);
    if (against.length === 0 || rowsOf(against) < rowsOf(votes.filter((vote) => vote.kind === kind))) continue;
    const [other] = against;
    if (shapingUnder([...schema.kinds, [column, other.kind]]) === shapingUnder(schema.kinds)) continue;
    const name = column.split('\0')[0];
    const readings = [kind, other.kind].map((each) => `${each}(${spelled(name)})`).join(' or ');
    throw dataError({
      reason: `${other.state.path}: column ${quoted(name)} is of kind ${other.kind}, not ${kind}, and so has another order`,
      hint: `in --sort and --having, ${readings} says which is meant`,
    });
  }
}
