// Finds the table in an input's first rows, and refuses where a row could be lost or a header counted as one.
import { dataError, type KaggError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import type { InputOptions } from '../options.js';
import { decide } from '../rule.js';
import { wordCount } from './cells.js';
import { judgeFirstRow, type FirstRow } from './header.js';
import { headingOf, textAboveValues } from './header-signs.js';
import { isHeadingWord } from './heading-words.js';
import type { Mentions } from './mentions.js';
import { SIGNS_IN_TEXT } from './name-signs.js';
import { filledCells, hasValues, isRepeat, isSetOff, valueColumns, type CellRow } from './rows.js';
import { findSubheader, isRule } from './subheaders.js';
import { findTitles } from './titles.js';

export type TableOptions = Pick<InputOptions, 'header' | 'headerRows' | 'skip'>;

export interface Table<Row extends CellRow = CellRow> {
  /** How many rows above it are passed over, and why. */
  titles?: { count: number; because: string };
  header?: Row;
  /** The header's last row, after which the data starts. */
  headerEnd?: Row;
  body: Row[];
}

/** What a query does with a table, as far as its header goes. */
export interface HeaderUse extends Pick<FirstRow, 'stake' | 'mentions' | 'earlierNames'> {
  /** The columns in which a word makes a bad row that `--skip-bad` leaves out. */
  skipsWordsIn?: readonly number[];
}

/** `rows` are the input's first, after `--skip` and without comments. Nothing is refused yet. */
export function findTable<Row extends CellRow>(rows: Row[], options: TableOptions, mentions: Mentions): Table<Row> {
  if (options.header === false || rows.length === 0) return { body: rows };
  const found = options.skip === undefined ? findTitles(rows, mentions) : undefined;
  const titles = found && !isWithinHeader(rows, found.count, options) ? found : undefined;
  const [header, ...below] = rows.slice(titles?.count);
  let taken = below.filter((row) => rowsUpTo(row, below) <= (options.headerRows ?? 1)).length;
  if (taken < below.length && isRule(below[taken], header)) taken++;
  return { titles, header, headerEnd: taken > 0 ? below[taken - 1] : header, body: below.slice(taken) };
}

/** Refuses a table whose first rows read two ways. Otherwise says how they are read, and why. */
export function vouchForTable(
  file: string,
  table: Table,
  options: TableOptions,
  use: HeaderUse,
  isShort = false,
): string[] {
  const { titles, header, body } = table;
  const refusal = (row: CellRow, reason: string, ...hints: string[]): KaggError =>
    dataError({ reason, hint: hints.join('; ') }, { file, line: row.line, row: row.text ?? row.cells.join(',') });
  const skipTo = (row: CellRow): string => `--skip ${row.line - 1}`;

  if (!header) {
    if (options.skip === undefined && startsWithTitle(body)) {
      const hints = [`${skipTo(body[1])} passes over it`, `${skipTo(body[0])} reads it as a row`];
      throw refusal(body[0], 'the first row looks like a title', ...hints);
    }
    return ['no header'];
  }

  const rows = isShort ? body.map((row) => ({ ...row, cells: row.cells.slice(1) })) : body;
  const isDeclared = options.headerRows !== undefined || options.skip === 0;
  const under = isDeclared ? undefined : findSubheader(header, rows);
  if (under && !isSkipped(under.row, rows, use)) {
    const isNamed = header.cells.some(use.mentions);
    throw refusal(
      under.row,
      `this row under the header looks like no data: ${under.because}`,
      `--header-rows ${rowsUpTo(under.row, rows) + (table.headerEnd === header ? 0 : 1)} passes over it`,
      ...(isNamed ? [] : [`${skipTo(under.row)} takes it for the header`]),
      '--header-rows 1 reads it as a row',
    );
  }

  const second = isDeclared ? undefined : secondTable(header, rows);
  if (second) {
    const hints = [`${skipTo(second)} reads that one`, '--footer N drops the last N lines'];
    throw refusal(second, 'another table seems to start here', ...hints, '--header-rows 1 reads on');
  }

  const { verdict, because } = judgeFirstRow({ ...headingOf(header, rows), ...use, isDeclared, isShort });
  if (verdict === 'doubt') {
    const [next, ...rest] = rows;
    const isUnderNote = rest.length > 0 && decide(SIGNS_IN_TEXT, headingOf(next, rest)) !== undefined;
    if (isUnderNote && /^#|\S \S/.test(header.cells[0]))
      throw refusal(header, 'the first row looks like a note', `${skipTo(next)} passes over it`);
    const asRow = `${titles ? `${skipTo(header)} ` : ''}--no-header reads it as a row`;
    throw refusal(header, `the first row may be data: ${because}`, asRow, '--header-rows 1 takes it for the header');
  }
  const passed = titles ? [`${counted(titles.count, 'title row')} (${titles.because})`] : [];
  return [...passed, `a header on line ${header.line} (${because})`];
}

/** How many rows there are from the header to this one of those `below` it. Blank rows count. */
function rowsUpTo(last: CellRow, below: CellRow[]): number {
  return below.slice(0, below.indexOf(last) + 1).reduce((count, row) => count + 1 + row.blanksAbove, 1);
}

/** With `--header-rows 2`, a sparse row of group names above the columns' own is the header's first row. */
function isWithinHeader(rows: CellRow[], titles: number, { headerRows = 1 }: TableOptions): boolean {
  const [header, next] = rows.slice(titles);
  return (
    titles < headerRows &&
    header.blanksAbove === 0 &&
    next !== undefined &&
    !findSubheader(header, rows.slice(titles + 1))
  );
}

function startsWithTitle([first, ...below]: CellRow[]): boolean {
  if (below.length === 0 || filledCells(first).length > 1 || hasValues(first)) return false;
  const isApart = isSetOff(below[0], below.slice(1)) || wordCount(first.cells[0]) > 2;
  return isApart && below.every((row) => filledCells(row).length > 1);
}

function isSkipped(row: CellRow, rows: CellRow[], { skipsWordsIn }: HeaderUse): boolean {
  const words = textAboveValues(headingOf(row, rows.slice(1)));
  return row === rows[0] && words.some((column) => skipsWordsIn?.includes(column));
}

/** A row after a blank one that has a name above each column of numbers or dates. */
function secondTable(header: CellRow, rows: CellRow[]): CellRow | undefined {
  return rows.find((row, index) => {
    const below = rows.slice(index + 1);
    if (!isSetOff(row, below) || hasValues(row) || isRepeat(row, header) || filledCells(row).length < 2) return false;
    const heading = headingOf(row, below);
    const names = textAboveValues(heading).map((column) => row.cells[column]);
    const isNames = new Set(names).size > 1 || row.cells.some(isHeadingWord) || row.cells[0] === header.cells[0];
    return isNames && names.length > 0 && names.length === valueColumns(row, heading.below).length;
  });
}
