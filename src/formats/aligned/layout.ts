import { dataError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/wording.js';
import type { Context } from '../contract.js';
import { firstLines, type Line } from '../linewise/first-lines.js';
import { linesLayout, type LinesLayout } from '../linewise/layout.js';
import type { InputOptions } from '../options.js';
import { refuseBox } from '../tabular/borders.js';
import { kindOfCell } from '../tabular/cells.js';
import type { Mentions } from '../tabular/mentions.js';
import type { CellRow } from '../tabular/rows.js';
import { findTable } from '../tabular/table.js';
import { lineCountOf } from '../text/layout.js';
import type { Opening } from '../text/opening.js';
import type { FoundTable } from '../text/tables/head.js';
import type { TableLayout } from '../text/tables/layout.js';
import { cellsOf, columnsOf, paddedColumns, ruledColumns, wordsOf, type Columns } from './columns.js';
import { refuseRowNames } from './row-names.js';
import { findMisfit, rowsUnder, sectionStarts, type Misfit } from './sections.js';
import { lastStartOf, refuseShifts, rigidCutsOf } from './shifts.js';

export interface AlignedLayout extends LinesLayout, TableLayout, Columns {
  /** The header's words, with one blank between them. */
  header?: string;
  /** A row with fewer words is refused. */
  fewest: number;
  /** See `lastStartOf`. */
  lastStart?: number;
  /** See `rigidCutsOf`. */
  rigidCuts?: number[];
  /** With cuts: how many words the header has in each column. */
  nameWords?: number[];
}

export interface FoundAligned extends FoundTable<AlignedLayout> {
  misfit?: Misfit;
}

const MOST_TITLES = 20;
const SAMPLE_ROWS = 60;
const FRAME_SIZE = /^\[\d+ rows x \d+ columns\]$/;
const ELLIPSIS = /(?:^| )\.{2,3}(?: |$)/;
const ABRIDGED = { reason: 'this data frame was printed only in part', hint: 'to_csv() writes all of it' };

export function settleAligned(opening: Opening, { options, notify }: Context, mentions: Mentions): FoundAligned {
  const { name, head } = opening;
  const body = linesLayout('aligned', opening, options);
  const lines = firstLines(opening, options, Infinity);
  const hasHeader = options.header !== false;
  const titles = options.skip === undefined ? titlesOf(lines, hasHeader ? mentions : () => false) : undefined;
  const lastTitle = lines.splice(0, titles?.count).at(-1);
  if (lines.length === 0 && !opening.isWhole)
    throw dataError(
      { reason: 'the first row does not end within the limit of 1 MiB' },
      { file: name, line: body.line },
    );

  refuseBox(name, lines.at(0)?.text);
  if (FRAME_SIZE.test(lines.at(-1)?.text ?? '') && lines.some(({ text }) => ELLIPSIS.test(text)))
    throw dataError(ABRIDGED, { file: name, line: body.line + lines.at(-1)!.index, row: lines.at(-1)!.text });
  const header = hasHeader && lines.length > 0 ? wordsOf(lines[0].text).join(' ') : undefined;
  const isMarked = hasHeader && hasMarkedHeader(lines);
  if (isMarked) lines[0] = { ...lines[0], text: lines[0].text.replace('#', ' ') };
  // The words of such a header are its names, wherever they stand.
  const columns = columnsIn(isMarked ? lines.slice(0, 1) : lines, header, options);
  if (columns.names.length > LIMITS.columns)
    throw dataError({ reason: `${name}: more than the limit of ${grouped(LIMITS.columns)} columns` });

  const sample = lines
    .slice(0, SAMPLE_ROWS)
    .map((line): Line & CellRow => ({ ...line, cells: cellsOf(line.text, columns), line: body.line + line.index }));
  const table = findTable(sample, { ...options, skip: 0 }, mentions);
  const wordedHeader = columns.cuts ? undefined : table.header?.text;
  if (wordedHeader && options.from === undefined) refuseRowNames(name, wordedHeader, table.body);
  if (wordedHeader) refuseShifts(name, table.body, columns.names.length);
  const texts = lines.map(({ text }) => text);
  const sections = wordedHeader ? sectionStarts(lines) : [];
  // Places do not mean the same all the way down with tabs, or where two outputs have been joined.
  const isOneGrid = wordedHeader && sections.length === 0 && !texts.some((text) => text.includes('\t'));
  const lastStart = isOneGrid ? lastStartOf(wordedHeader, table.body, columns) : undefined;
  const rigidCuts = lastStart && !opening.isWhole ? rigidCutsOf(texts, lastStart, columns) : undefined;
  const nameWords = columns.cuts && cellsOf(lines[0].text, columns).map((cell) => wordsOf(cell).length);
  if (titles && !hasHeader) notify(`${name}: passed over the first line, which has too few fields; --skip sets that`);
  const start = (table.headerEnd ?? lastTitle)?.end ?? body.start;
  const line = 1 + lineCountOf(head.subarray(0, start));
  const fewest = options.ragged ? 1 : columns.names.length;
  const layout = { ...body, ...columns, fewest, lastStart, rigidCuts, nameWords, start, line, facts: [] };
  const misfit = findMisfit(lines, sections, { file: name, line: body.line });
  return { layout, table: { ...table, titles: hasHeader ? titles : undefined }, misfit };
}

/** NumPy and gnuplot write the header of their numbers as a comment. Over ranks, `#` leaves no name without cells. */
function hasMarkedHeader(lines: readonly Line[]): boolean {
  const [header = '', ...below] = lines.slice(0, SAMPLE_ROWS).map(({ text }) => text);
  const rows = below.filter((text) => text !== header);
  if (!header.startsWith('# ') || rows.length === 0) return false;
  const width = columnsOf(header, rows).names.length - 1;
  const isOfNumbers = (words: string[]): boolean =>
    words.length === width && words.every((word) => kindOfCell(word) !== 'text');
  return width === wordsOf(header).length - 1 && rows.map(wordsOf).every(isOfNumbers);
}

function columnsIn(
  lines: readonly Line[],
  header: string | undefined,
  options: InputOptions,
): Pick<AlignedLayout, 'names' | 'cuts' | 'header'> {
  const texts = lines.map(({ text }) => text);
  const own: Columns =
    header === undefined
      ? (paddedColumns(texts) ?? { names: unnamed(texts, options.ragged) })
      : headed(texts[0], texts.slice(options.headerRows ?? 1));
  const names = options.columns ?? own.names.map((name, index) => name.normalize('NFC') || `c${index + 1}`);
  return {
    names,
    cuts: names.length === own.names.length ? own.cuts : undefined,
    // In one column, a row that equals the header is a value.
    header: names.length > 1 ? header : undefined,
  };
}

function headed(header: string, below: readonly string[]): Columns {
  const rows = rowsUnder(header, below);
  return ruledColumns(header, below.at(0) ?? '', rows) ?? columnsOf(header, rows);
}

/** The last column takes the rest of a line, so there are as many as the shortest row has words. */
function unnamed(rows: readonly string[], isRagged = false): string[] {
  const counts = rows.map((row) => wordsOf(row).length);
  return Array<string>(counts.reduce((a, b) => (isRagged ? Math.max(a, b) : Math.min(a, b)), counts.at(0) ?? 0)).fill(
    '',
  );
}

/** The header is the line that the query names most of. Failing that, a first line may be a caption, as `ls -l` has. */
function titlesOf(lines: readonly Line[], mentions: Mentions): { count: number; because: string } | undefined {
  const words = lines.slice(0, SAMPLE_ROWS).map(({ text }) => wordsOf(text));
  const named = words.slice(0, MOST_TITLES).map((each) => new Set(each.filter(mentions)).size);
  const count = named.indexOf(Math.max(...named));
  if (named[count] > 0) return count > 0 ? { count, because: 'the query names a column of the row below' } : undefined;

  const [first, second, ...rest] = words;
  const isFigure = (word = ''): boolean => /^\d[\d.,]*[A-Z]?$/.test(word);
  const hasFigures = (column: number): boolean =>
    column > first.length && [second, ...rest].every((row) => isFigure(row[column]));
  return words.length > 1 && [...second.keys()].some(hasFigures) && !isFigure(first[0])
    ? { count: 1, because: 'it ends well before a column of numbers' }
    : undefined;
}
