// A suspect is tried against many runs of rows, so with small figures one often fits by chance. A subtotal fits its own.
import { isExactly, minus } from './figures.js';
import type { Sheet } from './sheet.js';
import type { Suspect } from './suspects.js';

/** So many totals of higher levels may follow a subtotal. */
const MOST_FOLLOWERS = 3;
/** From this size on, a figure may be off by the rounding of its parts. */
const LEAST_ROUNDED = 100;

/**
 * The suspects that sum up the rows since the one before, and the larger ones right after those. It reads upwards too,
 * and gives the way that finds more. If the input goes on, the last rows may be only a part of their run.
 */
export function closingOwnRuns(sheet: Sheet, suspects: Suspect[], isWhole: boolean): Set<number> {
  const below = closingFrom(-1, sheet, suspects, true);
  const above = closingFrom(sheet.length, sheet, suspects.toReversed(), isWhole);
  return below.size >= above.size ? below : above;
}

function closingFrom(edge: number, sheet: Sheet, suspects: Suspect[], isFirstWhole: boolean): Set<number> {
  const found = new Set<number>();
  let followers = 0;
  for (const { row, figures } of suspects) {
    const [from, to] = [Math.min(edge, row) + 1, Math.max(edge, row)];
    const isNoLess = (column: number): boolean =>
      Math.abs(sheet.figure(row, column)) >= Math.abs(sheet.figure(edge, column));
    followers = from === to ? followers + Number(figures.length > 0) : 0;
    const closes =
      from === to
        ? found.has(edge) && followers <= MOST_FOLLOWERS && (figures.length === 0 || figures.some(isNoLess))
        : figures.length === 0 || figures.some((column) => isSumOf(sheet, row, column, [from, to]));
    if (closes || (!isFirstWhole && row === suspects[0].row)) found.add(row);
    edge = row;
  }
  return found;
}

function isSumOf({ figures }: Sheet, row: number, column: number, [from, to]: [number, number]): boolean {
  const figure = figures[column].at(row);
  const { value, addends } = minus(figures[column].sumBefore(to), figures[column].sumBefore(from));
  return isExactly(figure, value) || (Math.abs(figure) >= LEAST_ROUNDED && Math.abs(figure - value) <= addends / 2);
}

/** Where most rows lack a name and few of those close a run, that is just a column which is often blank. */
export function withoutCommonGaps(sheet: Sheet, suspects: Suspect[], closing: Set<number>): Suspect[] {
  const isGap = ({ label, hasGaps }: Suspect): boolean => !label && hasGaps;
  const gaps = suspects.filter(isGap);
  const isCommon = 2 * gaps.length > sheet.length + 1;
  const areTotals = 4 * gaps.filter(({ row }) => closing.has(row)).length >= 3 * gaps.length;
  return isCommon && !areTotals ? suspects.filter((suspect) => !isGap(suspect)) : suspects;
}
