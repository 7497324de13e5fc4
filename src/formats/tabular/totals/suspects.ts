// The rows that could be totals, and what their looks say. What their figures say is in sums.ts.
import { range } from '../../../kernel/ranges.js';
import { kindOfCell } from '../cells.js';
import { isBare, type Label } from './labels.js';
import type { Roles, Sheet } from './sheet.js';

export interface Suspect {
  row: number;
  label?: Label;
  /** The columns that name a row, and that it leaves blank. */
  blanks: number[];
  /** Whether those are most of them, or all if it has no label, and ordinary rows fill one. */
  hasGaps: boolean;
  /** Whether it has nothing but figures, where ordinary rows have a name. */
  isAllFigures: boolean;
  /** Whether no other column names a row. */
  isOnlyName: boolean;
  /** Whether its label stands in a column of numbers or dates. */
  isAmongValues: boolean;
  /** The columns in which it has a number other than zero. */
  figures: number[];
  /** Those of them that are durations or sizes. Many are means or times of day, so one that is no sum shows nothing. */
  quantities: number[];
  /** Equal for rows that are labelled alike and leave the same columns blank. */
  form: string;
}

/** A row that restates others. */
export interface Total {
  row: number;
  because: string;
  /** The columns that tell it from data: a query that groups by one, or tests it, takes the row for data. */
  columns: number[];
  /** A lone last row with a bare label, which no query takes for data. */
  isClosing?: boolean;
}

const NEIGHBOURS = 8;

/** The rows with a label or with no name, and in a rollup those that lack any of their names. */
export function markedRows(sheet: Sheet, roles: Roles, isRollup: boolean): number[] {
  return [...sheet.labels.keys(), ...(isRollup ? sheet.rowsVoidInAny(roles.naming) : sheet.rowsBlankIn(roles.naming))];
}

export function suspectsAt(sheet: Sheet, roles: Roles, rows: readonly number[]): Suspect[] {
  return Array.from(eachOnce(rows), (row) => suspectAt(sheet, roles, row));
}

/** The rows in order, without repeats. */
export function eachOnce(rows: readonly number[]): Int32Array {
  return new Int32Array(rows).sort().filter((row, index, all) => index === 0 || row !== all[index - 1]);
}

export function suspectAt(sheet: Sheet, roles: Roles, row: number): Suspect {
  const label = sheet.labels.get(row);
  const others = roles.naming.filter((column) => column !== label?.column);
  const blanks = others.filter((column) => sheet.isVoid(row, column));
  const gaps = blanks.filter((column) => roles.filled.includes(column));
  const amounts = amountsOf(sheet, roles, row, label);
  const quantities = amounts.length === 0 || isBare(label) ? quantitiesOf(sheet, roles, row, label) : [];
  return {
    row,
    label,
    blanks,
    hasGaps: gaps.length > 0 && (label ? 2 : 1) * blanks.length >= others.length,
    isAllFigures:
      gaps.length > 0 && others.every((column) => blanks.includes(column) || roles.figures.includes(column)),
    isOnlyName: others.length === 0,
    isAmongValues: label !== undefined && roles.values.includes(label.column),
    figures: [...amounts, ...quantities],
    quantities,
    form: [wordingOf(label), ...(label ? gaps : blanks)].join(),
  };
}

function amountsOf(sheet: Sheet, roles: Roles, row: number, label: Label | undefined): number[] {
  const figures = roles.figures.filter((column) => column !== label?.column && sheet.figure(row, column) !== 0);
  const amounts = figures.filter((column) => !isSerial(sheet, row, column, column < (label?.column ?? 1)));
  return amounts.length > 0 ? amounts : figures;
}

/** Whether a column numbers the rows. That 3 is the sum of 1 and 2 then shows nothing. */
function isSerial(sheet: Sheet, row: number, column: number, isLeading: boolean): boolean {
  const isLessBy = (other: number, step: number): boolean =>
    other >= 0 && other < sheet.length && sheet.figure(row, column) - sheet.figure(other, column) === step;
  return [-1, 1].some(
    (side) => isLessBy(row + side, 1) && isLessBy(row + 2 * side, 2) && (isLeading || isLessBy(row - side, -1)),
  );
}

/** In a table that has numbers, a clock before the label is when something happened. */
function quantitiesOf(sheet: Sheet, roles: Roles, row: number, label: Label | undefined): number[] {
  const mayBeSum = (column: number): boolean =>
    roles.figures.length === 0 ? !!label || sheet.isVoid(row, 0) : !!label && column > label.column;
  return roles.quantities.filter((column) => mayBeSum(column) && sheet.figure(row, column) !== 0);
}

/** Equal for labels that differ only in the name of a group. */
export function wordingOf(label: Label | undefined): string {
  return label ? `${label.column} ${label.kind === 'group' || label.kind === 'phrase' ? label.kind : label.text}` : '';
}

export function totalOf({ row, label, blanks }: Suspect, because: string, roles: Roles): Total {
  // A closing balance has a date like any row, and only its words set it apart.
  const worded = roles.naming.filter((column) => !roles.values.includes(column));
  const naming = worded.length > 0 ? worded : roles.naming;
  return { row, because, columns: label ? [label.column] : blanks.length > 0 ? blanks : naming };
}

/** A row with no label may say what it is, as `payment` does among charges, and that is as good as a label to a query. */
export function ownNamesOf(sheet: Sheet, { row, label, blanks }: Suspect): number[] {
  const neighbours = [row - 1, row + 1].filter((other) => other >= 0 && other < sheet.length);
  const isOwn = (column: number): boolean =>
    !blanks.includes(column) &&
    neighbours.every((other) => sheet.columns[column].at(other) !== sheet.columns[column].at(row));
  return label || blanks.length === 0
    ? []
    : sheet.roles.naming.filter((column) => !sheet.roles.values.includes(column) && isOwn(column));
}

/** Whether a row has a blank or a dash where the rows near it have a name, and otherwise only what they all have. */
export function lacksName({ roles, columns, length }: Sheet, row: number): boolean {
  const near = [...range(Math.max(row - NEIGHBOURS, 0), Math.min(row + NEIGHBOURS + 1, length))];
  const isNameless = (column: number, at: number): boolean => kindOfCell(columns[column].at(at).trim()) === 'void';
  const isLacking = (column: number): boolean => near.every((other) => isNameless(column, other) === (other === row));
  const isShared = (column: number): boolean =>
    near.every((other) => columns[column].at(other) === columns[column].at(row));
  const naming = roles.naming.filter((column) => !roles.figures.includes(column));
  return naming.some(isLacking) && naming.every((column) => isNameless(column, row) || isShared(column));
}
