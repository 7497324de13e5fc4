// The rows that close a table with its mean, its extremes and the like. Their words also name ratings and people, so
// they count only here, and only if the figures bear them out.
import { isNearly } from './figures.js';
import { rankOf } from './labels.js';
import type { Sheet } from './sheet.js';
import type { Total } from './suspects.js';

type Statistic = 'mean' | 'least' | 'most' | 'other';

const WORDINGS: [Statistic, RegExp][] = [
  [
    'mean',
    /^(?:(?!above|below|moving|rolling)\S+ )?(?:average|avg|mean|mittelwert|durchschnitt|moyenne|promedio)(?: \S+)?$/,
  ],
  ['least', /^(?:min|minimum|lowest)(?: \S+)?$/],
  ['most', /^(?:max|maximum|highest)(?: \S+)?$/],
  ['other', /^(?:median|mode|range|count|n|high|low|variance|sem?|sd|st(?:d|andard)?\.? ?(?:dev(?:iation)?)?)$/],
];
const MOST_ROWS = 10;
/** Of fewer figures, one is too often the mean of the others. */
const FEWEST_FIGURES = 3;

/** Such rows up to `last`, if one has the mean of the rows above, or two have their extremes. */
export function closingStatistics(sheet: Sheet, last: number): Total[] {
  const column = sheet.cells(last).findIndex(Boolean);
  const statistics = new Map<number, Statistic>();
  let first = last + 1;
  for (; first > Math.max(last - MOST_ROWS, 0); first--) {
    const statistic = statisticOf(sheet.cells(first - 1)[column]);
    if (statistic) statistics.set(first - 1, statistic);
    else if (rankOf(sheet.labels.get(first - 1)) === 0) break;
  }
  const rows = [...statistics.keys()];
  if (rows.length === 0 || areCategories(sheet, column, rows)) return [];

  const isBorneOutIn = (own: number): boolean => {
    const above = sheet.figures[own].all().subarray(0, first);
    const right = rows.filter((row) => isStatisticOf(above, statistics.get(row)!, sheet.figure(row, own)));
    const shown = new Set(right.map((row) => statistics.get(row)));
    return shown.has('mean') || (shown.has('least') && shown.has('most'));
  };
  if (!sheet.roles.figures.some(isBorneOutIn)) return [];
  return rows.map((row) => ({ row, because: 'it is a statistic of the rows above', columns: [column] }));
}

function statisticOf(cell = ''): Statistic | undefined {
  const text = cell.toLowerCase().replace(/[.:]$/, '');
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0];
}

/** Whether another row has one of these rows' labels, or ranks itself against one, as `Above average` does. */
function areCategories({ columns }: Sheet, column: number, rows: number[]): boolean {
  const cells = columns[column].strings();
  const isRepeated = (row: number): boolean => cells.indexOf(cells[row]) !== cells.lastIndexOf(cells[row]);
  return rows.some(isRepeated) || cells.some((cell) => /^(?:above|below) /i.test(cell));
}

/** A blank cell is 0 among the figures, as a zero is, so a mean may count those or not. */
function isStatisticOf(figures: Float64Array, statistic: Statistic, figure: number): boolean {
  const filled = figures.filter((other) => other !== 0);
  if (statistic === 'other' || figure === 0 || filled.length < FEWEST_FIGURES) return false;
  const sum = filled.reduce((total, other) => total + other, 0);
  if (statistic === 'mean') return [filled, figures].some(({ length }) => isNearly(figure, sum / length, 1));
  return (
    filled.includes(figure) && filled.every((other) => (statistic === 'least' ? figure <= other : figure >= other))
  );
}
