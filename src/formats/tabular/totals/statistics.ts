// The rows that close a table with its mean, its extremes and the like.
import { range } from '../../../kernel/ranges.js';
import { isNearly } from './figures.js';
import { extremeOf, isMean, rankOf, type Label } from './labels.js';
import type { Sheet } from './sheet.js';
import type { Total } from './suspects.js';

/** Of fewer figures, one is too often the mean of the others. */
const FEWEST_FIGURES = 3;

/** Each of several such rows up to `last`, if the rows above bear out a mean, or both extremes. `Max` alone is a name. */
export function closingStatistics(sheet: Sheet, last: number): Total[] {
  const { labels } = sheet;
  let first = last + 1;
  while (labels.get(first - 1)?.kind === 'statistic' || rankOf(labels.get(first - 1)) > 0) first--;
  const rows = [...range(first, last + 1)].filter((row) => labels.get(row)!.kind === 'statistic');
  if (rows.length < 2) return [];

  const isBorneOutIn = (column: number): boolean => {
    const above = sheet.figures[column].all().subarray(0, first);
    const right = rows.filter((row) => isStatisticOf(above, labels.get(row)!, sheet.figure(row, column)));
    return right.length > 1 || right.some((row) => isMean(labels.get(row)!));
  };
  if (!sheet.roles.figures.some(isBorneOutIn)) return [];
  return rows.map((row) => ({
    row,
    because: 'it is a statistic of the rows above',
    columns: [labels.get(row)!.column],
  }));
}

/** A blank cell is 0 among the figures, as a zero is, so a mean may count those or not. */
function isStatisticOf(figures: Float64Array, label: Label, figure: number): boolean {
  const filled = figures.filter((other) => other !== 0);
  if (figure === 0 || filled.length < FEWEST_FIGURES) return false;
  const sum = filled.reduce((total, other) => total + other, 0);
  if (isMean(label)) return [filled, figures].some(({ length }) => isNearly(figure, sum / length, 1));
  const side = extremeOf(label);
  return side !== 0 && filled.includes(figure) && filled.every((other) => (figure - other) * side >= 0);
}
