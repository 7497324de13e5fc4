// Whether a row that stands above a table's likely start could be part of a table, and so is no mere title.
import { wordCount } from './cells.js';
import { headingOf, textAboveValues } from './header-signs.js';
import { isHeadingWord } from './heading-words.js';
import { filledCells, hasValues, kindsOf, type CellRow } from './rows.js';

interface LikelyStart {
  row: CellRow;
  below: CellRow[];
  /** How many cells a row must fill to be as wide. */
  needed: number;
  /** Whether a blank row sets it off. */
  isApart: boolean;
}

/** The first of these rows is judged. The others stand between it and the start. */
export function isRival([other, ...between]: CellRow[], { row, below, needed, isApart }: LikelyStart): boolean {
  const filled = filledCells(other).length;
  if (needed === 1) return wordCount(filledCells(other)[0]) === 1;
  // A header that names only its first column looks like a title, as does that of one column of lists.
  if (filled === 1 && !isApart && isHeadingWord(other.cells[0]) && (hasValues(row) || !below.some(hasValues)))
    return true;
  if (hasValues(other)) {
    const isLikeRows = below.some((data) => kindsOf(data).join() === kindsOf(other).join());
    return filled >= needed && (isLikeRows || !isApart || between.length > 1);
  }
  // A header may leave one column unnamed.
  const lacksFirstName = other.cells[0] === '' && [row, ...below].some(({ cells }) => cells[0] !== '');
  const isWideEnough = filled >= needed || (filled === needed - 1 && (lacksFirstName || (filled > 1 && !isApart)));
  // Two cells are a name and a value, such as a statement lists above a wider table.
  const isPair = filled === 2 && (needed > 3 || between.some((next) => filledCells(next).length === 1));
  const own = between.filter((next) => next.cells.length === other.cells.length && filledCells(next).length >= filled);
  const hasRows = own.length === between.length && textAboveValues(headingOf(other, own)).length > 0;
  return isWideEnough || (hasRows && !isPair && (filled > 1 || own.length > 1));
}
