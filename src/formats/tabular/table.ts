// Finds the table in an input's first rows. Whether that reading is safe is for vouch.ts to say.
import type { InputOptions } from '../options.js';
import type { Mentions } from './mentions.js';
import { isRule, type CellRow } from './rows.js';
import { findSubheader } from './subheaders.js';
import { findTitles } from './titles.js';

export type TableOptions = Pick<InputOptions, 'header' | 'headerRows' | 'skip' | 'footer' | 'columns'>;

export interface Table<Row extends CellRow = CellRow> {
  /** How many rows above it are passed over, and why. */
  titles?: { count: number; because: string };
  header?: Row;
  /** The header's last row, after which the data starts. */
  headerEnd?: Row;
  /** The titles, and the header's rows after its first. */
  extras: Row[];
  body: Row[];
}

/** `rows` are the input's first, after `--skip` and without comments. */
export function findTable<Row extends CellRow>(rows: Row[], options: TableOptions, mentions: Mentions): Table<Row> {
  if (options.header === false || rows.length === 0) return { extras: [], body: rows };
  const found = options.skip === undefined ? findTitles(rows, mentions) : undefined;
  const titles = found && !isWithinHeader(rows, found.count, options) ? found : undefined;
  const [header, ...below] = rows.slice(titles?.count);
  let taken = 0;
  while (taken < below.length && rowsUpTo(below[taken], below) <= (options.headerRows ?? 1)) taken++;
  if (taken < below.length && isRule(below[taken], header)) taken++;
  const extras = [...rows.slice(0, titles?.count ?? 0), ...below.slice(0, taken)];
  return { titles, header, headerEnd: taken > 0 ? below[taken - 1] : header, extras, body: below.slice(taken) };
}

/** How many rows there are from the header to this one of those `below` it. Blank rows count. */
export function rowsUpTo(last: CellRow, below: CellRow[]): number {
  return below.slice(0, below.indexOf(last) + 1).reduce((count, row) => count + 1 + row.blanksAbove, 1);
}

/** With `--header-rows 2`, a sparse row of group names above the columns' own is the header's first row. */
function isWithinHeader(rows: CellRow[], titles: number, { headerRows = 1 }: TableOptions): boolean {
  const [header, ...below] = rows.slice(titles);
  return titles < headerRows && header.blanksAbove === 0 && below.length > 0 && !findSubheader(header, below);
}
