// Which of an input's first rows is its header.
import { splitDate } from '../values/date-text.js';
import { Markers } from '../values/markers.js';
import { splitNumber } from '../values/number-text.js';
import type { SampleRow } from './csv-sample.js';

const MAX_TITLE_ROWS = 40;
const markers = new Markers();

/** The first row, unless a later one is plainly the header and those above it are titles. */
export function headerIndex(rows: SampleRow[], head: Buffer): number {
  const width = usualWidth(rows);
  const [first, second] = rows;
  if (!second || (isNames(first, width) && first.filled === width && !second.followsBlank && !rows[2]?.followsBlank))
    return 0;
  const found = rows.slice(0, MAX_TITLE_ROWS).findIndex((row, index) => {
    const isRepeat = row.cells.join() === first.cells.join();
    return !isRepeat && isNames(row, width) && followsTitles(rows, index, width, head);
  });
  return Math.max(found, 0);
}

/** The most frequent number of fields; of two as frequent, the later. */
export function usualWidth(rows: SampleRow[]): number {
  const counts = new Map<number, number>();
  let usual = 0;
  for (const { cells } of rows) {
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
    if (counts.get(cells.length)! >= (counts.get(usual) ?? 0)) usual = cells.length;
  }
  return usual;
}

/** Whether a cell is a number or a date. */
export function isValue(cell: string | undefined): boolean {
  return (
    cell !== undefined && /\d/.test(cell) && (splitNumber(cell)?.hasUnit === false || splitDate(cell) !== undefined)
  );
}

export function isYear(cell: string): boolean {
  return /^(18|19|20)\d\d$/.test(cell);
}

function isNames({ cells, filled }: SampleRow, width: number): boolean {
  const isName = (cell: string): boolean => cell === '' || isYear(cell) || !(isValue(cell) || markers.has(cell));
  return Math.abs(cells.length - width) <= 1 && filled >= Math.max(2, cells.length - 1) && cells.every(isName);
}

function followsTitles(rows: SampleRow[], index: number, width: number, head: Buffer): boolean {
  const row = rows[index];
  const above = rows.slice(0, index);
  const below = rows.slice(index + 1, index + 11);
  const valueColumns = [...row.cells.keys()].filter((column) => {
    const values = below.filter(({ cells }) => isValue(cells[column]));
    return row.cells[column] !== '' && !isValue(row.cells[column]) && 2 * values.length > below.length;
  });
  const isData = ({ cells }: SampleRow): boolean =>
    cells.length >= width && valueColumns.some((column) => isValue(cells[column]));
  const hasHeaderAbove = isNames(above[0], width) && above.some(isData);
  if (hasHeaderAbove) return false;

  const isWider = above.every(({ filled }) => filled < row.filled);
  const signs = [isWider, row.followsBlank, valueColumns.length > 0];
  if (signs.filter(Boolean).length >= 2) return true;

  // What is left is a table of text right below its title, which must not be one column of "Smith, John".
  const isPhrase = above[0].cells[0].includes(' ');
  const hasLoneCells = above.every(({ cells, filled }) => filled === 1 && cells[0] !== '');
  return hasLoneCells && (isPhrase || row.filled >= 3) && !head.toString('latin1', row.start, row.end).includes(', ');
}
