// The rows that could be totals, and what their looks say. What their figures say is in sums.ts.
import type { Label } from './labels.js';
import type { Roles, Sheet } from './sheet.js';

export interface Suspect {
  row: number;
  label?: Label;
  /** Whether it leaves most of the columns blank that name an ordinary row. */
  hasGaps: boolean;
  /** Whether its label stands in a column of numbers or dates. */
  isAmongValues: boolean;
  /** The columns in which it has a number other than zero. */
  figures: number[];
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

/** The rows with a label or with no name, and the `others` that are given, in order. */
export function suspectsIn(sheet: Sheet, roles: Roles, others: readonly number[] = []): Suspect[] {
  const rows = new Set([...sheet.labels.keys(), ...sheet.rowsBlankIn(roles.naming), ...others]);
  return [...rows].sort((a, b) => a - b).map((row) => suspectAt(sheet, roles, row));
}

function suspectAt(sheet: Sheet, roles: Roles, row: number): Suspect {
  const label = sheet.labels.get(row);
  const usual = roles.filled.filter((column) => column !== label?.column);
  const gaps = usual.filter((column) => sheet.isBlank(row, column));
  const others = roles.naming.filter((column) => column !== label?.column);
  const blanks = others.filter((column) => sheet.isBlank(row, column));
  const isPhrase = label?.kind === 'group' || label?.kind === 'phrase';
  return {
    row,
    label,
    hasGaps: gaps.length > 0 && (label ? 2 : 1) * blanks.length >= others.length,
    isAmongValues: label !== undefined && roles.values.includes(label.column),
    figures: roles.figures.filter((column) => column !== label?.column && sheet.figure(row, column) !== 0),
    form: [label?.column, isPhrase ? label.kind : label?.text, ...gaps].join(),
  };
}

export function totalOf({ row, label }: Suspect, because: string, roles: Roles): Total {
  return { row, because, columns: label ? [label.column] : roles.naming };
}
