// Whether saved states are of one query, and how their combiners line up. Each query is bound again and the plans are
// compared, so two spellings of one meaning agree, and one spelling that has meant two things does not.
import type { Registry } from '../../aggregates/registry.js';
import { dataError, unlessRefused, usageError, type Fault } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { columnKey } from '../../columns/schema.js';
import { meaningOf, signatureOfEssence } from '../../query/essence.js';
import { columnsOf, type Expr } from '../../query/expr.js';
import type { Query, Shaping } from '../../query/query.js';
import { StateLayout, type Slot } from '../tables/state-layout.js';
import { filledFrom, unlikeArrays, unlikeColumn, unsharedColumn } from './joined-records.js';
import { planOf, queryHint, queryOf, tableDigests, type RecordedQuery } from './recorded-query.js';
import type { SavedState } from './saved-state.js';
import { finderOf, heldStatesOf } from './state-uses.js';
import { versionFault } from './version-1.js';

export const TABLE_HINT =
  'if the table changes, keep sums and counts by the --on columns, and pipe them into a run that has the --lookup';

/** The query that states are merged under. `name` is what messages call its source. */
export class StateAgreement {
  readonly layout: StateLayout;
  private readonly meaning: string;

  constructor(
    private readonly target: RecordedQuery & { name: string },
    private readonly registry: Registry,
  ) {
    this.layout = new StateLayout(planOf(target, registry), registry);
    this.meaning = meaningOf(this.layout.plan);
  }

  /** For each slot, which of a state's combiners it is, or -1 if the state can have no values for it. */
  sourcesIn(state: SavedState): number[] {
    const { target, registry, layout } = this;
    // As an empty input does, a state of no rows leaves it to the others to say what the columns are.
    if (state.rows === 0 && textOf(state.query) === textOf(target.query)) return layout.slots.map(() => -1);
    const bound = { query: state.query, schema: filledFrom(state.schema, target.schema) };
    const plan = unlessRefused(() => planOf(bound, registry));
    if (!plan || meaningOf(plan) !== this.meaning) throw this.disagreement(state, this.differenceFrom(bound));
    if (tableDigests(state) !== tableDigests(target))
      throw this.disagreement(state, { reason: 'its lookup table had other rows', hint: TABLE_HINT });

    const own = new StateLayout(plan, registry);
    const indexes = new Map(own.slots.map((slot, index) => [signatureOf(slot), index]));
    const uses = heldStatesOf(own);
    const find = finderOf(state.states);
    return layout.slots.map((slot) => {
      const index = indexes.get(signatureOf(slot));
      if (index === undefined && plan.top && state.schema.names.join() !== target.schema.names.join())
        throw this.disagreement(state, this.differenceFrom(bound));
      if (index === undefined)
        throw usageError(
          `${state.path} lacks an aggregate that --having or --sort asks for`,
          'a state keeps what they need only if they are given when it is made',
        );
      const source = find(uses[index]);
      if (source >= 0 || slot.present.some((expr) => foundEmpty(state, expr))) return source;
      throw this.disagreement(state, { reason: 'a column that it found empty is of another kind there' });
    });
  }

  private disagreement({ path }: SavedState, { reason, hint }: Fault): Error {
    return dataError({ reason: `${path} does not agree with ${this.target.name}: ${reason}`, hint });
  }

  private differenceFrom(bound: RecordedQuery): Fault {
    const { target } = this;
    const isSameText = textOf(bound.query) === textOf(target.query);
    const [column, kind, otherKind] = unlikeColumn(bound.schema, target.schema) ?? [];
    if (isSameText && column !== undefined)
      return { reason: `column ${quoted(column.split('\0')[0])} is of kind ${kind}, not ${otherKind}` };
    const [older, newer] = bound.query.isVersion1 ? [bound, target] : [target, bound];
    const fault = older.query.isVersion1 && !newer.query.isVersion1 && versionFault(older, newer, this.registry);
    if (fault) return fault;
    if (!isSameText) return { reason: 'it is of another query', hint: queryHint(bound) };
    const listed = unlikeArrays(bound.schema, target.schema)?.split('\0')[0];
    if (listed !== undefined) return { reason: `only one of them had arrays in the column ${quoted(listed)}` };
    const unshared = unsharedColumn(bound.schema, target.schema);
    if (unshared === undefined) return { reason: 'its input had its columns in another order, or of other kinds' };
    return { reason: `only one of them had the column ${quoted(unshared)}` };
  }
}

function textOf(query: Query & Shaping): string {
  const { pivot = '', pivotKey = pivot } = query;
  return JSON.stringify({ ...queryOf(query), pivotKey, where: [query.where ?? []].flat(), isVersion1: undefined });
}

function signatureOf({ need, args, present, where }: Slot): string {
  return signatureOfEssence([need.family, args, present.map(signatureOfEssence).sort(), where]);
}

function foundEmpty({ schema }: SavedState, expr: Expr): boolean {
  const columns = new Set(columnsOf(expr).map(({ column }) => columnKey(column)));
  return columns.size === 1 && schema.kinds.some(([column, kind]) => kind === 'empty' && columns.has(column));
}
