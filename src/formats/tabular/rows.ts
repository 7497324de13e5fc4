// Rows of cells, whatever format they come from, and what can be measured of them.
import type { Fault } from '../../base/errors.js';
import { isValue, isYear, kindOfCell, type CellKind } from './cells.js';

/** A row that has something in it. */
export interface CellRow {
  /** Without padding; a blank cell is empty. */
  cells: string[];
  /** The line, or the row of a sheet, on which it starts. */
  line: number;
  /** How many blank rows stand right above it. */
  blanksAbove: number;
  /** The row as written, if it was text. */
  text?: string;
}

const knownKinds = new WeakMap<CellRow, CellKind[]>();

/** The kinds of a row's cells, which many rules ask for. */
export function kindsOf(row: CellRow): CellKind[] {
  const kinds = knownKinds.get(row) ?? row.cells.map(kindOfCell);
  knownKinds.set(row, kinds);
  return kinds;
}

export function filledCells({ cells }: Pick<CellRow, 'cells'>): string[] {
  return cells.filter((cell) => cell !== '');
}

/** The number of fields up to the last that is not blank. */
export function filledWidth({ cells }: Pick<CellRow, 'cells'>): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** How many columns have anything in them: a spreadsheet saves blank ones at the right too. */
export function usedWidth(rows: readonly CellRow[]): number {
  return Math.max(0, ...rows.map(filledWidth));
}

/** The most frequent number of fields; of two as frequent, the later. */
export function usualWidth(rows: readonly CellRow[]): number {
  const counts = new Map<number, number>();
  let usual = 0;
  for (const { cells } of rows) {
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
    if (counts.get(cells.length)! >= (counts.get(usual) ?? 0)) usual = cells.length;
  }
  return usual;
}

/** The cells of a column that are not blank. */
export function columnOf(rows: readonly CellRow[], column: number): string[] {
  return rows.map(({ cells }) => cells.at(column) ?? '').filter((cell) => cell !== '');
}

/** The kind of most of a column's cells that have one. */
export function kindOfColumn(rows: readonly CellRow[], column: number): CellKind {
  const counts = { number: 0, date: 0, text: 0, void: 0 };
  for (const row of rows) counts[kindsOf(row).at(column) ?? 'void']++;
  if (counts.number + counts.date <= counts.text) return counts.text > 0 ? 'text' : 'void';
  return counts.number >= counts.date ? 'number' : 'date';
}

/** The columns of a row under which the other rows have numbers or dates. */
export function valueColumns(row: CellRow, below: readonly CellRow[]): number[] {
  return [...row.cells.keys()].filter((column) => isValue(kindOfColumn(below, column)));
}

/** Whether a row has a number or a date. A year may as well be a name. */
export function hasValues(row: CellRow): boolean {
  return kindsOf(row).some((kind, column) => isValue(kind) && !isYear(row.cells[column]));
}

/** Whether a blank row sets this one off from those above. In a double-spaced table it does not. */
export function isSetOff(row: CellRow, below: readonly CellRow[]): boolean {
  return row.blanksAbove > 0 && (below.length === 0 || below.some(({ blanksAbove }) => blanksAbove === 0));
}

/** Whether a row repeats another, as `cat` repeats a header. */
export function isRepeat(row: CellRow, of: CellRow): boolean {
  const textOf = (each: CellRow): string => filledCells(each).join('\0').toLowerCase();
  return row.cells[0].toLowerCase() === of.cells[0].toLowerCase() && textOf(row) === textOf(of);
}

/** Markdown needs only one dash in each cell. */
export const FRAMED_RULE = /^ *\|(?: *:?-+:? *\|)+ *$/;

/**
 * Whether a row is a line of dashes under or over the header. A short dash is a missing value, unless each underlines the
 * name above it.
 */
export function isRule(row: CellRow, header: CellRow): boolean {
  const isUnderFrame = row.line === header.line + 1 && /^ *\|/.test(header.text ?? '');
  if (isUnderFrame && FRAMED_RULE.test(row.text ?? '')) return true;
  const filled = filledCells(row);
  if (!filled.every((cell) => /^[-=─━═_:+| ┼╪├┤]+$/.test(cell))) return false;
  const areAsLong = (least: number): boolean =>
    row.cells.every(({ length }, column) => length === Math.max(header.cells[column]?.length, least));
  const isUnderlining = areAsLong(0) || (areAsLong(2) && /^[- |]+$/.test(row.text ?? ''));
  const isAcross = filled.length >= filledCells(header).length || row.cells.length === 1;
  return isAcross && filled.some((cell) => cell.length >= (isUnderlining ? 2 : 3) || cell === '─');
}

/** Whether a row has the header's names in another order, as where two unlike exports have been joined. */
export function isReordered(cells: readonly string[], names: readonly string[]): boolean {
  if (cells.length !== names.length || !names.includes(cells[0]) || cells.every((cell, at) => cell === names[at]))
    return false;
  return cells.toSorted().join('\n') === names.toSorted().join('\n');
}

export const OTHER_HEADER: Fault = {
  reason: "this row has the header's names in another order, or with some changed, added or left out",
  hint: 'the rows below it would be read under the wrong names: name the files that were joined',
  isFatal: true,
};
