// What numbers and dates show about whether a row is the header of the rows below it.
import type { Rule } from '../rule.js';
import { isYear } from './cells.js';
import { isHeadingWord } from './heading-words.js';
import { columnOf, isRepeat, kindOfColumn, kindsOf, valueColumns, type CellRow } from './rows.js';

export interface Heading {
  row: CellRow;
  /** Without repeats of the row. */
  below: CellRow[];
}

/** A row is measured against so many below it. */
const ROWS_BELOW = 20;
const ADDRESS = /^[.~]?\/|:\/\/|\w@\w|^\d+(?:\.\d+){3}/;

export function headingOf(row: CellRow, below: CellRow[]): Heading {
  return { row, below: below.slice(0, ROWS_BELOW).filter((other) => row.cells.length === 1 || !isRepeat(other, row)) };
}

/** Signs that hold for any query. */
export const SIGNS_IN_VALUES: Rule<Heading, 'header'>[] = [
  {
    verdict: 'header',
    because: 'it has text above numbers or dates',
    holds: (heading) =>
      textAboveValues(heading).length > valuesAboveTheirLike(heading).length + textsAboveTheirLike(heading).length,
  },
  {
    verdict: 'header',
    because: 'it has dates above numbers',
    holds: (heading) => datesOf(heading).length > 0 && valuesAboveTheirLike(heading).length === 0,
  },
  {
    verdict: 'header',
    because: 'it has a blank corner above row numbers',
    holds: ({ row, below }) =>
      row.cells[0] === '' &&
      below.length > 1 &&
      ['0', '1'].includes(below[0].cells[0]) &&
      below.every(({ cells }, index) => cells[0] === String(Number(below[0].cells[0]) + index)) &&
      row.cells.slice(1).every((cell, index) => cell === String(index) || kindsOf(row)[index + 1] === 'text'),
  },
];

/** A row of data may have such numbers too, as `chr1,2000,2010` does. */
export const SIGN_IN_SERIES: Rule<Heading, 'header'> = {
  verdict: 'header',
  because: 'it has a series, such as of years, above other numbers',
  holds: (heading) =>
    seriesOf(heading).length > 0 && valuesAboveTheirLike(heading).length + textsAboveTheirLike(heading).length === 0,
};

/** The columns in which the row has a text that does not come again, above numbers or dates. */
export function textAboveValues({ row, below }: Heading): number[] {
  return valueColumns(row, below).filter(
    (column) => kindsOf(row)[column] === 'text' && !columnOf(below, column).includes(row.cells[column]),
  );
}

/** The columns in which the row has a number above numbers, or a date above dates, that is no part of a series. */
export function valuesAboveTheirLike(heading: Heading): number[] {
  const { row, below } = heading;
  const series = new Set(seriesOf(heading));
  return valueColumns(row, below).filter(
    (column) => kindsOf(row)[column] === kindOfColumn(below, column) && !series.has(column),
  );
}

/** The columns in which the row has a text that comes again below, or a path or an address above others. */
export function textsAboveTheirLike({ row, below }: Heading): number[] {
  return [...row.cells.keys()].filter((column) => {
    const cell = row.cells[column];
    if (kindsOf(row)[column] !== 'text' || below.length === 0) return false;
    const cells = columnOf(below, column);
    return cells.includes(cell)
      ? cell.length > 1 && !isHeadingWord(cell)
      : ADDRESS.test(cell) && cells.some((other) => ADDRESS.test(other));
  });
}

/** The columns of a wide table: those that the row labels with dates, years in steps or a scale, above other numbers. */
export function seriesOf(heading: Heading): number[] {
  return [...datesOf(heading), ...yearsOf(heading), ...scaleOf(heading)];
}

function datesOf(heading: Heading): number[] {
  const dates = aboveOthers(heading, (column) => kindsOf(heading.row)[column] === 'date');
  return dates.length > 1 || dates.some((column) => kindOfColumn(heading.below, column) === 'number') ? dates : [];
}

function yearsOf(heading: Heading): number[] {
  const { cells } = heading.row;
  const years = aboveOthers(heading, (column) => isYear(cells[column]));
  const steps = years.slice(1).map((column, index) => Math.abs(Number(cells[column]) - Number(cells[years[index]])));
  return steps.some((step) => step > 0) && steps.every((step) => step <= 10 * steps.length) ? years : [];
}

/** Of the columns that pass a test, those that hold neither dates nor years below the row. */
function aboveOthers({ row, below }: Heading, test: (column: number) => boolean): number[] {
  return [...row.cells.keys()]
    .filter(test)
    .filter(
      (column) =>
        kindOfColumn(below, column) !== 'date' && 2 * columnOf(below, column).filter(isYear).length <= below.length,
    );
}

/** The columns of four or more numbers in equal steps, as months or wavelengths are, above rows that have no such. */
function scaleOf({ row, below }: Heading): number[] {
  const columns = [...row.cells.keys()].filter((column) => kindsOf(row)[column] === 'number');
  const hasSteps = ({ cells }: CellRow): boolean => {
    const [first, second, ...rest] = columns.map((column) => Number(cells[column]));
    return second > first && rest.every((number, index) => number === second + (index + 1) * (second - first));
  };
  if (columns.length < 4 || below.length < 2 || !hasSteps(row) || below.some(hasSteps)) return [];
  // Among ratings, 1,2,3,4 is a row like any other.
  const isRatings = row.cells[0] === '1' && [row, ...below].every(({ cells }) => /^(?:\d,){3,4}\d$/.test(cells.join()));
  return (Number(row.cells[columns[1]]) <= 2 && !isRatings) || isHeadingWord(row.cells[0]) ? columns : [];
}
