import type { Batch } from '../../columns/batch.js';
import type { Truths } from '../../columns/truths.js';
import { asTexts, nullWhereEmpty, presentRows, trueRows, type Vector } from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Input } from '../../formats/contract.js';
import type { Ledger } from '../../formats/ledger.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { Evaluator, type Node } from '../../query/evaluator.js';
import { conjunctsOf } from '../../query/expr.js';
import type { Reshaped, SlotFeed } from '../tables/reshaped.js';
import type { StateLayout } from '../tables/state-layout.js';
import { Sieve } from './sieve.js';

interface SlotNodes {
  args: Node[];
  present: Node[];
  where?: Node;
  rowsSignature: string;
  joinsFrom?: number;
}

/** Reshapes batches into keys and value tuples. */
export class Reshaper {
  private readonly evaluator: Evaluator;
  /** What a row must pass to have a key. */
  private readonly tests: Node[];
  /** What it must pass besides to be fed to any state. */
  private readonly condition?: Node;
  private readonly keys: Node[];
  private readonly slots: SlotNodes[];
  /** Each value that a slot takes, and the conditions of the slots that do; none if one of those has none. */
  private readonly fed = new Map<Node, Set<Node> | undefined>();

  constructor(
    private readonly layout: StateLayout,
    input: Input,
    private readonly ledger: Ledger,
  ) {
    const { where, condition, keys, ignoresCase } = layout.plan;
    this.evaluator = new Evaluator(ignoresCase, (column) => rulesIn(input, column));
    const compile = this.evaluator.compile.bind(this.evaluator);
    this.tests = conjunctsOf(where).map(compile);
    this.condition = condition && compile(condition);
    this.keys = keys.map(compile);
    this.slots = layout.slots.map((slot) => ({
      args: slot.args.map(compile),
      present: slot.present.map(compile),
      where: slot.where && compile(slot.where),
      rowsSignature: slot.rowsSignature,
      joinsFrom: slot.need.joinsFrom,
    }));
    for (const { args, present, where: own } of this.slots) {
      for (const node of [...args, ...present]) {
        const guards = this.fed.has(node) ? this.fed.get(node) : new Set<Node>();
        this.fed.set(node, own && guards?.add(own));
      }
    }
  }

  get batchRows(): number {
    return this.evaluator.batchRows;
  }

  /** Every cell is checked before any key is made, so that a bad row leaves nothing behind. */
  reshape(batch: RowBatch): Reshaped | undefined {
    const sieve = new Sieve(batch);
    for (const test of this.tests) sieve.pass(test);
    const isMatched = this.condition && sieve.value<Truths>(this.condition);
    const keys = this.keys.map((node) => sieve.value(node));
    const { values, picks } = this.valuesOf(sieve, isMatched);
    const keyed = sieve.settle(this.ledger);
    if (keyed.length === 0) return undefined;

    const fields = keys.map((key, index) =>
      this.layout.plan.keys[index].op === 'column' ? asTexts(key) : nullWhereEmpty(asTexts(key)),
    );
    const whole = sieve.isWhole ? batch : undefined;
    return {
      length: sieve.length,
      position: batch.position,
      fields,
      joined: fields.length > 1 ? whole?.joined?.(fields) : undefined,
      keyed,
      feeds: this.feedsOf(whole, selected(isMatched, keyed), picks, values),
      placeOf: (row) => sieve.placeOf(row),
    };
  }

  /** The values that the slots take, and the truths of their own conditions. */
  private valuesOf(sieve: Sieve, isMatched?: Truths): { values: Map<Node, Vector>; picks: Map<Node, Truths> } {
    const [values, picks] = [new Map<Node, Vector>(), new Map<Node, Truths>()];
    const pickOf = (where: Node): Truths => {
      if (!picks.has(where)) picks.set(where, sieve.value(where, isMatched && (() => isMatched)));
      return picks.get(where)!;
    };
    for (const [node, guards] of this.fed) {
      const own = guards && [...guards].map(pickOf);
      const isFed = (): Truths => {
        const isPicked = own?.reduce((some, next) => some.or(next));
        return isPicked && isMatched ? isPicked.and(isMatched) : (isPicked ?? isMatched!);
      };
      values.set(node, sieve.value(node, (own ?? isMatched) && isFed));
    }
    for (const { where } of this.slots) if (where) pickOf(where);
    return { values, picks };
  }

  private feedsOf(
    whole: Batch | undefined,
    matched: Int32Array,
    picks: Map<Node, Truths>,
    values: Map<Node, Vector>,
  ): SlotFeed[] {
    const selections = new Map<string, Int32Array>();
    return this.slots.map(({ args, present, where, rowsSignature, joinsFrom }) => {
      const rows =
        selections.get(rowsSignature) ??
        present.reduce(
          (kept, node) => presentRows(values.get(node)!, kept),
          selected(where && picks.get(where), matched),
        );
      selections.set(rowsSignature, rows);
      const own = args.map((node) => values.get(node)!);
      const cells = joinsFrom === undefined ? undefined : whole?.joined?.(own.slice(joinsFrom));
      return { rows, args: cells ? [...own.slice(0, joinsFrom), cells] : own };
    });
  }
}

function selected(condition: Truths | undefined, rows: Int32Array): Int32Array {
  return condition ? trueRows(condition, rows) : rows;
}
