// What the scanner logs in place of a row, in words, with the hint that fits the row and the input.
import type { Fault } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { counted, grouped } from '../../base/wording.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import { wordCount } from '../tabular/cells.js';
import { isHeadingWord, isSort } from '../tabular/heading-words.js';
import { filledWidth, OTHER_HEADER } from '../tabular/rows.js';
import type { Table } from '../tabular/table.js';
import { isBare, labelOf } from '../tabular/totals/labels.js';
import { FOOTER_HINT } from '../tabular/totals/refusals.js';
import { QUOTE_HINT } from '../text/scan-issues.js';
import { DOUBTFUL_TOTAL } from '../text/tables/drop-totals.js';
import type { CsvLayout } from './layout.js';
import { cellsOf, type Dialect, type SampleRow } from './sample.js';
import type { Shape } from './shape.js';

/** What the first rows show about how the input was written. A hint that goes against it would lead to a wrong answer. */
export interface Habits {
  /** Whether most rows fit the header, so that one which does not is at fault itself. */
  isRegular: boolean;
  /** Whether every row has one field more than the header. */
  isHeaderShort: boolean;
  quotesCells: boolean;
  escapesQuotes: boolean;
  /** How the rows that fit start, where that is as a comment might. */
  openings: string[];
}

const SHORT_HINT = '--ragged pads rows that only lack their last cells';
const LONG_HINT = 'a cell that holds the delimiter needs quotes';
const NOTE_HINT = 'if it is a note at the end, --footer N drops the last N lines of every input';
const COMMENT = /^(?:#+|\/\/|--(?= )|%|!) ?/;

export function habitsOf(
  { header, body }: Table<SampleRow>,
  { fewest, width }: Shape,
  { delimiter, quote = '"' }: Dialect,
): Habits {
  const fitting = body.filter((row) => row.cells.length >= fewest && filledWidth(row) <= width);
  const texts = [header ?? [], fitting].flat().map(({ text }) => text);
  const isQuoted = (field: string): boolean => field.length > 1 && field.startsWith(quote) && field.endsWith(quote);
  return {
    isRegular: 2 * fitting.length >= body.length,
    isHeaderShort: header !== undefined && body.length > 0 && body.every(({ cells }) => cells.length === width + 1),
    quotesCells: texts.some((text) => text.includes(quote) && text.split(delimiter).some(isQuoted)),
    escapesQuotes: body.some(({ text }) => text.includes(`\\${quote}`)),
    openings: texts.flatMap((text) => COMMENT.exec(text) ?? []),
  };
}

export function csvFault(kind: number, fields: number, columns: number): Fault {
  if (kind === ScanIssue.TextAfterQuote) return { reason: 'text follows a closing quote', hint: QUOTE_HINT };
  if (kind === ScanIssue.BrokenQuoting) {
    return { reason: 'a quote opens here and closes in the middle of a later field', hint: QUOTE_HINT, isFatal: true };
  }
  if (kind === ScanIssue.FusedRows) {
    const hint = `--quote none reads quotes as plain text; --quote '"' reads these lines as one row`;
    return { reason: 'a quote here would make one cell of lines that are whole rows', hint, isFatal: true };
  }
  if (kind === ScanIssue.OtherHeader) return OTHER_HEADER;
  if (kind === ScanIssue.DoubtfulTotal) return DOUBTFUL_TOTAL;
  if (fields > LIMITS.columns)
    return { reason: `more than the limit of ${grouped(LIMITS.columns)} columns`, isFatal: true };
  return {
    reason: `the row has ${counted(fields, 'field')}, not ${grouped(columns)}`,
    hint: fields < columns ? SHORT_HINT : LONG_HINT,
  };
}

/** The same fault, with what is worth trying for this row. */
export function advised(fault: Fault, row: string, layout: CsvLayout): Fault {
  if (fault === OTHER_HEADER) return fault;
  const { habits, names, delimiter, quote = '"', escape } = layout;
  const sound = (hint: string): Fault => ({ ...fault, hint, maybeSound: true });
  const isOfWidth = fault.hint === SHORT_HINT || fault.hint === LONG_HINT;
  const hasEscapes =
    habits.escapesQuotes || row.includes(`\\${quote}`) || row.includes(`\\${delimiter}`) || row.endsWith('\\');
  if ((isOfWidth || fault.hint === QUOTE_HINT) && escape === undefined && hasEscapes)
    return sound("--escape '\\' reads quotes and delimiters that a backslash escapes");
  if (fault.hint === QUOTE_HINT)
    return habits.quotesCells && delimiter !== '\t' ? { ...fault, hint: QUOTE_HINT.split(';')[0] } : sound(QUOTE_HINT);

  const prefix = COMMENT.exec(row)?.[0];
  if (prefix && (isOfWidth || row.includes(' ')) && !habits.openings.some((opening) => opening.startsWith(prefix)))
    return sound(`if it is a comment, --comment='${prefix}' passes over such lines`);
  if (isTotalRow(row, layout) && layout.totals?.drop === undefined)
    return sound(
      `if it is a total, --total-rows drop leaves out all such rows, or as the last row ${FOOTER_HINT.split(';')[0]}`,
    );
  if (!isOfWidth && fault.word !== undefined && mayBeHeader(cellsOf(row, layout), names))
    return sound('if another table starts here, --footer N drops the last N lines and --skip N the first');
  if (!isOfWidth) return fault;
  if (names.length === 1)
    return sound('--delimiter names the separator; if each line is one cell, --delimiter tab reads it whole');
  if (fault.hint === SHORT_HINT && cellsOf(row, layout).filter(Boolean).length <= Math.max(names.length / 2, 1)) {
    const isNote = !row.includes(delimiter) && (wordCount(row) > 3 || /^[(*©+_=-]|: /.test(row));
    return { ...fault, hint: isNote ? NOTE_HINT : `${NOTE_HINT}; otherwise ${SHORT_HINT}` };
  }
  if (habits.isHeaderShort)
    return sound(`${fault.hint}; if the first field is a row name, --columns with a name for each field reads it`);
  if (habits.isRegular) return fault;
  return sound(`${fault.hint}; as most rows do not fit the header, --delimiter or --skip may be needed`);
}

/** Skipping such a row would read those below it under the wrong names. */
function mayBeHeader(cells: string[], names: readonly string[]): boolean {
  if (cells.length < 2 || !cells.every((cell) => /^\p{L}/u.test(cell))) return false;
  return cells[0] === names[0] || (isHeadingWord(cells[0]) && !isSort(cells[0]));
}

/** Whether a row is labelled as a total and nothing else, and has a figure. */
export function isTotalRow(row: string, dialect: Dialect): boolean {
  return (
    row.length < 100_000 &&
    /\d/.test(row) &&
    cellsOf(row, dialect).some((cell, column) => isBare(labelOf(cell, column)))
  );
}
