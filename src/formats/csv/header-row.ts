// Which of an input's first rows is its header.
import { splitDate } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import { splitNumber } from '../../scalars/number-text.js';
import type { SampleRow } from './sample.js';

const MAX_TITLE_ROWS = 40;
const markers = new Markers();

interface Table {
  /** The usual number of fields. */
  width: number;
  /** How many columns have anything in them: a spreadsheet saves blank ones at the right too. */
  used: number;
}

/** The first row, unless a later one is plainly the header and those above it are titles. */
export function headerIndex(rows: SampleRow[], head: Buffer): number {
  const table = tableOf(rows);
  const [first, second] = rows;
  if (!second) return 0;
  const isSetOff = second.followsBlank || rows[2]?.followsBlank;
  const mayBeHeader = isNames(first, table);
  if (mayBeHeader && first.filled === table.width && !isSetOff) return 0;
  const found = rows.slice(0, MAX_TITLE_ROWS).findIndex((row, index) => {
    if (row.cells.join() === first.cells.join()) return false;
    // Titles may outnumber the rows, so a header is measured against what follows it.
    const below = rows.slice(index + 1);
    const own = mayBeHeader || below.length === 0 ? table : tableOf(below);
    return isNames(row, own) ? followsTitles(rows, index, own, head) : opensTable(rows, index, own);
  });
  return Math.max(found, 0);
}

function tableOf(rows: SampleRow[]): Table {
  return { width: usualWidth(rows), used: usedWidth(rows) };
}

/** The number of fields up to the last that is not blank. */
export function filledWidth(cells: string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

export function usedWidth(rows: SampleRow[]): number {
  return Math.max(0, ...rows.map(({ cells }) => filledWidth(cells)));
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

function isName(cell: string): boolean {
  return cell === '' || isYear(cell) || !(isValue(cell) || markers.has(cell));
}

function isNames({ cells, filled }: SampleRow, { width, used }: Table): boolean {
  const fewest = Math.max(2, Math.min(cells.length, used) - 1);
  return width > 1 && Math.abs(cells.length - width) <= 1 && filled >= fewest && cells.every(isName);
}

/** Whether a blank line sets a row off from those above. In a double-spaced file it does not. */
function startsBlock(rows: SampleRow[], index: number): boolean {
  const below = rows.slice(index + 1);
  return rows[index].followsBlank && (below.length === 0 || below.some((row) => !row.followsBlank));
}

/**
 * Below lines of plain text and a blank one, a header need not look like names: it may hold dates, `NA` or blanks.
 * Over a single column, only the values below can show it.
 */
function opensTable(rows: SampleRow[], index: number, { width }: Table): boolean {
  const { cells, filled } = rows[index];
  const isText = (row: SampleRow): boolean => row.filled === 1 && row.cells.every(isName);
  if (!startsBlock(rows, index) || !rows.slice(0, index).every(isText) || !isName(cells[0])) return false;
  if (width > 1) return filled > 1 && cells.length === width;
  const below = rows.slice(index + 1);
  return cells.length === 1 && 2 * below.filter((row) => isValue(row.cells[0])).length > below.length;
}

function followsTitles(rows: SampleRow[], index: number, table: Table, head: Buffer): boolean {
  const row = rows[index];
  const above = rows.slice(0, index);
  const below = rows.slice(index + 1, index + 11);
  const valueColumns = [...row.cells.keys()].filter((column) => {
    const values = below.filter(({ cells }) => isValue(cells[column]));
    return row.cells[column] !== '' && !isValue(row.cells[column]) && 2 * values.length > below.length;
  });
  const isData = ({ cells }: SampleRow): boolean =>
    cells.length >= table.width && valueColumns.some((column) => isValue(cells[column]));
  const hasHeaderAbove = isNames(above[0], table) && above.some(isData);
  if (hasHeaderAbove) return false;

  const isWider = above.every(({ filled }) => filled < row.filled);
  const signs = [isWider, startsBlock(rows, index), valueColumns.length > 0];
  if (signs.filter(Boolean).length >= 2) return true;

  // What is left is a table of text right below its title, which must not be one column of "Smith, John".
  const isPhrase = above[0].cells[0].includes(' ');
  const hasLoneCells = above.every(({ cells, filled }) => filled === 1 && cells[0] !== '');
  const isProse = head.toString('latin1', row.start, row.end).includes(', ');
  return hasLoneCells && above.length <= below.length + 1 && (isPhrase || row.filled >= 3) && !isProse;
}
