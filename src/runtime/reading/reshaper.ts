import type { Batch } from '../../columns/batch.js';
import type { Truths } from '../../columns/truths.js';
import { asTexts, nullWhereEmpty, presentRows, trueRows } from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Input } from '../../formats/contract.js';
import type { Ledger } from '../../formats/ledger.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { Evaluator, type Node } from '../../query/evaluator.js';
import { conjunctsOf, type RowLeaf } from '../../query/expr.js';
import type { Reshaped, SlotFeed } from '../tables/reshaped.js';
import type { StateLayout } from '../tables/state-layout.js';
import { Sieve } from './sieve.js';

interface SlotNodes {
  args: Node[];
  present: Node[];
  /** The slot's own condition, if it has one. */
  where: Node[];
  rowsSignature: string;
  joinsFrom?: number;
}

/** Reshapes batches into keys and value tuples. */
export class Reshaper {
  private readonly evaluator: Evaluator<RowLeaf>;
  /** What a row must pass to have a key. */
  private readonly tests: Node[];
  /** What it must pass besides to be fed to any state: one node or none. */
  private readonly condition: Node[];
  private readonly keys: Node[];
  private readonly slots: SlotNodes[];

  constructor(
    private readonly layout: StateLayout,
    input: Input,
    private readonly ledger: Ledger,
  ) {
    const { where, condition, keys, ignoresCase } = layout.plan;
    this.evaluator = new Evaluator(ignoresCase, (column) => rulesIn(input, column));
    const compile = this.evaluator.compile.bind(this.evaluator);
    this.tests = conjunctsOf(where).map(compile);
    this.condition = condition ? [compile(condition)] : [];
    this.keys = keys.map(compile);
    this.slots = layout.slots.map((slot) => ({
      args: slot.args.map(compile),
      present: slot.present.map(compile),
      where: slot.where ? [compile(slot.where)] : [],
      rowsSignature: slot.rowsSignature,
      joinsFrom: slot.need.joinsFrom,
    }));
  }

  get batchRows(): number {
    return this.evaluator.batchRows;
  }

  /** Every cell is checked before any key is made, so that a bad row leaves nothing behind. */
  reshape(batch: RowBatch): Reshaped | undefined {
    const { condition } = this;
    const sieve = new Sieve(batch, this.evaluator);
    for (const test of this.tests) sieve.pass(test);
    sieve.evaluate([...condition, ...this.keys]);
    for (const { args, present, where } of this.slots) {
      sieve.evaluate(where, condition);
      sieve.evaluate([...args, ...present], [...condition, ...where]);
    }
    const keyed = sieve.settle(this.ledger);
    if (keyed.length === 0) return undefined;

    const fields = this.keys.map((node, index) => {
      const texts = asTexts(node.value!);
      return this.layout.plan.keys[index].op === 'column' ? texts : nullWhereEmpty(texts);
    });
    const whole = sieve.isWhole ? batch : undefined;
    return {
      length: sieve.length,
      position: batch.position,
      fields,
      joined: fields.length > 1 ? whole?.joined?.(fields) : undefined,
      keyed,
      feeds: this.feedsOf(whole, selected(condition, keyed)),
      placeOf: (row) => sieve.placeOf(row),
    };
  }

  private feedsOf(whole: Batch | undefined, matched: Int32Array): SlotFeed[] {
    const selections = new Map<string, Int32Array>();
    return this.slots.map(({ args, present, where, rowsSignature, joinsFrom }) => {
      const rows =
        selections.get(rowsSignature) ??
        present.reduce((kept, node) => presentRows(node.value!, kept), selected(where, matched));
      selections.set(rowsSignature, rows);
      const values = args.map((node) => node.value!);
      const cells = joinsFrom === undefined ? undefined : whole?.joined?.(values.slice(joinsFrom));
      return { rows, args: cells ? [...values.slice(0, joinsFrom), cells] : values };
    });
  }
}

function selected(conditions: readonly Node[], rows: Int32Array): Int32Array {
  return conditions.reduce((kept, node) => trueRows(node.value as Truths, kept), rows);
}
