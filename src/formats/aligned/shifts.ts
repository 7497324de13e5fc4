// Where words are fields, a blank within a cell moves the later cells of its row, and the last column takes the surplus.
import { dataError, type Fault } from '../../base/errors.js';
import { kindOfCell } from '../tabular/cells.js';
import type { CellRow } from '../tabular/rows.js';
import { cellsOf, wordsOf, type Columns } from './columns.js';
import { gridOf } from './grid.js';

const GRID_ROWS = 200;

export const SHIFTED: Fault = {
  reason: 'this row has more words than the header, so a cell seems to hold a blank',
  hint: '--pattern says where each field ends',
  maybeSound: true,
};

export const GAP: Fault = {
  reason: 'a cell of this row seems to be empty, which no row of the head shows, so its words would be misread',
  hint: '--pattern says where each field ends',
  isFatal: true,
};

/** Refuses a table whose last column has numbers, and in some row a word and then a number: `New York 8` among `Oslo 1`. */
export function refuseShifts(file: string, rows: readonly CellRow[], width: number): void {
  const lastOf = ({ cells }: CellRow): string => cells.at(width - 1) ?? '';
  const isNumber = (text?: string): boolean => kindOfCell(text) === 'number';
  const isShifted = (row: CellRow): boolean => wordsOf(lastOf(row)).length > 1 && isNumber(wordsOf(lastOf(row)).at(-1));
  const others = rows.filter((row) => !isNumber(lastOf(row)));
  const shifted = others.find(isShifted);
  if (width < 2 || !shifted || others.length === rows.length || !others.every(isShifted)) return;
  throw dataError(SHIFTED, { file, line: shifted.line, row: shifted.text });
}

/** Where the last name of a padded header starts, if most rows keep to that. A word before it belongs to another column. */
export function lastStartOf(header: string, rows: readonly CellRow[], { names }: Columns): number | undefined {
  const name = names.at(-1) ?? '';
  if (!/\S {2,}\S/.test(header) || !header.endsWith(name) || header.includes('\t')) return undefined;
  const [start, end] = [header.length - name.length, header.length];
  const keepsTo = ({ text = '' }: CellRow): boolean =>
    /^ \S/.test(text.slice(start - 1)) || /^\S(?: |$)/.test(text.slice(end - 1));
  return 2 * rows.filter(keepsTo).length > rows.length ? start : undefined;
}

/** The cuts of a table in which no last cell has drifted from `start`. They show an empty cell that its words would hide. */
export function rigidCutsOf(
  [header, ...rows]: readonly string[],
  start: number,
  columns: Columns,
): number[] | undefined {
  if (!rows.every((row) => row.length - cellsOf(row, columns).at(-1)!.length === start)) return undefined;
  const cuts = gridOf(header, rows.slice(0, GRID_ROWS))?.cuts;
  return cuts?.length === columns.names.length - 1 ? cuts : undefined;
}
