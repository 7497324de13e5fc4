import type { Batch } from '../../columns/batch.js';
import type { Truths } from '../../columns/truths.js';
import { presentRows, trueRows, type Vector } from '../../columns/vector.js';
import type { Evaluator, Node } from '../../query/evaluator.js';
import type { SlotFeed } from '../tables/reshaped.js';
import type { Slot } from '../tables/state-layout.js';
import type { Sieve } from './sieve.js';

interface SlotNodes {
  args: Node[];
  present: Node[];
  where?: Node;
  rowsSignature: string;
  joinsFrom?: number;
}

/** Which rows of a value some slot takes: all, or those that meet one of these conditions. */
interface Demand {
  isOfAllRows: boolean;
  conditions: Set<Node>;
}

/** For one batch: the values that the slots take, and the truths of their own conditions. */
export interface SlotValues {
  values: Map<Node, Vector>;
  picks: Map<Node, Truths>;
}

/** Works out what each slot's state is to take of a batch. */
export class SlotFeeder {
  private readonly slots: SlotNodes[];
  private readonly demands = new Map<Node, Demand>();

  constructor(slots: readonly Slot[], evaluator: Evaluator) {
    const compile = evaluator.compile.bind(evaluator);
    this.slots = slots.map(({ args, present, where, rowsSignature, need }) => ({
      args: args.map(compile),
      present: present.map(compile),
      where: where && compile(where),
      rowsSignature,
      joinsFrom: need.joinsFrom,
    }));
    for (const { args, present, where } of this.slots) {
      for (const node of [...args, ...present]) {
        const demand = this.demands.get(node) ?? { isOfAllRows: false, conditions: new Set() };
        if (where) demand.conditions.add(where);
        else demand.isOfAllRows = true;
        this.demands.set(node, demand);
      }
    }
  }

  /** `isMatched` says which rows are fed at all, unless all are. */
  evaluate(sieve: Sieve, isMatched?: Truths): SlotValues {
    const { values, picks }: SlotValues = { values: new Map(), picks: new Map() };
    const matched = isMatched && ((): Truths => isMatched);
    const pickOf = (where: Node): Truths => {
      if (!picks.has(where)) picks.set(where, sieve.value(where, matched));
      return picks.get(where)!;
    };
    for (const [node, { isOfAllRows, conditions }] of this.demands) {
      const guard = isOfAllRows ? matched : anyOf([...conditions].map(pickOf), isMatched);
      values.set(node, sieve.value(node, guard));
    }
    for (const { where } of this.slots) if (where) pickOf(where);
    return { values, picks };
  }

  /** `whole` is the batch, if the values have all its rows. */
  feedsOf({ values, picks }: SlotValues, matched: Int32Array, whole?: Batch): SlotFeed[] {
    const selections = new Map<string, Int32Array>();
    const rowsOf = ({ where, present }: SlotNodes): Int32Array => {
      const picked = where ? trueRows(picks.get(where)!, matched) : matched;
      return present.reduce((kept, node) => presentRows(values.get(node)!, kept), picked);
    };
    return this.slots.map((slot) => {
      const { rowsSignature, joinsFrom } = slot;
      const rows = selections.get(rowsSignature) ?? rowsOf(slot);
      selections.set(rowsSignature, rows);
      const args = slot.args.map((node) => values.get(node)!);
      const cells = joinsFrom === undefined ? undefined : whole?.joined?.(args.slice(joinsFrom));
      return { rows, args: cells ? [...args.slice(0, joinsFrom), cells] : args };
    });
  }
}

function anyOf(picks: Truths[], isMatched?: Truths): () => Truths {
  return () => {
    const isPicked = picks.reduce((some, next) => some.or(next));
    return isMatched ? isPicked.and(isMatched) : isPicked;
  };
}
