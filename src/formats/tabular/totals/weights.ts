// A figure against the sizes of the others in its column, where their sum cannot be had or need not be.
import { range } from '../../../kernel/ranges.js';
import { isExactly } from './figures.js';
import { isBare } from './labels.js';
import type { Sheet } from './sheet.js';
import type { Suspect } from './suspects.js';

export interface Weights {
  rows: number;
  /** For each column, the sum of its figures' sizes. */
  sums: number[];
}

/** Over fewer rows, an ordinary figure may outweigh the others. */
const ROWS_TO_OUTWEIGH = 20;
const NEIGHBOURS = 8;
const NEAR = 0.01;

export function weightsOf(sheet: Sheet, leftOut: readonly { row: number }[]): Weights {
  const sums = sheet.figures.map((figures, column) => {
    if (!sheet.roles.figures.includes(column)) return 0;
    const all = figures.all();
    let weight = 0;
    for (let row = 0; row < all.length; row++) weight += Math.abs(all[row]);
    return leftOut.reduce((rest, { row }) => rest - Math.abs(all[row]), weight);
  });
  return { rows: sheet.length - leftOut.length, sums };
}

export function outweighs(sheet: Sheet, { row, figures }: Suspect, { rows, sums }: Weights): boolean {
  return (
    rows >= ROWS_TO_OUTWEIGH &&
    figures.some((column) => sums[column] > 0 && Math.abs(sheet.figure(row, column)) >= sums[column])
  );
}

/** Whether a row has a figure as large as the sum of those above it, or for the first below it. Few do, and so few need more. */
export function outdoesNeighbours(sheet: Sheet, row: number, last: number): boolean {
  const near =
    row === 0
      ? [...range(1, Math.min(last, NEIGHBOURS) + 1)]
      : [...range(Math.max(row - NEIGHBOURS, 0), row)].filter((other) => !isBare(sheet.labels.get(other))).reverse();
  return (
    near.length > 1 &&
    sheet.columns.some((_, column) => {
      let rest = Math.abs(sheet.figure(row, column));
      // In a series that doubles, each is the sum of those before it.
      if (rest === 0 || rest === 2 * sheet.figure(near[0], column)) return false;
      rest *= 1 + 1e-9;
      return near.every((other) => (rest -= Math.abs(sheet.figure(other, column))) >= 0);
    })
  );
}

/** Whether the other rows add up to a multiple of a grand total, as they do where subtotals have only a group's name. */
export function hidesSubtotals(sheet: Sheet, row: number, totals: readonly { row: number }[]): boolean {
  const weights = weightsOf(sheet, totals);
  const isMultiple = (times: number): boolean =>
    holdsForFigures(sheet, row, weights, (figure, sum) => isExactly(times * figure, sum));
  return weights.rows >= 4 && [2, 3].some(isMultiple);
}

/** Whether the other rows add up to nearly this one, as they do where they are rounded or a small one is withheld. */
export function isNearlyAll(sheet: Sheet, row: number): boolean {
  const weights = weightsOf(sheet, [{ row }]);
  const isNear = (figure: number, sum: number): boolean => Math.abs(figure - sum) <= NEAR * figure;
  return weights.rows >= 3 && holdsForFigures(sheet, row, weights, isNear);
}

function holdsForFigures(
  sheet: Sheet,
  row: number,
  { sums }: Weights,
  test: (figure: number, sum: number) => boolean,
): boolean {
  const columns = sheet.roles.figures.filter((column) => sheet.figure(row, column) !== 0);
  return columns.length > 0 && columns.every((column) => test(sheet.figure(row, column), sums[column]));
}
