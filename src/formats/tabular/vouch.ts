// The one place that refuses a table whose first rows read two ways: where a row could be lost, or a header counted as one.
import { dataError, usageError, type KaggError } from '../../base/errors.js';
import { counted, quoted, shellWord } from '../../base/wording.js';
import { decide } from '../rule.js';
import { wordCount } from './cells.js';
import { judgeFirstRow, type FirstRow } from './header.js';
import { headingOf, textAboveValues } from './header-signs.js';
import { SIGNS_IN_TEXT } from './name-signs.js';
import { filledCells, hasValues, isReordered, isSetOff, OTHER_HEADER, type CellRow } from './rows.js';
import { findSecondTable } from './second-table.js';
import { findSubheader } from './subheaders.js';
import { rowsUpTo, type Table, type TableOptions } from './table.js';

/** What a query does with a table, as far as its header goes. */
export interface HeaderUse extends Pick<FirstRow, 'stake' | 'mentions' | 'earlierNames'> {
  /** The columns in which a word makes a bad row that `--skip-bad` leaves out. */
  skipsWordsIn?: readonly number[];
}

const MOST_NOTES = 10;

/** For `--no-header`. It comes before the query is bound, since a title would pass for a table of one column. */
export function refuseTitles(file: string, rows: CellRow[], options: TableOptions): void {
  if (options.headerRows !== undefined) throw usageError('--no-header and --header-rows contradict each other');
  if (options.skip === undefined && rows.length > 0 && /^#(?:[# ]|$)/.test(rows[0].text ?? ''))
    throw refusal(file, rows[0], 'the first row looks like a comment', [
      commentHint(rows),
      '--skip 0 reads it as a row',
    ]);
  const first = options.skip === undefined ? afterTitles(rows) : undefined;
  if (!first) return;
  if (arePartedByColons(rows))
    throw refusal(file, rows[0], 'colons seem to part the fields', ['--delimiter : reads them so']);
  const hints = [`${skipTo(first)} passes over it`, `${skipTo(rows[0])} reads it as a row`];
  throw refusal(file, rows[0], 'the first row looks like a title', hints);
}

/** As in `/etc/passwd`, where a few rows have commas too. A time has fewer colons. */
function arePartedByColons(rows: CellRow[]): boolean {
  const counts = new Set(rows.map(({ text = '' }) => text.split(':').length));
  return counts.size === 1 && [...counts][0] > 3;
}

/** Says how the first rows are read, and why. `isShort` says that the header has no name for a first column of row names. */
export function vouchForTable(
  file: string,
  table: Table,
  options: TableOptions,
  use: HeaderUse,
  isShort = false,
): string[] {
  const { titles, header, body } = table;
  if (!header) return ['no header'];
  if (/^#fields(?:: |\t)/i.test(header.text ?? '') && header.cells.length > 1) throw namesInDirective(file, header);
  if (options.columns && areMoved(options.columns, header.cells))
    throw refusal(file, header, "--columns has the header's own names in other places, and would swap their cells", [
      `a query picks columns by name without it; --skip ${header.line} --no-header renames them so`,
    ]);
  const rows = isShort ? body.map((row) => ({ ...row, cells: row.cells.slice(1) })) : body;
  const isDeclared = options.headerRows !== undefined || options.skip === 0;

  const under = isDeclared ? undefined : findSubheader(header, rows);
  const groups = under ? header.cells.filter((name, column) => name !== '' && spans(header, under.row, column)) : [];
  const group = groups.find(use.mentions);
  if (under && group) {
    throw refusal(file, under.row, `${quoted(group)} stands above several columns, which this row names`, [
      `${skipTo(under.row)} takes it for the header, and --columns gives other names`,
    ]);
  }
  if (under && !isSkipped(under.row, rows, use)) {
    const headerRows = rowsUpTo(under.row, rows) + (table.headerEnd === header ? 0 : 1);
    const caveat = groups.length > 0 ? `, and ${quoted(groups[0])} then names only the first of its columns` : '';
    const mayBeHeader = groups.length > 0 || !header.cells.some(use.mentions);
    throw refusal(file, under.row, `this row under the header looks like no data: ${under.because}`, [
      `--header-rows ${headerRows} passes over it${caveat}`,
      ...(mayBeHeader ? [`${skipTo(under.row)} takes it for the header`] : []),
      '--header-rows 1 reads it as a row',
    ]);
  }

  const reordered = isDeclared ? undefined : rows.find(({ cells }) => isReordered(cells, header.cells));
  if (reordered && !hasValues(header) && rows.some(hasValues))
    throw refusal(file, reordered, OTHER_HEADER.reason, [OTHER_HEADER.hint!]);

  const second = options.footer === 0 ? undefined : findSecondTable(header, rows);
  if (second) {
    const hints = [`${skipTo(second)} reads that one`, '--footer N drops the last N lines', '--footer 0 reads on'];
    throw refusal(file, second, 'another table seems to start here', hints);
  }

  const { verdict, because } = judgeFirstRow({ ...headingOf(header, rows), ...use, isDeclared, isShort });
  if (verdict === 'doubt' && isComment(header, rows))
    throw refusal(file, header, 'the first row may be a comment', [
      commentHint([header, ...rows]),
      '--header-rows 1 takes it for the header',
    ]);
  if (verdict === 'doubt' && isNote(header, rows))
    throw refusal(file, header, 'the first row looks like a note', [`${skipTo(rows[0])} passes over it`]);
  const isCaption = header.cells[0].endsWith(':') && !isDeclared && !header.cells.some(use.mentions);
  const later = verdict === 'doubt' || isCaption ? headerBelow(rows) : undefined;
  if (later) {
    const hints = [`${skipTo(later)} takes that for the header`, `${skipTo(header)} --no-header reads both as rows`];
    throw refusal(file, header, `the first row may be a note, since line ${later.line} looks like a header`, hints);
  }
  if (verdict === 'doubt') {
    const asRow = `${titles ? `${skipTo(header)} ` : ''}--no-header reads it as a row`;
    throw refusal(file, header, `the first row may be data: ${because}`, [
      asRow,
      '--header-rows 1 takes it for the header',
      ...(titles ? ['--skip 0 takes the first line for it'] : []),
    ]);
  }
  const passed = titles ? [`${counted(titles.count, 'title row')} (${titles.because})`] : [];
  return [...passed, `a header on line ${header.line} (${because})`];
}

function areMoved(given: readonly string[], own: readonly string[]): boolean {
  const known = new Set(own);
  return given.every((name) => known.has(name)) && given.some((name, column) => name !== own[column]);
}

/** The logs of IIS, CloudFront and Zeek name their columns after a word that is none, among other lines that start with `#`. */
function namesInDirective(file: string, header: CellRow): KaggError {
  const [word, ...names] = header.cells;
  const flags = `--comment '#' --no-header --columns ${shellWord(names.join())}`;
  const ofBlanks = header.text?.includes('\t') ? '' : ' --from aligned';
  return refusal(file, header, `${quoted(word)} names no column`, [`${flags}${ofBlanks} reads such a log`]);
}

/** Whether a name is that of a merged cell, which reaches over the next column. */
function spans({ cells: names }: CellRow, { cells }: CellRow, column: number): boolean {
  return names[column + 1] === '' && [column, column + 1].every((each) => /\p{L}/u.test(cells[each] ?? ''));
}

/** Unless the rows start so too, as `#12` and `#fff` do, `--no-header` would count it as one of them. */
function isComment({ cells }: CellRow, rows: CellRow[]): boolean {
  return (
    /^#(?:[# ]|$)/.test(cells[0]) || (cells[0].startsWith('#') && !rows.every((row) => row.cells[0].startsWith('#')))
  );
}

/** A row may start with `#` too, as `#ff0000` does. */
function commentHint([first, ...rows]: CellRow[]): string {
  const startsRows = rows.some(({ cells }) => /^#\w+[,;\t|].*\d/.test(cells.join()));
  return `--comment '${startsRows && first.cells[0].startsWith('# ') ? '# ' : '#'}' passes over every line that starts so`;
}

function refusal(file: string, { line, text, cells }: CellRow, reason: string, hints: string[]): KaggError {
  return dataError({ reason, hint: hints.join('; ') }, { file, line, row: text ?? cells.join(',') });
}

function skipTo({ line }: CellRow): string {
  return `--skip ${line - 1}`;
}

/** The first row below titles, in a table with no header. */
function afterTitles(rows: CellRow[]): CellRow | undefined {
  const isRow = (row: CellRow): boolean => filledCells(row).length > 1 || hasValues(row);
  const count = rows.findIndex(isRow);
  const [titles, [first, ...below]] = [rows.slice(0, count), rows.slice(count)];
  if (count < 1 || first.cells.length < 2 || !below.slice(0, -1).every(isRow)) return undefined;
  const isUnlikeRow = ({ cells }: CellRow): boolean => wordCount(cells[0]) > 2 || cells.length < first.cells.length - 1;
  return isSetOff(first, below) || titles.some(isUnlikeRow) ? first : undefined;
}

/** Whether a row is a remark above what looks like the header. */
function isNote({ cells }: CellRow, [next, ...rest]: CellRow[]): boolean {
  return /^#|\S \S/.test(cells[0]) && rest.length > 0 && decide(SIGNS_IN_TEXT, headingOf(next, rest)) !== undefined;
}

/** One of the first rows that has nothing but names, above rows that all have numbers or dates. */
function headerBelow(rows: CellRow[]): CellRow | undefined {
  return rows.slice(0, MOST_NOTES).find((row, index) => {
    const heading = headingOf(row, rows.slice(index + 1));
    if (hasValues(row) || heading.below.length < 2 || !heading.below.every(hasValues)) return false;
    const looksLikeNames = isSetOff(row, heading.below) || decide(SIGNS_IN_TEXT, heading) !== undefined;
    return looksLikeNames && textAboveValues(heading).length > 0;
  });
}

function isSkipped(row: CellRow, rows: CellRow[], { skipsWordsIn }: HeaderUse): boolean {
  const words = textAboveValues(headingOf(row, rows.slice(1)));
  return row === rows[0] && words.some((column) => skipsWordsIn?.includes(column));
}
