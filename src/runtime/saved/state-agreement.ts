// Whether two saved states are of one query, and how their states line up.
import type { Registry } from '../../aggregates/registry.js';
import { bindQuery } from '../../query/bind.js';
import { essenceOf } from '../../query/essence.js';
import { leavesOf, type Expr } from '../../query/expr.js';
import type { Plan } from '../../query/plan.js';
import { dataError, usageError, type KaggError } from '../../base/errors.js';
import { columnKey } from '../../columns/schema.js';
import { quoted } from '../../base/wording.js';
import type { Provenance } from '../combined.js';
import { replaying } from './recorded-schema.js';
import { queryOf, type StateHeader } from './save-state.js';
import { StateLayout, type Slot } from '../tables/state-layout.js';

/** A saved state's header, with its query bound again. */
export class SavedState {
  readonly layout: StateLayout;
  /** Equal for states whose queries were written alike. */
  readonly queryText: string;

  constructor(
    readonly path: string,
    readonly header: StateHeader,
    private readonly registry: Registry,
  ) {
    // A state file never names code to load, so a custom aggregate has to be given again.
    const customs = header.states.flatMap((family) => /^custom (.*)/.exec(family)?.[1] ?? []);
    const unknown = customs.find((name) => !registry.has(name));
    if (unknown !== undefined)
      throw usageError(`${path} holds the custom aggregate "${unknown}"`, '--aggregator names its module');
    this.queryText = JSON.stringify(queryOf(header.query));
    this.layout = new StateLayout(planOf(header, registry), registry);
    if (this.layout.slots.map(({ need }) => need.family).join() !== header.states.join()) {
      throw dataError({ reason: `${path}: its states are not those of its query` });
    }
  }

  /** For each of the `wanted` slots, which of this file's states it is, or -1 if the file can have no values for it. */
  sourcesFor(wanted: readonly Slot[], first: SavedState): number[] {
    const plan = this.planAfter(first);
    if (meaningOf(plan) !== meaningOf(first.layout.plan)) {
      const isSameText = this.queryText === first.queryText;
      throw this.disagreement(first, isSameText ? 'its input had other columns, or columns of other kinds' : undefined);
    }
    const [needed, meant, held] = [wanted, new StateLayout(plan, this.registry).slots, this.layout.slots].map(
      signaturesOf,
    );
    if (needed.some((signature) => !meant.includes(signature))) {
      throw usageError(`${this.path} lacks an aggregate that --having or --sort asks for`);
    }
    const sources = needed.map((signature) => held.indexOf(signature));
    if (wanted.every((slot, index) => sources[index] >= 0 || slot.present.some((expr) => this.foundEmpty(expr))))
      return sources;
    throw this.disagreement(first, 'a column that it found empty is of another kind there');
  }

  disagreement(first: SavedState, cause = 'it is of another query'): KaggError {
    return dataError({ reason: `${this.path} does not agree with ${first.path}: ${cause}` });
  }

  /** One run over both inputs would have read this one's empty columns by the first's kinds. */
  private planAfter(first: SavedState): Plan {
    const { schema } = this.header;
    const kinds = new Map(first.header.schema.kinds.filter(([, kind]) => kind !== 'empty'));
    for (const [column, kind] of schema.kinds) {
      if (kind === 'empty' || (kinds.get(column) ?? kind) === kind) continue;
      throw this.disagreement(first, `column ${quoted(column)} is of kind ${kind}, not ${kinds.get(column)}`);
    }
    return planOf({ ...this.header, schema: { ...schema, kinds: [...schema.kinds, ...kinds] } }, this.registry);
  }

  private foundEmpty(expr: Expr): boolean {
    const columns = leavesOf(expr).filter((leaf) => leaf.op === 'column');
    return columns.length === 1 && new Map(this.header.schema.kinds).get(columnKey(columns[0].column)) === 'empty';
  }
}

export function planOf({ query, schema }: Provenance, registry: Registry): Plan {
  return bindQuery({ ...query, isVersion1: !schema.rules }, replaying(schema), registry, () => undefined);
}

/** What two states must share: how they group and filter, and what they work out, whatever the columns' order. */
function meaningOf({ keys, where, condition, ignoresCase, calls, top, outputs }: Plan): string {
  const resolved = (_: string, value: unknown): unknown => {
    const { op, index } = Object(value) as { op?: string; index: number };
    return op === 'answer' ? calls[index] : bare(op === 'cell' ? top!.cells[index] : value);
  };
  const answers = outputs.map(({ expr }) => JSON.stringify(expr, resolved)).sort();
  return JSON.stringify([keys, where, condition, ignoresCase, { ...top, cells: [] }], resolved) + answers.join();
}

function signaturesOf(slots: readonly Slot[]): string[] {
  return slots.map(({ need, args, present, where }) => {
    const text = (value: unknown): string => JSON.stringify(value, (_, each) => bare(each));
    return text([need.family, args, present.map(text).sort(), where]);
  });
}

function bare(value: unknown): unknown {
  return 'op' in Object(value) ? essenceOf(value as Expr) : value;
}
