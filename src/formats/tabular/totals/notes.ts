// Notes below a table, which a spreadsheet pads to the table's width so that they read as rows.
import { range } from '../../../kernel/ranges.js';
import { decide, type Rule } from '../../rule.js';
import { isValue, kindOfCell, wordCount } from '../cells.js';
import { columnOf, kindOfColumn, type CellRow } from '../rows.js';
import type { Sheet } from './sheet.js';

/** A text that stands alone in one of the last rows. */
interface Lone {
  text: string;
  column: number;
  /** The table's first rows. */
  rows: CellRow[];
  width: number;
  followsTotal: boolean;
}

export const MOST_NOTES = 40;
const ROW_COUNT = /^\(\d+ \w+(?: \w+)?\)$|^\d+ (?:rows?|records?)(?:\(s\))?\b.*\w|^total: ?\d+$/i;
/** As a database's client ends its output. Aligned text parts these words into cells. */
const CLIENT_COUNT =
  /^\(\d+ (?:row|zeile|ligne|fila)[sn]?(?: \S+)?\)$|^\d+ (?:rows?|record\(s\)) (?:selected|in set)\b/i;
/** What a client may print after that. */
const CLIENT_TRAILER = /^(?:(?:time|elapsed|completion time): |sql>)/i;
const NOTE =
  /^(?:[*†©]|\(c\) |(?:sources?|notes?|quelle|fuente|fonte|bron|generated|exported|printed|end of)\b.*[: ]\S|total: ?\d)/i;

/** The first of a note's two cells. */
const CAPTION = /^(?:(?:sources?|notes?|quelle|fuente|fonte|bron):|(?:generated|exported|printed) (?:at|by|on):?)$/i;

const RULES: Rule<Lone, 'note' | 'data'>[] = [
  {
    verdict: 'note',
    because: 'it counts the rows',
    holds: ({ text, rows, column }) =>
      ROW_COUNT.test(text) && !columnOf(rows, column).some((cell) => ROW_COUNT.test(cell)),
  },
  {
    verdict: 'data',
    because: 'it may be a value',
    holds: ({ text, width }) => width === 1 || kindOfCell(text) !== 'text',
  },
  { verdict: 'note', because: 'it follows a total', holds: ({ followsTotal }) => followsTotal },
  {
    verdict: 'note',
    because: 'it starts as notes do',
    holds: ({ text, rows, column }) => NOTE.test(text) && !columnOf(rows, column).some((cell) => NOTE.test(cell)),
  },
  {
    verdict: 'note',
    because: 'it is a phrase below numbers or dates',
    holds: ({ text, rows, column }) => wordCount(text) > 1 && isValue(kindOfColumn(rows, column)),
  },
  {
    verdict: 'data',
    because: 'other rows have only a name too',
    holds: ({ rows, column }) => rows.some(({ cells }) => cells.every((cell, at) => (cell !== '') === (at === column))),
  },
  {
    verdict: 'note',
    because: 'it is a sentence below names',
    holds: ({ text, rows, column }) =>
      columnOf(rows, column).every((cell) => wordCount(text) > 2 * wordCount(cell) + 2),
  },
];

/** The first of the rows that close a table and are notes. `sample` gives the table's first rows. */
export function findNotes(
  sheet: Sheet,
  sample: () => CellRow[],
  isTotal: (row: number) => boolean,
): { row: number; column: number; because: string } | undefined {
  const last = [...range(Math.max(sheet.length - MOST_NOTES, 0), sheet.length)];
  const width = sheet.columns.length;
  const lineAt = (row: number): string => sheet.cells(row).join(' ').trim();
  const closing = last.findLast((row) => !CLIENT_TRAILER.test(lineAt(row))) ?? 0;
  if (closing > 0 && CLIENT_COUNT.test(lineAt(closing)))
    return { row: closing, column: 0, because: 'it counts the rows' };
  const isLone = (row: number): boolean => {
    const filled = sheet.cells(row).filter(Boolean);
    return filled.length === 1 || (filled.length === 2 && width > 2 && CAPTION.test(sheet.cells(row)[0]));
  };
  const lone =
    width === 1
      ? last.slice(-1).filter((row) => ROW_COUNT.test(sheet.cells(row)[0]))
      : last.slice(last.findLastIndex((row) => !isLone(row)) + 1);
  if (lone.length === 0) return undefined;

  const texts = new Set(lone.map((row) => sheet.cells(row).join('')));
  const rows = sample().filter(({ cells }) => !texts.has(cells.join('')));
  const texted = lone.filter((row) => kindOfCell(sheet.cells(row).join('')) === 'text');
  // In a wider table, a row that has only its name is unlikely to come right before the notes.
  const openers = width > 2 ? texted : texted.filter((row) => /^(?:notes?|sources?):?$/i.test(lineAt(row)));
  for (const row of rows.length > 0 ? lone : []) {
    const column = sheet.cells(row).findIndex(Boolean);
    const decision = decide(RULES, {
      text: sheet.cells(row).filter(Boolean).join(' '),
      column,
      rows,
      width,
      followsTotal: isTotal(row - 1),
    });
    if (decision?.verdict === 'note') return { row: Math.min(row, ...openers), column, because: decision.because };
  }
  return undefined;
}
