// Which of a table's first rows have only titles and notes above them.
import { decide, type Decision, type Rule } from '../rule.js';
import { isValue, wordCount } from './cells.js';
import { headingOf, SIGN_IN_SERIES, SIGNS_IN_VALUES } from './header-signs.js';
import type { Mentions } from './mentions.js';
import { SIGNS_IN_TEXT } from './name-signs.js';
import { isRival } from './rivals.js';
import {
  filledCells,
  hasValues,
  isRepeat,
  isRule,
  isSetOff,
  kindsOf,
  usedWidth,
  usualWidth,
  type CellRow,
} from './rows.js';

export const MOST_TITLES = 50;
/** A row is measured against so many below it. */
const ROWS_BELOW = 10;

/** What is known of a row that is as wide as the rows below it, and so may start the table. */
interface Start {
  above: CellRow[];
  row: CellRow;
  /** How many of its cells the query names. */
  named: number;
  /** The most that the query names in a row above. */
  namedAbove: number;
  /** Whether a row above could be the table's header or one of its rows, or has rows of its own. */
  hasRival: boolean;
  isWider: boolean;
  isSetOff: boolean;
  looksLikeHeader: boolean;
}

const RULES: Rule<Start, 'titles' | 'table'>[] = [
  {
    verdict: 'titles',
    because: 'it is a rule',
    holds: ({ above, row }) => above.length === 1 && isRule(above[0], row),
  },
  {
    verdict: 'table',
    because: 'the query names more of a row above',
    holds: ({ named, namedAbove, hasRival }) => namedAbove > named || (hasRival && named > 0 && namedAbove === named),
  },
  {
    verdict: 'table',
    because: 'a row of values repeats a name above it, as a ticked answer does',
    holds: ({ named, namedAbove, row, looksLikeHeader, isSetOff }) =>
      named > 0 && namedAbove === named && hasValues(row) && !looksLikeHeader && !isSetOff,
  },
  {
    verdict: 'titles',
    because: 'the query names a column of the row below',
    holds: (start) =>
      start.named > 0 && (start.looksLikeHeader || start.isSetOff || start.isWider || isUnderNotes(start.above)),
  },
  {
    verdict: 'titles',
    because: 'they start as comments do',
    holds: ({ above, row, looksLikeHeader }) =>
      looksLikeHeader &&
      above.length > 1 &&
      above.every(({ cells }) => cells[0].startsWith('#')) &&
      !row.cells[0].startsWith('#') &&
      !above.some(hasValues),
  },
  { verdict: 'table', because: 'a row above may be part of it', holds: ({ hasRival }) => hasRival },
  {
    verdict: 'titles',
    because: 'a blank row comes before the header',
    holds: ({ isSetOff, isWider, looksLikeHeader, row }) =>
      isSetOff && (looksLikeHeader || (isWider && (!isValue(kindsOf(row)[0]) || row.cells.length > 2))),
  },
  {
    verdict: 'titles',
    because: 'the header is wider',
    holds: ({ isWider, looksLikeHeader }) => isWider && looksLikeHeader,
  },
  {
    verdict: 'titles',
    because: 'a lone phrase stands above a table of text',
    // One column of "Smith, John" under "full name" is no such table.
    holds: ({ above, row, isWider }) =>
      isWider &&
      above.every((title) => filledCells(title).length === 1 && wordCount(title.cells[0]) > 1) &&
      !hasValues(row) &&
      !row.text?.includes(', '),
  },
  {
    verdict: 'titles',
    because: 'a lone phrase stands above rows of values',
    holds: ({ above, row, isWider }) =>
      isWider &&
      above.every((title) => filledCells(title).length === 1 && !hasValues(title)) &&
      hasValues(row) &&
      (row.cells.length > 2 || (isUnderNotes(above) && kindsOf(row).some((kind) => kind !== 'number'))),
  },
];

/** How many rows are titles, and why. Titles may look like small tables, so the last row that can start one does. */
export function findTitles(rows: CellRow[], mentions: Mentions): (Decision<'titles'> & { count: number }) | undefined {
  const widths = rows.map((row) => filledCells(row).length);
  const widest = widths.indexOf(Math.max(...widths));
  const isFirstNamed = rows[0].cells.some(mentions);
  // Only a few rows are worth the rules, and in an ordinary table none is.
  const mayStart = (index: number): boolean =>
    rows[index].blanksAbove > 0 ||
    (index <= widest && widths[index] > widths[index - 1]) ||
    rows[index].cells.length > rows[index - 1].cells.length ||
    (index === 1 && (rows[1].cells.some(mentions) || isRule(rows[0], rows[1]))) ||
    isUnderNotes(rows.slice(0, index)) ||
    (!isFirstNamed && rows[index].cells.some(mentions) && isUnderSettings(rows, index));
  for (let count = Math.min(rows.length - 1, MOST_TITLES); count > 0; count--) {
    const start = mayStart(count) ? startAt(rows, count, mentions) : undefined;
    const decision = start && decide(RULES, start);
    if (decision?.verdict === 'titles') return { verdict: 'titles', because: decision.because, count };
  }
  return undefined;
}

function startAt(rows: CellRow[], index: number, mentions: Mentions): Start | undefined {
  const [above, row, below] = [
    rows.slice(0, index),
    rows[index],
    rows.slice(index + 1, index + 1 + ROWS_BELOW).filter((other) => !isRule(other, rows[index])),
  ];
  // Titles that are not padded to the table's width show where it starts, however sparse its first row is.
  const isUnpadded =
    row.cells.length > 2 && row.cells.length === usualWidth(below) && above.every(({ cells }) => cells.length === 1);
  const filled = isUnpadded ? row.cells.length : filledCells(row).length;
  const isWider = above.every((title) => filledCells(title).length < filled);
  const isApart = isSetOff(row, below);
  if (!isWider && !isApart && hasValues(row)) return undefined;

  const fits = below.length > 0 ? Math.abs(row.cells.length - usualWidth(below)) <= 1 : index <= 2;
  const isFull = filled >= Math.max(usedWidth(below) - (isApart ? 2 : 1), Math.min(usedWidth(below), 2));
  const namedIn = ({ cells }: CellRow): number => cells.filter(mentions).length;
  const named = namedIn(row);
  if (!fits || !(isFull || (named > 0 && filled > 1)) || above.some((title) => isRepeat(title, row) && filled > 1))
    return undefined;

  const heading = headingOf(row, below);
  return {
    above,
    row,
    named,
    namedAbove: Math.max(...above.map(namedIn)),
    hasRival: above.some((_, at) => isRival(above.slice(at), { row, below, needed: filled, isApart })),
    isWider,
    isSetOff: isApart,
    looksLikeHeader:
      below.length > 0 && decide([...SIGNS_IN_VALUES, SIGN_IN_SERIES, ...SIGNS_IN_TEXT], heading) !== undefined,
  };
}

function isUnderNotes(above: CellRow[]): boolean {
  return above.every(({ cells }) => /^(?:#|\/\/|%)/.test(cells[0]) || wordCount(cells[0]) > 1);
}

/** Whether the rows above one start with words, and the row below it with a number or a date. */
function isUnderSettings(rows: CellRow[], index: number): boolean {
  const startsWithValue = (row: CellRow): boolean => isValue(kindsOf(row)[0]);
  return rows.slice(index + 1, index + 2).some(startsWithValue) && !rows.slice(0, index).some(startsWithValue);
}
