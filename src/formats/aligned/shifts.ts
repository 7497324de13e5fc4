// Where words are fields, a blank within a cell moves the later cells of its row, and the last column takes the surplus.
import { dataError } from '../../base/errors.js';
import type { RowFault } from '../../columns/batch.js';
import { kindOfCell } from '../tabular/cells.js';
import { isHeadingWord } from '../tabular/heading-words.js';
import type { CellRow } from '../tabular/rows.js';
import { wordsOf, type Columns } from './columns.js';

export const SHIFTED: RowFault = {
  reason: 'this row has more words than the header, so a cell seems to hold a blank',
  hint: '--pattern says where each field ends',
  maybeSound: true,
};

const NUMBERING = /^(?:.*id|n|no|nr|pos|position|place|rank|#)$/i;

/** Refuses a table whose last column has numbers, and in some row a word and then a number: `New York 8` among `Oslo 1`. */
export function refuseShifts(file: string, rows: readonly CellRow[], width: number): void {
  const lastOf = ({ cells }: CellRow): string => cells.at(width - 1) ?? '';
  const isNumber = (text?: string): boolean => kindOfCell(text) === 'number';
  const isShifted = (row: CellRow): boolean => wordsOf(lastOf(row)).length > 1 && isNumber(wordsOf(lastOf(row)).at(-1));
  const others = rows.filter((row) => !isNumber(lastOf(row)));
  const shifted = others.find(isShifted);
  if (width < 2 || !shifted || others.length === rows.length || !others.every(isShifted)) return;
  throw dataError(SHIFTED, { file, line: shifted.line, row: shifted.text });
}

/** R starts each row with a name that the header lacks. Its rows then look like those whose last cell has two words. */
export function refuseRowNames(file: string, header: string, rows: readonly CellRow[]): void {
  const names = header.split(' ');
  const lines = rows.map(({ text = '' }) => text.split(' '));
  const firsts = lines.map(([first]) => first);
  const isOneShort = lines.length > 1 && lines.every((words) => words.length === names.length + 1);
  if (!isOneShort || names.includes('') || new Set(firsts).size < firsts.length) return;
  const ascends = firsts.every(
    (first, at) => /^\d+$/.test(first) && (at === 0 || Number(first) > Number(firsts[at - 1])),
  );
  const hasNumbersAt = (place: number): boolean => lines.every((words) => kindOfCell(words.at(place)) === 'number');
  const isNumbered = firsts[0] === '1' && !isHeadingWord(names[0]) && !NUMBERING.test(names[0]);
  if (ascends ? !isNumbered && !hasNumbersAt(-2) : !hasNumbersAt(-2) || !hasNumbersAt(-1)) return;
  const hint =
    "--delimiter ' ' takes the first for a row's name, as R writes it; --from aligned gives the last column two";
  throw dataError(
    { reason: 'each row has one word more than the header', hint },
    { file, line: rows[0].line, row: rows[0].text },
  );
}

/** Where the last name of a padded header starts, if most rows keep to that. A word before it belongs to another column. */
export function lastStartOf(header: string, rows: readonly CellRow[], { names }: Columns): number | undefined {
  const name = names.at(-1) ?? '';
  if (!/\S {2,}\S/.test(header) || !header.endsWith(name) || header.includes('\t')) return undefined;
  const [start, end] = [header.length - name.length, header.length];
  const keepsTo = ({ text = '' }: CellRow): boolean =>
    /^ \S/.test(text.slice(start - 1)) || /^\S(?: |$)/.test(text.slice(end - 1));
  return 2 * rows.filter(keepsTo).length > rows.length ? start : undefined;
}
