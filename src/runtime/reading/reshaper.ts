import type { Truths } from '../../columns/truths.js';
import { asTexts, nullWhereEmpty, trueRows } from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Input } from '../../formats/contract.js';
import type { Ledger } from '../../formats/ledger.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { Evaluator, type Node } from '../../query/evaluator.js';
import { conjunctsOf } from '../../query/expr.js';
import type { Reshaped } from '../tables/reshaped.js';
import type { StateLayout } from '../tables/state-layout.js';
import { guardsOfLent } from './lent-names.js';
import { Sieve } from './sieve.js';
import { SlotFeeder } from './slot-feeder.js';

/** Reshapes batches into keys and value tuples. */
export class Reshaper {
  private readonly evaluator: Evaluator;
  /** These only refuse rows. */
  private readonly guards: Node[];
  /** What a row must pass to have a key. */
  private readonly tests: Node[];
  /** What it must pass besides to be fed to any state. */
  private readonly condition?: Node;
  private readonly keys: Node[];
  private readonly feeder: SlotFeeder;

  constructor(
    private readonly layout: StateLayout,
    input: Input,
    private readonly ledger: Ledger,
  ) {
    const { where, condition, keys, lent, ignoresCase } = layout.plan;
    this.evaluator = new Evaluator(ignoresCase, (column) => rulesIn(input, column));
    const compile = this.evaluator.compile.bind(this.evaluator);
    this.guards = guardsOfLent(input, lent).map(compile);
    this.tests = conjunctsOf(where).map(compile);
    this.condition = condition && compile(condition);
    this.keys = keys.map(compile);
    this.feeder = new SlotFeeder(layout.slots, this.evaluator);
  }

  get batchRows(): number {
    return this.evaluator.batchRows;
  }

  /** Every cell is checked before any key is made, so that a bad row leaves nothing behind. */
  reshape(batch: RowBatch): Reshaped | undefined {
    const sieve = new Sieve(batch);
    for (const guard of this.guards) sieve.value(guard);
    for (const test of this.tests) sieve.pass(test);
    const isMatched = this.condition && sieve.value<Truths>(this.condition);
    const keys = this.keys.map((node) => sieve.value(node));
    const values = this.feeder.evaluate(sieve, isMatched);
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
      feeds: this.feeder.feedsOf(values, isMatched ? trueRows(isMatched, keyed) : keyed, whole),
      placeOf: (row) => sieve.placeOf(row),
    };
  }
}
