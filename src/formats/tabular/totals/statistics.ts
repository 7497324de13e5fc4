// The rows that close a table with its mean, its extremes and the like. Their words also name ratings and people, so
// they count only here, and only if the figures bear them out.
import { isNearly } from './figures.js';
import { isBare, MEANS } from './labels.js';
import type { Sheet } from './sheet.js';
import type { Total } from './suspects.js';

/** An `other` one, such as a spread or a total, is not checked. */
type Statistic = 'mean' | 'least' | 'most' | 'other';

interface Closing {
  row: number;
  statistic: Statistic;
}

const MEAN = `(?:${MEANS.join('|')})`;
const WORDINGS: [Statistic, RegExp][] = [
  ['mean', new RegExp(String.raw`^(?:(?!above|below|moving|rolling)\S+ )?${MEAN}(?: \S+)?$`)],
  ['least', /^(?:min|minimum|lowest)(?: \S+)?$/],
  ['most', /^(?:max|maximum|highest)(?: \S+)?$/],
  ['other', /^(?:median|mode|range|count|n|high|low|variance|sem?|sd|st(?:d|andard)?\.? ?(?:dev\w*|err\w*)?)$/],
];
const ENDS_IN_MEAN = new RegExp(`${MEAN}[.:]?$`, 'i');
const MOST_ROWS = 10;
/** Of fewer figures, one is too often the mean of the others. */
const FEWEST_FIGURES = 3;

/** The most such rows up to `last` that the rows above them bear out. */
export function closingStatistics(sheet: Sheet, last: number): Total[] {
  // A total with no label may follow them.
  const isNameless = last > 0 && sheet.isVoid(last, 0) && !sheet.isVoid(last - 1, 0);
  const column = isNameless && !sheet.labels.has(last) ? 0 : sheet.cells(last).findIndex(Boolean);
  const worded: Closing[] = [];
  for (let row = last; row > Math.max(last - MOST_ROWS, 0); row--) {
    const isTotal = isBare(sheet.labels.get(row)) || (row === last && isNameless && column === 0);
    const statistic = isTotal ? 'other' : statisticOf(sheet.cells(row)[column]);
    if (!statistic) break;
    worded.unshift({ row, statistic });
  }
  const runs = worded.map((_, start) => worded.slice(start));
  const run = runs.find((rows) => isBorneOut(sheet, rows) && !areNames(sheet, column, rows)) ?? [];
  return run.map(({ row }) => ({ row, because: 'it is a statistic of the rows above', columns: [column] }));
}

function statisticOf(cell = ''): Statistic | undefined {
  const text = cell.toLowerCase().replace(/[.:]$/, '');
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0];
}

/** Whether they have a mean or both extremes, and in some column all of those are right. */
function isBorneOut(sheet: Sheet, rows: Closing[]): boolean {
  const has = (wanted: Statistic): boolean => rows.some(({ statistic }) => statistic === wanted);
  const areRightIn = (column: number): boolean => {
    const above = sheet.figures[column].all().subarray(0, rows[0].row);
    return rows.every(({ row, statistic }) => isStatisticOf(above, statistic, sheet.figure(row, column)));
  };
  return (has('mean') || (has('least') && has('most'))) && sheet.roles.figures.some(areRightIn);
}

/** As a label is that another row has too, or `Average` beside `Above average`, or `Mean Machine` by itself. */
function areNames({ columns }: Sheet, column: number, rows: Closing[]): boolean {
  const cells = columns[column].strings();
  const isRepeated = ({ row }: Closing): boolean => cells.indexOf(cells[row]) !== cells.lastIndexOf(cells[row]);
  const isLoneName = rows.length === 1 && !ENDS_IN_MEAN.test(cells[rows[0].row]);
  return isLoneName || rows.some(isRepeated) || cells.some((cell) => /^(?:above|below) /i.test(cell));
}

/** A blank cell is 0 among the figures, as a zero is, so a statistic may take those in or not. */
function isStatisticOf(figures: Float64Array, statistic: Statistic, figure: number): boolean {
  const filled = figures.filter((other) => other !== 0);
  const readings = [filled, figures].filter(({ length }) => length >= FEWEST_FIGURES);
  const isTelling = filled.length >= FEWEST_FIGURES || (filled.length > 1 && String(figure).length > 1);
  if (!isTelling || readings.length === 0) return false;
  const sum = filled.reduce((total, other) => total + other, 0);
  if (statistic === 'mean') return readings.some(({ length }) => isNearly(figure, sum / length, 1));
  const isBeyond = (other: number): boolean => (statistic === 'least' ? other < figure : other > figure);
  return statistic === 'other' || (figures.includes(figure) && !filled.some(isBeyond));
}
