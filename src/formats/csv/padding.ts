// Text that is read as one column, and looks like a table that is aligned with blanks.
import { wordsOf } from '../aligned/columns.js';
import { DELIMITERS } from '../aligned/detect.js';

const THOUSANDS = /(?<=(?:^|\s)[-+($£€]{0,2}\d{1,3})(?:,\d{3})+(?![\d,])/g;

/** Whether most lines are padded, and have more than one word. */
export function looksAligned(lines: readonly string[]): boolean {
  return 2 * lines.filter((line) => /\S {2,}\S|^ +\S+ +\S/.test(line)).length > lines.length;
}

/** Whether such lines have no delimiter but the commas of thousands, and start with one that has none of those. */
export function hasOnlyThousands(text: string): boolean {
  if (!text.includes(',')) return false;
  const lines = text.split('\n').filter(Boolean);
  return !lines[0].includes(',') && looksAligned(lines) && !DELIMITERS.test(text.replace(THOUSANDS, ''));
}

/** Whether such lines have commas only in their last column, as the commands of `ps` do, below names that have none. */
export function hasOnlyLateCommas(text: string): boolean {
  const [header = '', ...rows] = text.split('\n').filter(Boolean);
  if (DELIMITERS.test(header) || !looksAligned([header]) || !looksAligned(rows)) return false;
  if (rows.every((row) => DELIMITERS.test(row))) return false;
  const wordsIn = (line: string): number => wordsOf(line.split(DELIMITERS)[0].trim()).length;
  return wordsIn(header) > 2 && rows.every((row) => wordsIn(row) >= wordsIn(header));
}

/** Whether lines start with a count, bare or in the seven or four places of `uniq -c`, and go on as thousands do. */
export function hasCountsBeforeCodes(text: string): boolean {
  const lines = text.split('\n').filter(Boolean);
  const widths = lines.map((line) => /^ +\d+(?= \d{3}(?:\.\d+)?$)/.exec(line)?.[0].length);
  const areBare = lines.every((line) => /^[1-9]\d{0,2} \d{3}$/.test(line));
  return lines.length > 0 && (areBare || [4, 7].some((width) => widths.every((own) => own === width)));
}
