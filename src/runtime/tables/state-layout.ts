import type { Need, Reader } from '../../aggregates/contract.js';
import type { Registry } from '../../aggregates/registry.js';
import { countOf } from '../../aggregates/states/counts.js';
import { leadersOf, type Leading } from '../../aggregates/states/leaders.js';
import type { Vector } from '../../columns/vector.js';
import { signatureOf, type Expr } from '../../query/expr.js';
import type { Plan } from '../../query/plan.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Numbers } from '../../columns/numbers/numbers.js';

/** One state of a table, and the rows and values that it is fed. */
export interface Slot {
  need: Need<unknown>;
  args: Expr[];
  present: Expr[];
  where?: Expr;
  /** Equal for slots that are fed the same rows, and for slots that are the same state. */
  rowsSignature: string;
  signature: string;
}

/** The states that a plan needs, each once, in order of first use; and how its answers are read from them. */
export class StateLayout {
  readonly slots: Slot[] = [];
  readonly answers: Reader<Vector>[];
  readonly leaders?: Reader<Leading>;
  /** How many rows of each key match `--where`, where keys that have none are kept. */
  readonly matches?: Reader<Numbers>;
  private readonly indexes = new Map<string, number>();

  constructor(
    readonly plan: Plan,
    readonly registry: Registry,
  ) {
    const { calls, top, condition, ignoresCase } = plan;
    this.answers = calls.map(({ aggregate, args, constants, where: own }) =>
      registry.get(aggregate)!.bind({
        types: args.map(({ type }) => type),
        constants: constants.map((text) => Decimal.parse(text)),
        ignoresCase,
        need: (need) => this.add(need, args, own),
      }),
    );
    if (top) {
      const cells = top.cells.map((_, index) => index + 1);
      // A row with no value is taken too, and ranks last, so that no key is lost.
      const need = { ...leadersOf(0, cells, top.direction, top.size), present: [] };
      this.leaders = this.add(need, [top.by, ...top.cells]);
    } else if (condition) {
      this.matches = this.add(countOf(), []);
    }
  }

  get hasCustom(): boolean {
    return this.slots.some(({ need }) => need.family.startsWith('custom'));
  }

  private add<Summary>(need: Need<Summary>, callArgs: Expr[], where?: Expr): Reader<Summary> {
    const args = need.args.map((index) => callArgs[index]);
    const present = new Map(need.present.map((index) => [signatureOf(callArgs[index]), callArgs[index]]));
    const rowsSignature = [signatureOf(where), ...[...present.keys()].sort()].join();
    const signature = [need.family, ...args.map(signatureOf), 'of', rowsSignature].join();
    if (!this.indexes.has(signature)) {
      this.indexes.set(signature, this.slots.length);
      this.slots.push({ need, args, present: [...present.values()], where, rowsSignature, signature });
    }
    const index = this.indexes.get(signature)!;
    if (need.swelling) this.slots[index].need = need;
    return ({ ids, states }) => states[index].read(ids) as Summary;
  }
}
