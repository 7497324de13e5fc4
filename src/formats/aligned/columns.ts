// Where the columns of aligned text lie. Mostly each word is a field. But `df` has a name of two words, and `docker ps`
// has cells with blanks in them and cells with nothing, so there only their places tell the fields apart.
import { gapsWithin, gridOf, type Extent } from './grid.js';

export interface Columns {
  names: string[];
  /** For each column but the last, the place of a blank that ends it in every row. Without them, words are fields. */
  cuts?: number[];
}

/** Rows that keep to a header's places fill most of its width, so a head holds far fewer characters than this. */
const LARGEST_GRID = 2 ** 24;
const PADDED = /\S {2,}\S/;
const BROKEN_RULE = /^ *[-=─━═]+(?: +[-=─━═]+)+ *$/;
/** Words with single blanks between them, and a letter in one. */
const PHRASE = /^(?=.*\p{L})\S+(?: \S+)+$/u;

export function wordsOf(line: string): string[] {
  return line.match(/[^ \t]+/g) ?? [];
}

/** The readable twin of the kernel's scanner. A short row has fewer cells. */
export function cellsOf(row: string, { names, cuts }: Columns): string[] {
  if (cuts) return piecesOf([...row], cuts).map((piece) => piece.join('').trim());
  const words = [...row.matchAll(/[^ \t]+/g)].slice(0, names.length);
  return words.map((word, column) => (column === names.length - 1 ? row.slice(word.index).trimEnd() : word[0]));
}

export function columnsOf(header: string, rows: readonly string[]): Columns {
  const names = wordsOf(header);
  const isPlain = rows.every((row) => wordsOf(row).length === names.length);
  const isFrame = isPlain && isDataFrame(header, rows);
  const isPlaced = !isPlain || hasPhrasesBetweenPadding(header, rows);
  const mayDiffer = isPlaced || isFrame || mayHaveGap(header, rows);
  const placed = mayDiffer && header.length * rows.length <= LARGEST_GRID ? placedColumns(header, rows) : undefined;
  if (!placed) return { names };
  // With no padding anywhere, words that seem to make one name do so by chance.
  if (placed.names.length !== names.length && ![header, ...rows].some((line) => line.includes('  '))) return { names };
  return isPlaced || (isFrame && placed.names[0] === '') || hasGap(header, rows, placed) ? placed : { names };
}

/** The columns that a rule such as `-----  --` shows, if every line keeps to them and words would be misread. */
export function ruledColumns(header: string, rule: string, rows: readonly string[]): Columns | undefined {
  if (!BROKEN_RULE.test(rule) || rule.length * rows.length > LARGEST_GRID) return undefined;
  const gaps = [...rule.trimEnd().matchAll(/(?<=\S) +/g)].map(({ 0: gap, index }) => [index, index + gap.length]);
  const cuts = gaps.map(([start]) => start);
  const keepsTo = (line: string): boolean =>
    !line.includes('\t') &&
    gaps.every((gap) => line.slice(...gap).trim() === '') &&
    piecesOf(line, cuts).every((piece, column) => column === cuts.length || !PADDED.test(piece));
  if (![header, ...rows].map(oneUnitEach).every(keepsTo)) return undefined;

  const placed = { names: cellsOf(header, { names: [], cuts }), cuts };
  const worded = { names: wordsOf(header) };
  const isMisread = (line: string): boolean => cellsOf(line, placed).join('\n') !== cellsOf(line, worded).join('\n');
  return [header, ...rows].some(isMisread) ? placed : undefined;
}

/** With no header: the columns between the padding that all rows share, if some cell of several words or none needs them. */
export function paddedColumns(lines: readonly string[]): Columns | undefined {
  const rows = lines.map(oneUnitEach);
  const end = rows.reduce((shortest, row) => Math.min(shortest, row.length), Infinity);
  if (rows.length < 2 || end * rows.length > LARGEST_GRID || rows.some((row) => row.includes('\t'))) return undefined;
  const gaps = gapsWithin(rows, { start: 0, end }).filter((gap) => gap.start > 0 && gap.end > gap.start + 1);
  const cuts = gaps.map((gap) => gap.end - 1);
  const grid = rows.map((row) => piecesOf(row, cuts));
  const wordCounts = cuts.map((_, column) => new Set(grid.map((cells) => wordsOf(cells[column]).length)));
  // Where every row has several words between two gaps, those are columns of their own.
  if (!wordCounts.every((counts) => counts.has(1)) || wordCounts.every((counts) => counts.size === 1)) return undefined;
  if (grid.some((cells) => cells.slice(0, -1).some((cell) => PADDED.test(cell)))) return undefined;
  return { names: Array<string>(cuts.length + 1).fill(''), cuts };
}

