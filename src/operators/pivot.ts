import { EMPTY, TOTAL, type Cell, type Heading, type Row } from '../columns/grid.js';
import { dataError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped, quoted } from '../base/wording.js';
import { identityOf } from './totals.js';

/** Turns the values of one key into columns, in order of appearance. */
export class Pivot {
  private readonly values = new Map<string, { index: number; cell: Cell }>();
  private readonly outputs: Heading[];
  private readonly details = new Map<string, Row>();
  private readonly totals = new Map<string, Row>();

  constructor(
    private readonly source: readonly Heading[],
    private readonly keyCount: number,
    private readonly key: number,
    private readonly ignoresCase: boolean,
  ) {
    this.outputs = source.slice(keyCount);
  }

  add(row: Row): void {
    const identity = identityOf([row[this.key]], this.ignoresCase);
    if (!this.values.has(identity)) this.addValue(identity, row[this.key]);
    this.place(row, this.details, true);
  }

  /** Totals come last. They add one value, and no row of details. */
  addTotals(rows: readonly Row[]): void {
    if (this.values.size > 0) this.addValue(identityOf([TOTAL], this.ignoresCase), TOTAL);
    for (const row of rows) {
      const isTotalRow = this.rowKeys(row).includes(TOTAL);
      this.place(row, isTotalRow ? this.totals : this.details, isTotalRow);
    }
  }

  finish(): { headings: Heading[]; rows: Row[]; totals: Row[] } {
    const made = [...this.values.values()].flatMap(({ cell }) => {
      const value = cell.text || '(empty)';
      return this.outputs.map(({ name, role }) => ({
        name: this.outputs.length > 1 ? `${value}_${name}` : value,
        role,
      }));
    });
    const headings = [...this.rowKeys(this.source), ...made];
    const names = new Set<string>();
    const twin = headings.find(({ name }) => names.size === names.add(name).size);
    if (twin)
      throw dataError({
        reason: `the pivot would have two columns named ${quoted(twin.name)}`,
        hint: 'rename the key with as NAME',
      });
    const filled = (rows: Map<string, Row>): Row[] =>
      Array.from(rows.values(), (row) => headings.map((_, index) => row.at(index) ?? EMPTY));
    return { headings, rows: filled(this.details), totals: filled(this.totals) };
  }

  private addValue(identity: string, cell: Cell): void {
    this.values.set(identity, { index: this.values.size, cell });
    if (cell === TOTAL || this.values.size * this.outputs.length <= LIMITS.pivotColumns) return;
    throw dataError({ reason: `the pivot would have more than the limit of ${grouped(LIMITS.pivotColumns)} columns` });
  }

  private place(row: Row, rows: Map<string, Row>, mayAdd: boolean): void {
    const keys = this.rowKeys(row);
    const identity = identityOf(keys, this.ignoresCase);
    if (mayAdd && !rows.has(identity)) rows.set(identity, keys);
    const target = rows.get(identity);
    const value = this.values.get(identityOf([row[this.key]], this.ignoresCase));
    if (!target || !value) return;
    const start = this.keyCount - 1 + value.index * this.outputs.length;
    row.slice(this.keyCount).forEach((cell, index) => (target[start + index] = cell));
  }

  private rowKeys<T>(row: readonly T[]): T[] {
    return row.slice(0, this.keyCount).filter((_, index) => index !== this.key);
  }
}
