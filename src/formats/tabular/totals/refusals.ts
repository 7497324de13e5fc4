// The one place that refuses a table for rows that are no data, unless the query or a flag deals with them.
import { dataError, type Place } from '../../../base/errors.js';
import { range } from '../../../kernel/ranges.js';
import type { InputOptions } from '../../options.js';
import type { CellRow } from '../rows.js';
import { findNotes } from './notes.js';
import type { Sheet } from './sheet.js';
import type { Total } from './suspects.js';
import { hidesSubtotals } from './weights.js';

/** What a query does with a table's columns, by their indexes. */
export interface ColumnUse {
  read: number[];
  /** Those that it groups by or tests. */
  selecting: number[];
  /** Those in which a word makes a bad row that `--skip-bad` leaves out. */
  skipping: number[];
  /** Whether a row matters even if it has nothing in the columns that are read. */
  countsRows: boolean;
  /** Whether there are other inputs, from which `--footer` would take a row too. */
  isOneOfMany: boolean;
}

/** Some rows of an input: those of its head, or its last. */
export interface Stretch {
  sheet: Sheet;
  placeOf: (row: number) => Place;
  options: Pick<InputOptions, 'totalRows' | 'footer'>;
  /** Absent where the rows are only shown. */
  use?: ColumnUse;
  /** Whether the header has come again, so that earlier parts may have ended as the last does. */
  isJoined?: boolean;
}

export const FOOTER_HINT = '--footer 1 drops it; --footer 0 keeps it';
export const JOINED_HINT = 'name the files that were joined, since each may end so';
export const TOTALS_HINT = '--total-rows drop leaves out all such rows; --total-rows keep reads them as data';

/** Such a row may be the last of several, of which the others lie too deep to be seen. */
const GROUP_TOTAL = /^(?:sub.?total|total (?:for|of))\b/i;

export function refuseTotals(totals: Total[], { sheet, placeOf, options, use, isJoined }: Stretch): void {
  if (options.totalRows === 'keep') return;
  const isTakenForData = ({ row, columns, isClosing }: Total): boolean => {
    if (options.footer === 0 && row === sheet.length - 1) return true;
    if (use && sheet.labels.has(row) && use.skipping.includes(columns[0])) return true;
    return !isClosing && (!use || columns.some((column) => use.selecting.includes(column)));
  };
  const total = totals.find((each) => !isTakenForData(each));
  if (!total) return;
  const isOnlyLast =
    totals.length === 1 && total.row === sheet.length - 1 && options.footer === undefined && !use?.isOneOfMany;
  const isOfGroup = GROUP_TOTAL.test(sheet.labels.get(total.row)?.text ?? '');
  const hint = isOnlyLast && !isOfGroup && !isJoined ? `${TOTALS_HINT}; ${FOOTER_HINT}` : TOTALS_HINT;
  throw dataError({ reason: `this row looks like a total of other rows: ${total.because}`, hint }, placeOf(total.row));
}

/** To drop a grand total would leave them in. `sheet` has the whole input. */
export function refuseHiddenSubtotals(totals: Total[], { sheet, placeOf, options, use }: Stretch): void {
  const isOpening = ({ row, columns }: Total): boolean =>
    row === 0 && sheet.labels.has(row) && !!use && !columns.some((column) => use.selecting.includes(column));
  const grand = totals.find((total) => (total.isClosing ? options.footer !== 0 : isOpening(total)));
  if (!grand || !hidesSubtotals(sheet, grand.row, totals)) return;
  const reason = 'the other rows add up to a multiple of this total, so they seem to hold subtotals that have no label';
  const hint = '--total-rows keep reads every row, and --where then picks those of one level';
  throw dataError({ reason, hint }, placeOf(grand.row));
}

/** `sheet` ends with the input. */
export function refuseNotes({ sheet, placeOf, options, use }: Stretch, sample: () => CellRow[], totals: Total[]): void {
  const note =
    options.footer === 0 ? undefined : findNotes(sheet, sample, (row) => totals.some((total) => total.row === row));
  if (!note || !use || use.skipping.includes(note.column) || !(use.countsRows || use.read.includes(note.column)))
    return;
  const rows = sheet.length - note.row;
  const cells = [...range(note.row, sheet.length)].flatMap((row) => sheet.cells(row));
  const lines = rows + cells.join('').split(/\n(?![\r\n])/).length - 1;
  const hint = `--footer ${lines + (options.footer ?? 0)} drops ${rows > 1 ? 'it and those after it' : 'it'}; --footer 0 reads on`;
  throw dataError({ reason: `this row looks like a note below the table: ${note.because}`, hint }, placeOf(note.row));
}
