// The row with which a batch file closes, so that its receiver can check that it has every row.
import { range } from '../../../kernel/ranges.js';
import { decide, type Rule } from '../../rule.js';
import { exactDigits } from './figures.js';
import type { Sheet } from './sheet.js';
import type { Total } from './suspects.js';

/** A last row that has the number of rows in one of its cells. */
interface Counting {
  sheet: Sheet;
  row: number;
  /** The column of that cell. */
  column: number;
}

const COUNT_LABEL =
  /^(?:(?:total|number of|no\. of)[ _]?)?(?:(?:rows?|records?|lines?|entries|items)(?:[ _]?count)?|count|trailer|trl|footer|eof|anzahl) ?:?$/i;
/** A count may take in the header and the trailer. */
const MOST_EXTRA_ROWS = 2;

const RULES: Rule<Counting, 'total'>[] = [
  { verdict: 'total', because: 'it is labelled as a count, and has the number of rows', holds: hasCountLabel },
  {
    verdict: 'total',
    because: 'it is the only one of its type, and has the number of rows and their sum',
    holds: (counting) => isOfOwnType(counting) && hasSum(counting),
  },
];

/** `rowsAbove` is how many rows the input has above this one, of which the sheet may hold only the last. */
export function findTrailer(sheet: Sheet, row: number, rowsAbove: number): Total | undefined {
  const isCount = (cell: string): boolean =>
    /^\d+$/.test(cell) && Number(cell) >= rowsAbove && Number(cell) <= rowsAbove + MOST_EXTRA_ROWS;
  const column = sheet.cells(row).findIndex((cell, at) => at > 0 && isCount(cell));
  const decision = rowsAbove > 1 && column > 0 ? decide(RULES, { sheet, row, column }) : undefined;
  return decision && { row, because: decision.because, columns: [0] };
}

/** In a list of metrics, `rows` is a name like the others, and has such a value by chance. */
function hasCountLabel({ sheet, row, column }: Counting): boolean {
  const cells = sheet.cells(row);
  const isSure = Number(cells[column]) === row || /^t|[ _]/i.test(cells[0]) || Number(cells[column]) > 9;
  return COUNT_LABEL.test(cells[0]) && isSure && !namesAbove(sheet, row).some((name) => COUNT_LABEL.test(name));
}

/** The first row may have a type of its own too, as a header record does. */
function isOfOwnType({ sheet, row }: Counting): boolean {
  const types = new Set(namesAbove(sheet, row).slice(row > 2 ? 1 : 0));
  return types.size === 1 && !types.has(sheet.cells(row)[0]);
}

/** A sum of one digit is too often chance. */
function hasSum({ sheet, row, column }: Counting): boolean {
  return sheet.roles.figures.some((summed) => {
    const { value, addends } = sheet.figures[summed].sumBefore(row);
    const isSum = (at: number): boolean => at !== column && exactDigits(sheet.figure(row, at), value) > 0;
    return addends > 1 && Math.abs(value) >= 10 && [...sheet.columns.keys()].some(isSum);
  });
}

function namesAbove(sheet: Sheet, row: number): string[] {
  return [...range(0, row)].map((above) => sheet.columns[0].at(above));
}
