// A header comes again in a monitor's output, and where outputs have been joined. Those may each have their own widths.
import { dataError, type Fault } from '../../base/errors.js';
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

/** For sections that have no cuts in common: refuses them if one has cells that its words would not give. */
export function refuseUnlikeSections(file: string, lines: readonly Line[], starts: number[], firstLine: number): void {
  const needsCuts = (start: number, index: number): boolean => {
    const [header, ...rows] = lines.slice(start, starts.at(index)).map(({ text }) => text);
    return columnsOf(header, rowsUnder(header, rows)).cuts !== undefined;
  };
  const other = starts.map((start) => lines[start]).find(({ text }) => text.length !== lines[0].text.length);
  if (other && [0, ...starts].some(needsCuts))
    throw dataError(OTHER_WIDTHS, { file, line: firstLine + other.index, row: other.text });
}

/** Whether the cuts part a repeated header as they do the first, whose cells have so many words. */
export function keepsToCuts(header: string, columns: Columns, wordCounts: readonly number[]): boolean {
  return cellsOf(header, columns).every((cell, column) => wordsOf(cell).length === wordCounts[column]);
}
