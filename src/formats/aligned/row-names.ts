// R starts each row with a name that the header lacks. Its rows then look like those whose last cell has two words.
import { dataError } from '../../base/errors.js';
import { kindOfCell } from '../tabular/cells.js';
import { isHeadingWord } from '../tabular/heading-words.js';
import type { CellRow } from '../tabular/rows.js';

const NUMBERING = /^(?:.*id|n|no|nr|pos|position|place|rank|#)$/i;
const IN_DOUBT = {
  reason: 'each row has one word more than the header',
  hint: "--delimiter ' ' takes the first for a row's name, as R writes it; --from aligned gives the last column two",
};

export function refuseRowNames(file: string, header: string, rows: readonly CellRow[]): void {
  const names = header.split(' ');
  const lines = rows.map(({ text = '' }) => text.split(' '));
  const isOneShort = lines.length > 1 && lines.every((words) => words.length === names.length + 1);
  if (isOneShort && !names.includes('') && mayStartWithNames(lines, names[0]))
    throw dataError(IN_DOUBT, { file, line: rows[0].line, row: rows[0].text });
}

/** R's names are distinct, and mostly row numbers. A last cell of two words seldom starts with a number. */
function mayStartWithNames(lines: string[][], firstName: string): boolean {
  const firsts = lines.map(([first]) => first);
  if (new Set(firsts).size < firsts.length) return false;
  const hasNumbersAt = (place: number): boolean => lines.every((words) => kindOfCell(words.at(place)) === 'number');
  const rises = (first: string, at: number): boolean =>
    /^\d+$/.test(first) && Number(first) > Number(firsts[at - 1] ?? -1);
  if (!firsts.every(rises)) return hasNumbersAt(-2) && hasNumbersAt(-1);
  return hasNumbersAt(-2) || (firsts[0] === '1' && !isHeadingWord(firstName) && !NUMBERING.test(firstName));
}
