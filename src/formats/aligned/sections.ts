// A header comes again in a monitor's output, and where outputs have been joined. Those may each have their own widths.
import type { Fault, Place } from '../../base/errors.js';
import type { Line } from '../linewise/first-lines.js';
import { cellsOf, columnsOf, wordsOf, type Columns } from './columns.js';

export const OTHER_WIDTHS: Fault = {
  reason: 'the header is repeated here with other widths, and only their places tell the cells apart',
  hint: 'name the files that were joined, or say with --pattern where each field ends',
  isFatal: true,
};

const RULE = /^[-=─━═+| ]+$/;

/** The words by which a header is known when it comes again. A monitor starts it with the time. */
function timeless(line: string): string {
  const words = wordsOf(line).join(' ');
  return words.replace(/^\d\d:\S*/, '00:');
}

/** The lines that are neither rules nor the header again. */
export function rowsUnder(header: string, lines: readonly string[]): string[] {
  const words = timeless(header);
  return lines.filter((text) => !RULE.test(text) && timeless(text) !== words);
}

/** The index of each line that starts a section with other widths than the one before. The first line is the header. */
export function sectionStarts(lines: readonly Line[]): number[] {
  const words = timeless(lines[0].text);
  const starts: number[] = [];
  let header = lines[0].text;
  lines.forEach(({ text }, index) => {
    if (text === header || timeless(text) !== words) return;
    starts.push(index);
    header = text;
  });
  return starts;
}

/** From this column on, the words of some section are not its cells. The place is that of a header with other widths. */
export interface Misfit {
  column: number;
  place: Place;
}

/** For sections that have no cuts in common. `first` is the place of the line whose index is 0. */
export function findMisfit(lines: readonly Line[], starts: number[], first: Place): Misfit | undefined {
  const shapeOf = ({ text }: Line): string => text.replace(/\d/g, '0');
  const other = starts.map((start) => lines[start]).find((line) => shapeOf(line) !== shapeOf(lines[0]));
  if (!other) return undefined;
  const sections = [0, ...starts].map((start, index) => lines.slice(start, starts.at(index)).map(({ text }) => text));
  const column = sections.reduce((least, section) => Math.min(least, firstMisread(section)), Infinity);
  return { column, place: { ...first, line: first.line + other.index, row: other.text } };
}

/** The first column that a section's places and its words read differently, or Infinity. */
function firstMisread([header, ...lines]: string[]): number {
  const rows = rowsUnder(header, lines);
  const [placed, worded] = [columnsOf(header, rows), { names: wordsOf(header) }];
  if (!placed.cuts) return Infinity;
  return [header, ...rows].reduce((least, row) => {
    const cells = cellsOf(row, worded);
    const column = cellsOf(row, placed).findIndex((cell, index) => cell !== cells.at(index));
    return column < 0 ? least : Math.min(least, column);
  }, Infinity);
}

/** Whether the cuts part a repeated header as they do the first, whose cells have so many words. */
export function keepsToCuts(header: string, columns: Columns, wordCounts: readonly number[]): boolean {
  return cellsOf(header, columns).every((cell, column) => wordsOf(cell).length === wordCounts[column]);
}
