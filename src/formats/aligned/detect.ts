import { firstLines } from '../linewise/first-lines.js';
import type { InputOptions } from '../options.js';
import type { Mentions } from '../tabular/mentions.js';
import type { Opening } from '../text/opening.js';
import { wordsOf } from './columns.js';

export const ALIGNED_HINT = '--from aligned reads fields between runs of blanks';

const HEADER_LINES = 20;
export const DELIMITERS = /[\t,;|]/;

/** Whether the query names a word of a line that has no delimiter, and nothing that would be a column of a CSV. */
export function hasHeaderOfWords(opening: Opening, options: InputOptions, mentions: Mentions): boolean {
  const lines = firstLines(opening, options, HEADER_LINES).map(({ text }) => text);
  const headers = lines.filter((line) => !DELIMITERS.test(line) && /\S +\S/.test(line));
  const namesCell = (line: string): boolean =>
    [line, ...line.split(DELIMITERS)].some((cell) => mentions(cell.replaceAll('"', '').trim()));
  // A name may have two words, as `Mounted on` has.
  const namesWord = (line: string): boolean =>
    wordsOf(line).some((word, at, words) => mentions(word) || mentions(words.slice(at, at + 2).join(' ')));
  const header = headers.find(namesWord);
  if (header === undefined) return false;
  const below = lines.slice(lines.indexOf(header) + 1);
  if (!namesCell(header) && header === lines[0] && isPaddedTable(header, below)) return true;
  if (lines.some(namesCell)) return false;
  // Above a CSV whose column the query misspells, it is only a title.
  return below.length === 0 || below.some((line) => /\S +\S/.test(line));
}

/** Rows that have as many words as their padded header are no CSV, whatever lists their cells hold. */
function isPaddedTable(header: string, rows: readonly string[]): boolean {
  const width = wordsOf(header).length;
  return header.includes('  ') && rows.length > 1 && rows.every((row) => wordsOf(row).length === width);
}

/** Whether runs of blanks are padding. Between fields that are parted by one blank, they would be empty cells. */
export function isPaddedWithBlanks(opening: Opening, options: InputOptions): boolean {
  const lines = firstLines(opening, options).map(({ text, padding }) => (text + padding).replace(/"[^"]*"/g, 'x'));
  const isEven = options.ragged || new Set(lines.map((line) => line.split(' ').length)).size === 1;
  return lines.some((line) => /^ | {2}\S/.test(line)) && (!isEven || / {2}\S/.test(lines[0]));
}
