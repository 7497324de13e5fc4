import { EdgeWords } from '../../../columns/texts/edge-words.js';
import { ByteSet, digest, joinFields } from '../../../columns/texts/spans.js';
import type { Texts } from '../../../columns/texts/texts.js';
import { presentRows } from '../../../columns/vector.js';
import { range } from '../../../kernel/ranges.js';
import { isValue, isYear, kindOfCell } from '../cells.js';
import { columnOf, kindOfColumn, type CellRow } from '../rows.js';
import { cellAt, Figures, quantityIn } from './figures.js';
import { findLabels, rankOf, type Label } from './labels.js';

/** Totals are looked for in so many columns. */
export const MOST_COLUMNS = 64;
const SAMPLE_ROWS = 30;
const GAP_SEARCH = { rows: 2000, columns: 4 };
const NULLS = new EdgeWords(['null']);
/** Reports mark the level of a subtotal by stars, with or without the group's name after them. */
const NO_NAME = /^(?:NULL|\\N|--+|\*+(?: .*)?)?$/;
const MAY_BE_NO_NAME = new ByteSet(undefined, /[-N\\*]/);

/** What a table's columns are for, by their indexes. */
export interface Roles {
  /** They say what a row is about: text, dates, years, and whatever comes first. */
  naming: number[];
  /** Those of them that ordinary rows always fill. */
  filled: number[];
  /** They hold numbers or dates. */
  values: number[];
  figures: number[];
  /** Those that hold durations or sizes which do not look like numbers, as `1:30:00` and `1h30m` do not. */
  quantities: number[];
}

/** Rows of a table, held as columns in scratch memory. */
export class Sheet {
  readonly length: number;
  readonly labels: Map<number, Label>;
  readonly figures: readonly Figures[];
  private ownRoles?: Roles;

  constructor(
    readonly columns: readonly Texts[],
    private readonly hasBlankAbove = (_row: number): boolean => false,
  ) {
    this.length = columns.at(0)?.length ?? 0;
    this.labels = findLabels(columns);
    this.figures = columns.map((cells) => new Figures(cells));
  }

  cells(row: number): string[] {
    return this.columns.map((cells) => cellAt(cells, row));
  }

  figure(row: number, column: number): number {
    return this.figures[column].at(row);
  }

  /** A hash of each row's cells in these columns. */
  hashesIn(columns: readonly number[]): Int32Array {
    const cells = columns.map((column) => this.columns[column]);
    return cells.length > 0 ? digest(joinFields(cells), 'hashSpans') : new Int32Array(this.length);
  }

  /** Whether a cell is blank or stands for nothing, as the `NULL` of a rollup does. */
  isVoid(row: number, column: number): boolean {
    return NO_NAME.test(cellAt(this.columns[column], row));
  }

  /** As `isVoid`, for each of these rows. */
  voidsAmong(rows: Int32Array, column: number): Uint8Array {
    const cells = this.columns[column].take(rows);
    const isVoid = new Uint8Array(rows.length).fill(1);
    for (const index of presentRows(cells, range(0, rows.length))) isVoid[index] = 0;
    for (const index of MAY_BE_NO_NAME.find(cells)) isVoid[index] = Number(NO_NAME.test(cells.at(index)));
    return isVoid;
  }

  /** Whether a row is a line that is drawn, such as `-----`. */
  isRule(row: number): boolean {
    return row >= 0 && row < this.length && /^[-=_ ]{3,}$/.test(this.cells(row).join(''));
  }

  /** Whether a rule or a blank line parts a row from those above, as nothing parts those from each other. */
  isSetOff(row: number): boolean {
    return this.isRule(row - 1) || (row > 1 && this.hasBlankAbove(row) && !this.hasBlankAbove(row - 1));
  }

  /** Whether some row leaves this column blank. */
  hasBlanks(column: number): boolean {
    return presentRows(this.columns[column], range(0, this.length)).length < this.length;
  }

  /** The rows that have nothing in any of these columns, or the first few of them. */
  rowsBlankIn(columns: readonly number[], most = Infinity): number[] {
    if (columns.length === 0 || !this.hasBlanks(columns[0])) return [];
    return this.rowsWhere((row) => columns.every((column) => this.columns[column].isMissing(row)), most);
  }

  rowsVoidInAny(columns: readonly number[], most = Infinity): number[] {
    return this.rowsWhere((row) => columns.some((column) => this.isVoid(row, column)), most);
  }

  /** The rows that are blank or `NULL` in a column. */
  gapsIn(column: number): number[] {
    const cells = this.columns[column];
    const blanks = this.hasBlanks(column) ? this.rowsWhere((row) => cells.isMissing(row), Infinity) : [];
    return [...blanks, ...NULLS.find(cells).filter((row) => this.isVoid(row, column))];
  }

  /** Where a rollup would have its first subtotal: the first early row that lacks one of its leading cells. */
  firstGap(): number | undefined {
    const early = range(0, Math.min(this.length, GAP_SEARCH.rows));
    const gaps = this.columns
      .slice(0, -1)
      .slice(0, GAP_SEARCH.columns)
      .flatMap((column) => {
        const cells = column.take(early);
        const present = presentRows(cells, early);
        const blank = present.length < early.length ? [early.find((row) => present[row] !== row)!] : [];
        return [...blank, ...NULLS.find(cells).subarray(0, 1)];
      });
    return gaps.length > 0 ? Math.min(...gaps) : undefined;
  }

  /** The first rows, but for those that are likely totals. */
  sample(): CellRow[] {
    const rows = this.rowsWhere((row) => rankOf(this.labels.get(row)) === 0, SAMPLE_ROWS);
    return rows.map((row) => ({ cells: this.cells(row), line: 0, blanksAbove: 0 }));
  }

  get roles(): Roles {
    return (this.ownRoles ??= rolesOf(this.sample(), [...this.columns.keys()]));
  }

  private rowsWhere(test: (row: number) => boolean, most: number): number[] {
    const rows: number[] = [];
    for (let row = 0; row < this.length && rows.length < most; row++) if (test(row)) rows.push(row);
    return rows;
  }
}

function rolesOf(rows: CellRow[], all: number[]): Roles {
  const kinds = all.map((column) => kindOfColumn(rows, column));
  const hasYears = (column: number): boolean =>
    rows.length > 0 && columnOf(rows, column).length > 0 && columnOf(rows, column).every(isYear);
  const figures = all.filter(
    (column) => ['number', 'void'].includes(kinds[column]) && !(hasYears(column) && column < all.length - 1),
  );
  const naming = all.filter((column) => !figures.includes(column) || (column === 0 && all.length > 1));
  const named = rows.filter(
    ({ cells }) => cells.filter(Boolean).length > 1 && naming.some((column) => !NO_NAME.test(cells[column])),
  );
  // In a table of numbers that has other blanks, one in the first column is a missing value like them.
  const isSparse =
    naming.every((column) => figures.includes(column)) &&
    named.length < rows.filter(({ cells }) => cells[0] !== '').length;
  const isFilled = (column: number): boolean => named.every(({ cells }) => !NO_NAME.test(cells[column]));
  const filled = named.length > 0 && !isSparse ? naming.filter(isFilled) : [];
  const isQuantity = (cell: string): boolean =>
    cell === '0' || kindOfCell(cell) === 'void' || quantityIn(cell) !== undefined;
  const quantities = all.filter((column) => !figures.includes(column) && columnOf(rows, column).every(isQuantity));
  return { naming, filled, values: all.filter((column) => isValue(kinds[column])), figures, quantities };
}
