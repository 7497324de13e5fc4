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
  /** Which columns of the value tuple it takes. */
  columns: number[];
  /** Equal for slots that are fed the same rows, and for slots that are the same state. */
  rowsSignature: string;
  signature: string;
}

/** A column of the value tuple: these arguments of a slot, joined if there are several. */
export interface TupleColumn {
  slot: number;
  from: number;
  to: number;
}

/** The states that a plan needs, each once, in order of first use; and how its answers are read from them. */
export class StateLayout {
  readonly slots: Slot[] = [];
  /** Each distinct argument of the slots, and each distinct `rowsSignature`. */
  readonly tuple: TupleColumn[] = [];
  readonly selections: string[];
  readonly answers: Reader<Vector>[];
  readonly leaders?: Reader<Leading>;
  /** How many rows of each key match `--where`, where keys that have none are kept. */
  readonly matches?: Reader<Numbers>;
  private readonly indexes = new Map<string, number>();
  private readonly columnIndexes = new Map<string, number>();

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
    this.selections = [...new Set(this.slots.map(({ rowsSignature }) => rowsSignature))];
  }

  get hasCustom(): boolean {
    return this.slots.some(({ need }) => need.family.startsWith('custom'));
  }

  /** The tallies of a lone group of which no list is printed, so that a gist of each will do. */
  get condensable(): number[] {
    const isCounted = ({ need }: Slot): boolean => need.family === 'tally' && need.swelling === undefined;
    return this.plan.keys.length > 0 ? [] : this.slots.flatMap((slot, index) => (isCounted(slot) ? index : []));
  }

  private add<Summary>(need: Need<Summary>, callArgs: Expr[], where?: Expr): Reader<Summary> {
    const args = need.args.map((index) => callArgs[index]);
    const present = new Map(need.present.map((index) => [signatureOf(callArgs[index]), callArgs[index]]));
    const rowsSignature = [signatureOf(where), ...[...present.keys()].sort()].join();
    const signature = [need.family, ...args.map(signatureOf), 'of', rowsSignature].join();
    if (!this.indexes.has(signature)) {
      this.indexes.set(signature, this.slots.length);
      this.slots.push({
        need,
        args,
        present: [...present.values()],
        where,
        columns: this.columnsOf(need, args),
        rowsSignature,
        signature,
      });
    }
    const index = this.indexes.get(signature)!;
    if (need.swelling) this.slots[index].need = need;
    return ({ ids, states }) => states[index].read(ids) as Summary;
  }

  /** For the slot that is about to be added. */
  private columnsOf({ joinsFrom = Infinity }: Need<unknown>, args: Expr[]): number[] {
    return args.slice(0, joinsFrom + 1).map((_, from) => {
      const to = from === joinsFrom ? args.length : from + 1;
      const signature = args.slice(from, to).map(signatureOf).join();
      if (!this.columnIndexes.has(signature))
        this.columnIndexes.set(signature, this.tuple.push({ slot: this.slots.length, from, to }) - 1);
      return this.columnIndexes.get(signature)!;
    });
  }
}
