// Rows right under a header that are no data: units, questions, a second row of names, or a rule.
import { decide, type Rule } from '../rule.js';
import { isValue, isYear, wordCount } from './cells.js';
import {
  headingOf,
  seriesOf,
  textAboveValues,
  textsAboveTheirLike,
  valuesAboveTheirLike,
  type Heading,
} from './header-signs.js';
import { isHeadingWord, isUnit } from './heading-words.js';
import { styleOf } from './name-signs.js';
import { columnOf, filledCells, hasValues, isRepeat, kindsOf, valueColumns, type CellRow } from './rows.js';

const MOST_SUBHEADERS = 10;
/** As `15s` and `%d` are. */
const FORMAT = /^(?:%[\d.]*|\d+)[a-z]$/i;

interface Under extends Heading {
  header: CellRow;
  /** Its texts that stand above numbers or dates, by column. */
  words: Map<number, string>;
  /** The two rows after it. */
  next: CellRow[];
  followsSubheader: boolean;
}

/** One word in a column of numbers is as likely a value, such as `timeout`, so it needs a second sign. */
const RULES: Rule<Under, 'subheader' | 'data'>[] = [
  {
    verdict: 'subheader',
    because: 'it has units in brackets',
    holds: (under) => !hasValues(under.row) && isMostly(under, (cell) => /^[[(][^"',]*[\])]$/.test(cell)),
  },
  {
    verdict: 'subheader',
    because: 'it has a format for each column',
    holds: ({ row, below }) =>
      row.cells.length > 2 &&
      row.cells.every(
        (cell, column) => FORMAT.test(cell) && !columnOf(below, column).some((other) => FORMAT.test(other)),
      ),
  },
  {
    verdict: 'subheader',
    because: 'it numbers the columns',
    holds: ({ row, below }) =>
      isNumbering(row) && below.length > 1 && below.every((other) => kindsOf(other).includes('text')),
  },
  {
    verdict: 'data',
    because: 'it has numbers or dates like the rows below',
    holds: (under) => valuesAboveTheirLike(under).length >= Math.max(under.words.size, 1),
  },
  {
    verdict: 'subheader',
    because: 'it has units or names above numbers or dates',
    holds: ({ words, header }) =>
      [...words].some(
        ([column, word]) =>
          isUnit(word) || isHeadingWord(word) || word.endsWith('?') || isAkin(word, header.cells[column]),
      ),
  },
  {
    verdict: 'subheader',
    because: 'it has text above numbers or dates',
    holds: ({ words, followsSubheader }) => followsSubheader && words.size > 0,
  },
  { verdict: 'data', because: 'its cells come again below', holds: (under) => textsAboveTheirLike(under).length > 0 },
  {
    verdict: 'subheader',
    because: 'it has text above numbers or dates, and the row above it may be a note',
    holds: ({ words, header }) =>
      words.size > 0 && (hasValues(header) || wordCount(header.cells[0]) > 2 || header.cells[0].endsWith(':')),
  },
  {
    verdict: 'subheader',
    because: 'it starts a list of texts above numbers or dates',
    holds: ({ words, next, below }) =>
      below.length > 2 &&
      below.slice(2).every(hasValues) &&
      [...words].some(
        ([column, word]) =>
          new Set([word, ...next.filter((row) => kindsOf(row)[column] === 'text').map(({ cells }) => cells[column])])
            .size > 2,
      ),
  },
  {
    verdict: 'subheader',
    because: 'it has text above numbers or dates, and nothing like a row',
    holds: (under) => new Set(under.words.values()).size > 1 || (under.words.size > 0 && isUnlikeRows(under)),
  },
  {
    verdict: 'subheader',
    because: 'it has years or dates above other numbers',
    holds: (under) => seriesOf(under).length > 1,
  },
  {
    verdict: 'subheader',
    because: 'it has questions',
    holds: (under) => isMostly(under, (cell) => /\w \w.*\?$/.test(cell), /\d/.test(under.header.cells.join()) ? 1 : 2),
  },
  {
    verdict: 'subheader',
    because: 'it has more names',
    holds: (under) => filledCells(under.row).length > 1 && isMostly(under, isHeadingWord, 2),
  },
  {
    verdict: 'subheader',
    because: 'it has names where the header has none',
    holds: ({ header, row, below }) => {
      const isNew = (cell: string, column: number): boolean =>
        cell === '' || (!header.cells[column] && kindsOf(row)[column] === 'text');
      return (
        row.cells.every(isNew) &&
        valueColumns(header, below).some((column) => header.cells[column] !== '') &&
        below.every(hasValues)
      );
    },
  },
];

/** The last of the rows under the header that are no data, and what shows it. */
export function findSubheader(header: CellRow, body: CellRow[]): { row: CellRow; because: string } | undefined {
  if (body.length > 1 && startsAsData(body[0], body[1])) return undefined;
  const rows = headingOf(header, body).below;
  // Rows of words would outvote the few rows of a short table, so each is measured against the rows of values.
  const firstValues = rows.findIndex((row) => kindsOf(row).some(isValue));
  let found: { row: CellRow; because: string } | undefined;
  for (const [index, row] of rows.slice(0, MOST_SUBHEADERS).entries()) {
    const heading = headingOf(
      row,
      rows.slice(
        firstValues > index && firstValues <= MOST_SUBHEADERS && firstValues < rows.length - 1
          ? firstValues
          : index + 1,
      ),
    );
    if (heading.below.length === 0 || isRepeat(row, header)) break;
    const isFilled = (column: number): boolean =>
      columnOf(heading.below, column).length >= Math.min(heading.below.length, 2);
    const words = new Map(
      textAboveValues(heading)
        .filter(isFilled)
        .map((column) => [column, row.cells[column]]),
    );
    const decision = decide(RULES, {
      ...heading,
      header,
      words,
      next: rows.slice(index + 1, index + 3),
      followsSubheader: found !== undefined,
    });
    if (decision?.verdict === 'subheader' || (found && isRule(row, header)))
      found = { row, because: (found ?? decision!).because };
    else break;
  }
  return found;
}

/** Whether two rows have digits in the same columns, and in one of them a plain number or date. Most first rows do. */
function startsAsData({ cells }: CellRow, next: CellRow): boolean {
  const isPlain = (cell: string): boolean => /^-?\d[-\d.]*(?:T\d.*)?$/.test(cell) && !isYear(cell);
  const pairs = cells.map((cell, column) => [cell, next.cells.at(column) ?? '']).filter((pair) => !pair.includes(''));
  const isNumberAboveNumber = ([cell, other]: string[]): boolean =>
    isPlain(cell) && isPlain(other) && cell.includes('-', 1) === other.includes('-', 1);
  return pairs.every(([cell, other]) => /\d/.test(cell) === /\d/.test(other)) && pairs.some(isNumberAboveNumber);
}

function isNumbering({ cells }: CellRow): boolean {
  return cells.length > 3 && cells.every((cell, column) => cell === String(column + 1));
}

/** A short dash is a missing value, unless each is as long as the name above it. */
export function isRule(row: CellRow, header: CellRow): boolean {
  const filled = filledCells(row);
  if (!filled.every((cell) => /^[-=─━═_:+| ┼╪├┤]+$/.test(cell))) return false;
  const isUnderlining = row.cells.every((cell, column) => cell.length === header.cells[column]?.length);
  const isAcross = filled.length >= filledCells(header).length || row.cells.length === 1;
  return isAcross && filled.some((cell) => cell.length >= (isUnderlining ? 2 : 3));
}

/** Whether the cells beside a row's one word are blank or names, or all of its cells are written as titles are. */
function isUnlikeRows({ row, below, words }: Under): boolean {
  const others = [...row.cells.entries()].filter(([column]) => !words.has(column) && kindsOf(row)[column] !== 'void');
  if ([...words.keys()].some((column) => below.some((other) => kindsOf(other)[column] === 'text'))) return false;
  if (others.length === 0) return !words.has(0);
  const isName = ([column, cell]: [number, string]): boolean => {
    const cells = columnOf(below, column);
    const isAboveCodes = cells.length > 1 && !/\d/.test(cell) && cells.every((other) => /\d/.test(other));
    const isOtherCase = cells.length > 1 && cells.every((other) => styleOf(other) !== styleOf(cell));
    return isAboveCodes || isOtherCase || (isHeadingWord(cell) && !cells.some(isHeadingWord));
  };
  return others.some(isName) || filledCells(row).every((cell) => /^[A-Z][^A-Z\d]{2}/.test(cell));
}

/** Whether at least half of the row's cells pass a test that no cell below them does. */
function isMostly({ row, below }: Heading, test: (cell: string) => boolean, fewest = 1): boolean {
  const passing = row.cells.filter((cell, column) => test(cell) && !columnOf(below, column).some(test));
  return passing.length >= fewest && 2 * passing.length >= filledCells(row).length;
}

/** Whether a text says again what the name above it says, as a label does for a variable. */
function isAkin(text: string, name = ''): boolean {
  const [own, other] = [text, name].map((each) => each.toLowerCase().replace(/[\s_.]/g, ''));
  return other.length > 2 && own.length > 2 && (own.includes(other) || other.includes(own));
}
