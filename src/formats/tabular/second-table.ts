// Finds the header of another table among an input's first rows.
import { isYear } from './cells.js';
import { headingOf, textAboveValues } from './header-signs.js';
import { isHeadingWord } from './heading-words.js';
import { filledCells, hasValues, isRepeat, isSetOff, valueColumns, type CellRow } from './rows.js';

export function findSecondTable(header: CellRow, rows: CellRow[]): CellRow | undefined {
  return rowOfNames(header, rows) ?? rowOfYears(header, rows);
}

/** Under a header of years, a row that has years where no other row has any. One year alone must follow a break. */
function rowOfYears(header: CellRow, rows: CellRow[]): CellRow | undefined {
  const columns = [...header.cells.keys()].filter((column) => column > 0 && isYear(header.cells[column]));
  if (columns.length === 0) return undefined;
  const isNear = (cell: string | undefined, column: number, reach: number): boolean =>
    Math.abs(Number(cell) - Number(header.cells[column])) <= reach;
  const hasYears = ({ cells }: CellRow): boolean =>
    columns.every((column) => isYear(cells[column] ?? '') && isNear(cells[column], column, 20));
  const mayBeYears = ({ cells }: CellRow): boolean => columns.some((column) => isNear(cells[column], column, 200));
  const followsBreak = (index: number): boolean =>
    isSetOff(rows[index], rows.slice(index + 1)) ||
    (filledCells(rows[index - 1]).length === 1 && isSetOff(rows[index - 1], rows.slice(index)));
  const repeatsYears = ({ cells }: CellRow): boolean =>
    columns.length > 1 && columns.every((column) => cells[column] === header.cells[column]);
  const areOthersUnlike = rows.every((row) => hasYears(row) || !mayBeYears(row));
  return rows.find(
    (row, index) =>
      index > 0 &&
      hasYears(row) &&
      !isRepeat(row, header) &&
      (followsBreak(index) ? areOthersUnlike || repeatsYears(row) : areOthersUnlike && repeatsYears(row)),
  );
}

/** A row after a blank one that has a name above each column of numbers or dates. */
function rowOfNames(header: CellRow, rows: CellRow[]): CellRow | undefined {
  return rows.find((row, index) => {
    const below = row.blanksAbove > 0 ? rows.slice(index + 1) : [];
    if (!isSetOff(row, below) || hasValues(row) || isRepeat(row, header) || filledCells(row).length < 2) return false;
    const heading = headingOf(row, below);
    const names = textAboveValues(heading).map((column) => row.cells[column]);
    const isNames =
      new Set(names).size > 1 ||
      isAboveOnlyValues(row, below, rows.slice(0, index)) ||
      row.cells.some(isHeadingWord) ||
      row.cells[0] === header.cells[0];
    return isNames && names.length > 0 && names.length === valueColumns(row, heading.below).length;
  });
}

/** Whether a row is the only one with a word among numbers, and the only one that a blank row sets off. */
function isAboveOnlyValues(row: CellRow, below: CellRow[], above: CellRow[]): boolean {
  const others = [...above, ...below];
  const isAlone = others.every((other) => hasValues(other) && other.blanksAbove === 0);
  return isAlone && above.length > 0 && below.length > 1 && filledCells(row).length === row.cells.length;
}
