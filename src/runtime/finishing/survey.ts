import { TOTAL, type Row } from '../../columns/grid.js';
import { withScratch } from '../../kernel/scratch.js';
import { Texts } from '../../columns/texts.js';
import { Evaluator } from '../../query/evaluator.js';
import type { SlotExpr } from '../../query/expr.js';
import type { SortKey } from '../../query/plan.js';
import { Selector, type Selection } from '../../operators/selector.js';
import { isNumeric } from '../../operators/sort-keys.js';
import { inRuns } from '../../base/arrays.js';
import { Decimal } from '../../scalars/decimal.js';
import { GroupSource, type Wholes } from './group-source.js';
import { GroupTable } from '../tables/group-table.js';
import type { StateLayout } from '../tables/state-layout.js';

/** A look at every group before any is printed: for shares' sums, for totals, and to see if a sorted text is numbers. */
export class Survey {
  readonly sort: SortKey[];
  private readonly evaluator: Evaluator<SlotExpr>;
  private readonly rollUps: GroupTable[];
  /** By share, and then by the keys that a sum goes by. */
  private readonly sums: Map<string, Map<string, Decimal>>[];

  /** `groupings` has the keys that each set of totals keeps. */
  constructor(
    private readonly layout: StateLayout,
    private readonly groupings: number[][],
  ) {
    const { sort, shares, ignoresCase } = layout.plan;
    this.sort = sort.map((key) => ({ ...key, isNumeric: key.expr.type === 'text' }));
    this.evaluator = new Evaluator(ignoresCase);
    this.rollUps = groupings.map(() => new GroupTable(layout));
    this.sums = shares.map(({ keys }) => {
      const keySets = [keys, ...groupings.map((kept) => keys.filter((key) => kept.includes(key)))];
      return new Map(keySets.map((own) => [JSON.stringify(own), new Map<string, Decimal>()]));
    });
  }

  /** Whether there are shares or totals to add up. */
  get adds(): boolean {
    return this.sums.length > 0 || this.rollUps.length > 0;
  }

  /** Whether some sorted text has been all numbers so far. */
  get maySortNumbers(): boolean {
    return this.sort.some((key) => key.isNumeric);
  }

  add(table: GroupTable): void {
    inRuns(table.size, (ids) => withScratch(() => this.addRun(table, ids)));
  }

  /** A sorted text may be made from a share, so this comes after every table has been added. */
  checkSort(table: GroupTable, wholes: Wholes): void {
    const { evaluator } = this;
    inRuns(table.size, (ids) =>
      withScratch(() => {
        evaluator.begin(new GroupSource(table, ids, wholes));
        for (const key of this.sort) key.isNumeric &&= isNumeric(evaluator.value<Texts>(evaluator.compile(key.expr)));
      }),
    );
  }

  /** The shares' sums for rows that have these keys, or all keys. A total has no key that it does not keep. */
  wholes(kept?: number[]): Wholes {
    return this.layout.plan.shares.map((share, index) => {
      const keys = share.keys.filter((key) => !kept || kept.includes(key));
      const sums = [...this.sums[index].get(JSON.stringify(keys))!];
      return { keys, sums: new Map(sums.map(([identity, sum]) => [identity, sum.toString()])) };
    });
  }

  totals(selection: Selection): Row[] {
    const selector = new Selector({ ...selection, having: undefined, sort: [], limit: undefined });
    const rows: Row[] = [];
    this.rollUps.forEach((table, index) => {
      const kept = this.groupings[index];
      const wholes = this.wholes(kept);
      inRuns(table.size, (ids) =>
        withScratch(() => {
          const { columns } = selector.select(new GroupSource(table, ids, wholes));
          const isLabel = (column: number): boolean => column < table.keys.width && !kept.includes(column);
          for (let row = 0; row < ids.length; row++) {
            rows.push(
              columns.map((texts, column) =>
                isLabel(column) ? TOTAL : { text: texts.at(row), type: texts.typeAt(row) },
              ),
            );
          }
        }),
      );
    });
    return rows;
  }

  free(): void {
    for (const table of this.rollUps) table.free();
  }

  private addRun(table: GroupTable, ids: Int32Array): void {
    const source = new GroupSource(table, ids);
    this.sums.forEach((byKeys, share) => {
      const values = source.sharedValues(share);
      for (const [keys, sums] of byKeys) {
        source.identitiesOf(JSON.parse(keys) as number[]).forEach((identity, row) => {
          sums.set(identity, (sums.get(identity) ?? Decimal.ZERO).plus(values.at(row) ?? Decimal.ZERO));
        });
      }
    });

    const blank = Texts.filled(ids.length, '');
    this.rollUps.forEach((rollUp, index) => {
      const fields = source.keys().map((field, key) => (this.groupings[index].includes(key) ? field : blank));
      rollUp.mergeAs(table, ids, fields, source.positions);
    });
  }
}