/** Whether padding alone parts the header and every row into as many pieces, of which some have several words. */
function hasPhrasesBetweenPadding(header: string, rows: readonly string[]): boolean {
  const piecesIn = (line: string): number => line.trim().split(/ {2,}/).length;
  const count = piecesIn(header);
  return count > 1 && count < wordsOf(header).length && rows.every((row) => piecesIn(row) === count);
}

/** Whether each row has a word to the left of the first name, as an index is, and ends where the header does. */
function isDataFrame(header: string, rows: readonly string[]): boolean {
  const start = header.search(/\S/);
  const isIndexed = (row: string): boolean => row.length === header.length && /\S /.test(row.slice(0, start));
  return rows.length > 0 && rows.every(isIndexed);
}

/** A quick look, before the grid is made: a gap needs several words past the header's last padding. */
function mayHaveGap(header: string, rows: readonly string[]): boolean {
  const start = header.trimEnd().lastIndexOf('  ');
  return PADDED.test(header) && rows.some((row) => row.slice(start).trim().includes(' '));
}

/**
 * Whether an empty cell is made up for by a phrase under the last name, so that its row has as many words as a full one.
 * Cells that have only drifted there start elsewhere, are all numbers, or leave their column empty in every row.
 */
function hasGap(header: string, rows: readonly string[], columns: Columns): boolean {
  if (!columns.cuts) return false;
  const grid = rows.map((row) => cellsOf(row, columns));
  const isFilled = columns.names.map((_, column) => grid.some((cells) => cells[column] !== ''));
  const startOf = (line: string, last: string): number => line.trimEnd().length - last.length;
  return grid.some((cells, row) => {
    const last = cells.at(-1)!;
    const isUnderName = startOf(rows[row], last) === startOf(header, columns.names.at(-1)!);
    return isUnderName && PHRASE.test(last) && cells.some((cell, column) => cell === '' && isFilled[column]);
  });
}

/** The columns by their places, if every row keeps to those and some cell shows that words would be misread. */
function placedColumns(header: string, lines: readonly string[]): Columns | undefined {
  const rows = lines.map(oneUnitEach);
  const { extents, cuts } = gridOf(oneUnitEach(header), rows) ?? {};
  if (!extents || !cuts?.length || rows.some((row) => row.includes('\t'))) return undefined;
  const names = extents.map(({ start, end }) => [...header].slice(start, end).join(''));
  const nameWords = names.map((name) => wordsOf(name).length);
  let [isMisread, needsCuts] = [false, false];
  for (const row of rows) {
    for (const [column, piece] of piecesOf(row, cuts).entries()) {
      const words = wordsOf(piece).length;
      const isLast = column === cuts.length;
      if (!isLast && words > 0 && !isUnder(extents[column], piece, cuts[column - 1] ?? 0)) return undefined;
      const isPhrase = isLast && words > 1 && endsWithName(row, piece, extents[column]);
      isMisread ||= isLast ? words < nameWords[column] || isPhrase : words !== nameWords[column];
      needsCuts ||= isLast ? words === 0 || isPhrase : words !== 1;
    }
  }
  return isMisread ? { names, cuts: needsCuts ? cuts : undefined } : undefined;
}

/** Whether a row's last piece is one cell that is aligned to the right, is longer than its name and has padding before it. */
function endsWithName(row: string, piece: string, { start, end }: Extent): boolean {
  const cell = piece.trim();
  return row.length === end && cell.length > end - start && !cell.includes('  ') && row.endsWith(`  ${cell}`);
}

/** Whether a piece of a row is one cell, which lies at least in part under its name. */
function isUnder({ start, end }: Extent, piece: string, offset: number): boolean {
  const overlaps = offset + piece.search(/\S/) < end && offset + piece.trimEnd().length > start;
  return (overlaps || end === 0) && !piece.trim().includes('  ');
}

function piecesOf<Row extends string | string[]>(row: Row, cuts: readonly number[]): Row[] {
  return [0, ...cuts].map((start, column) => row.slice(start, cuts.at(column)) as Row);
}

/** So that a character's index is its place. */
function oneUnitEach(line: string): string {
  return line.replace(/[\ud800-\udbff]./gs, 'x');
}
