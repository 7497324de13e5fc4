// A saved state says what each of its combiners is for, in words of the query. So the binder may change how it spells
// an expression, and in which order it finds the combiners or which of them it shares, and older files still open.
import { columnKey } from '../../columns/schema.js';
import { essenceOf } from '../../query/essence.js';
import { columnsOf } from '../../query/expr.js';
import type { Call } from '../../query/plan.js';
import { StateLayout, type Slot } from '../tables/state-layout.js';

/** The `part`th combiner of its family that the `nth` call of an aggregate over these columns needs. Both count from 0. */
export type Use = [aggregate: string, columns: string[], nth: number, part: number];

/** One combiner of each key in a saved state. */
export interface HeldState {
  family: string;
  uses: Use[];
}

/** For each of a layout's slots. */
export function heldStatesOf({ plan, slots, registry }: StateLayout): HeldState[] {
  const held = new Map(slots.map(({ signature, need }) => [signature, { family: need.family, uses: [] as Use[] }]));
  function note(aggregate: string, columns: string[], nth: number, own: Slot[]): void {
    const partOf = numbering();
    for (const { signature, need } of own)
      held.get(signature)!.uses.push([aggregate, columns, nth, partOf(need.family)]);
  }
  const nthOf = numbering();
  for (const call of plan.calls) {
    const columns = columnsIn(call);
    const alone = new StateLayout({ ...plan, calls: [call], condition: undefined }, registry);
    note(call.aggregate, columns, nthOf(JSON.stringify([call.aggregate, columns])), alone.slots);
  }
  note(plan.top ? 'top' : '--where', [], 0, new StateLayout({ ...plan, calls: [] }, registry).slots);
  return [...held.values()];
}

/** Gives the index among `held` of the combiner that serves a use of another, or -1. */
export function finderOf(held: readonly HeldState[]): (wanted: HeldState) => number {
  const indexes = new Map(held.flatMap((state, index) => namesOf(state).map((name) => [name, index])));
  return (wanted) => namesOf(wanted).flatMap((name) => indexes.get(name) ?? [])[0] ?? -1;
}

function namesOf({ family, uses }: HeldState): string[] {
  return uses.map((use) => JSON.stringify([family, use]));
}

function columnsIn({ args, where }: Call): string[] {
  const read = [...args, ...(where ? [where] : [])].map(essenceOf).flatMap(columnsOf);
  return [...new Set(read.map(({ column }) => columnKey(column)))].sort();
}

/** Counts how often it has been given each name before. */
function numbering(): (name: string) => number {
  const counts = new Map<string, number>();
  return (name) => counts.set(name, (counts.get(name) ?? -1) + 1).get(name)!;
}
