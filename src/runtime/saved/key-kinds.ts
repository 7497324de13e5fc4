// A column sorts, compares and counts by its kind, which merged states take from the first of them.
import type { Registry } from '../../aggregates/registry.js';
import { dataError, unlessRefused } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { spelled, type Kind } from '../../columns/schema.js';
import { meaningOf, signatureOfEssence } from '../../query/essence.js';
import type { Plan } from '../../query/plan.js';
import { planOf, type RecordedQuery } from './recorded-query.js';
import type { SavedState } from './saved-state.js';

/** Refuses states most of whose rows found a column of another kind, if the result would then be another. */
export function refuseOutvotedKinds({ query, schema }: RecordedQuery, states: SavedState[], registry: Registry): void {
  const planUnder = (...changed: [string, Kind][]): Plan | undefined =>
    unlessRefused(() => planOf({ query, schema: { ...schema, kinds: [...schema.kinds, ...changed] } }, registry));
  const kindsOf = states.map(({ schema }) => new Map(schema.ownKinds ?? schema.kinds));
  for (const [column, kind] of schema.kinds) {
    const votes = states.map((state, index) => ({ state, kind: kindsOf[index].get(column) ?? 'empty' }));
    const against = votes.filter((vote) => vote.kind !== kind && vote.kind !== 'empty');
    const rowsOf = (some: typeof votes): number => some.reduce((sum, { state }) => sum + state.rows, 0);
    const lead = rowsOf(against) - rowsOf(votes.filter((vote) => vote.kind === kind));
    if (against.length === 0 || lead < 0) continue;
    const [other] = against;
    const plans = [planUnder(), planUnder([column, other.kind])];
    const differIn = (part: (plan: Plan) => string): boolean =>
      new Set(plans.map((plan) => plan && part(plan))).size > 1;
    const name = column.split('\0')[0];
    const reason = `${other.state.path}: column ${quoted(name)} is of kind ${other.kind}, not ${kind}`;
    const readings = [kind, other.kind].map((each) => `${each}(${spelled(name)})`).join(' or ');
    if (lead > 0 && differIn(meaningOf))
      throw dataError({ reason, hint: `${readings} says which is meant, and the second needs a new state` });
    if (differIn(({ sort, having, axis }) => signatureOfEssence([sort, having, axis])))
      throw dataError({
        reason: `${reason}, and so has another order`,
        hint: `in --sort and --having, ${readings} says which is meant`,
      });
  }
}
