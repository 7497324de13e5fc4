import { divide } from '../../columns/doubles.js';
import { gatherDoubles } from '../../columns/selection.js';
import { splitFields } from '../../columns/spans.js';
import { Texts } from '../../columns/texts.js';
import type { Vector } from '../../columns/vector.js';
import { Evaluator, type Node } from '../../query/evaluator.js';
import type { SlotExpr } from '../../query/expr.js';
import type { ResultSource } from '../../operators/selector.js';
import { repeated } from '../../base/arrays.js';
import { Decimal } from '../../scalars/decimal.js';
import { Numbers } from '../../columns/numbers.js';
import { canonical } from '../../base/text.js';
import type { GroupTable } from '../tables/group-table.js';

/** For each share of a plan, the keys that its sums go by, and each sum by `identitiesOf` those keys. */
export type Wholes = { keys: number[]; sums: Map<string, string> }[];

/** Some keys of a merged table, as the rows that result expressions read. With `top`, a key has a row for each leader. */
export class GroupSource implements ResultSource {
  readonly length: number;
  readonly positions: Float64Array;
  private readonly cells: Texts[] = [];
  private readonly answers: Vector[] = [];
  private fields?: Texts[];

  constructor(
    private readonly table: GroupTable,
    private readonly ids: Int32Array,
    private readonly wholes: Wholes = [],
  ) {
    const { leaders, plan } = table.layout;
    let groupIds = ids;
    if (leaders) {
      const { counts, cells } = leaders({ ids, states: table.states });
      groupIds = repeated(ids, counts);
      this.cells = splitFields(cells.spans(), plan.top!.cells.length).map((spans) => Texts.ofSpans(spans));
    }
    this.length = groupIds.length;
    this.positions = gatherDoubles(table.keys.positions, groupIds);
  }

  read({ op, index }: Pick<SlotExpr, 'op' | 'index'>): Vector {
    const { table, ids } = this;
    if (op === 'cell') return this.cells[index];
    if (op === 'key') return this.keys()[index];
    if (op === 'answer')
      return (this.answers[index] ??= table.guarding(() => table.layout.answers[index]({ ids, states: table.states })));
    const { keys, sums } = this.wholes[index];
    const identities = this.identitiesOf(keys);
    const wholes = Numbers.from(this.length, (row) => Decimal.parse(sums.get(identities[row]) ?? '0'));
    return divide(this.sharedValues(index), wholes);
  }

  keys(): Texts[] {
    return (this.fields ??= this.table.keys.fields(this.ids));
  }

  /** The values of which a share is taken. */
  sharedValues(index: number): Numbers {
    const { shares, ignoresCase } = this.table.layout.plan;
    const evaluator = new Evaluator<SlotExpr>(ignoresCase);
    const node: Node = evaluator.compile(shares[index].expr);
    evaluator.begin(this);
    return evaluator.value<Numbers>(node);
  }

  /** For each row, a text that is equal for rows that agree on these keys. */
  identitiesOf(keys: readonly number[]): string[] {
    const { ignoresCase } = this.table.layout.plan;
    const identityAt = (row: number): string =>
      JSON.stringify(keys.map((key) => canonical(this.keys()[key].at(row), ignoresCase)));
    return Array.from({ length: this.length }, (_, row) => (keys.length > 0 ? identityAt(row) : ''));
  }
}
