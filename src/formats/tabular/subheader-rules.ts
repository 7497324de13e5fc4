// Whether a row right under a header is no data: units, questions or a second row of names.
import type { Rule } from '../rule.js';
import { isYear, kindOfCell, wordCount } from './cells.js';
import { seriesOf, textsAboveTheirLike, valuesAboveTheirLike, type Heading } from './header-signs.js';
import { isHeadingWord, isUnit } from './heading-words.js';
import { styleOf } from './name-signs.js';
import { columnOf, filledCells, hasValues, kindsOf, valueColumns, type CellRow } from './rows.js';

/** As `15s` and `%d` are. */
const FORMAT = /^(?:%[\d.]*|\d+)[a-z]$/i;
const BRACKETED = /^[[(][^"',]*[\])]$/;
/** As pivot tables and web analytics write it. */
const NO_VALUE =
  /^[[(](?:blank|empty|none|null|not set|not provided|direct|other|unknown|deleted|removed|redacted)[\])]$/i;
const THOUSANDS = /^\(?[$£€]?'?000s?\)?$/;
/** `1000 t`, `100 km`, `1/min`, `1 000`, `0-100` and `2015=100`. */
const SCALE = /^(?:1(?:[ .,']?0)* ?[^\d\s.,+-].*|1(?: 000)+|[01] ?[-–] ?\d+|\d{4} ?= ?100)$/;
const UNIT_ROW = /^(?:units?|(?:maß)?einheit|unité|unidade?|unità|eenheid|enhet):?$/i;
const RESPONSE = /^(?:Open-Ended )?Response$/;
const FULL_MARKS = /^(?:points possible|possible points|full marks|marks available):?$/i;
const TYPE =
  /^(?:str|string|text|n?(?:var)?char|u?int\d*|integer|bigint|long|float\d*|double|decimal|numeric|number|bool|boolean|date|datetime|timestamp)(?:\([\d, ]+\))?$/i;

export interface Under extends Heading {
  header: CellRow;
  /** Its texts that stand above numbers or dates, by column. */
  words: Map<number, string>;
  /** The two rows after it. */
  next: CellRow[];
  followsSubheader: boolean;
}

/** One word in a column of numbers is as likely a value, such as `timeout`, so it needs a second sign. */
export const SUBHEADER_RULES: Rule<Under, 'subheader' | 'data'>[] = [
  {
    verdict: 'subheader',
    because: 'it has units in brackets',
    holds: (under) => !hasValues(under.row) && isMostly(under, (cell) => BRACKETED.test(cell) && !NO_VALUE.test(cell)),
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
    holds: ({ row, below }) => isNumbering(row) && below.length > 1 && below.every(isUnlikeNumbering),
  },
  {
    verdict: 'subheader',
    because: 'it has a type for each column',
    holds: (under) => isMostly(under, (cell) => TYPE.test(cell), Math.max(under.row.cells.length, 2)),
  },
  {
    verdict: 'subheader',
    because: 'it says where a survey has its responses',
    holds: ({ row, below }) =>
      row.cells[0] === '' &&
      !hasValues(row) &&
      row.cells.some((cell, column) => RESPONSE.test(cell) && !columnOf(below, column).includes(cell)),
  },
  {
    verdict: 'subheader',
    because: 'it has the full marks of a gradebook',
    holds: ({ row, below }) => hasFullMarks(row) && !below.some(hasFullMarks),
  },
  { verdict: 'subheader', because: 'it says that the figures are in thousands', holds: hasThousands },
  { verdict: 'subheader', because: 'it has a unit or a scale above plain numbers', holds: hasScales },
  { verdict: 'subheader', because: 'it has no name, and long phrases above short values', holds: hasOnlyPhrases },
  {
    verdict: 'subheader',
    because: 'it has no name, and names the columns that the header does not',
    holds: fillsHeader,
  },
  {
    verdict: 'subheader',
    because: 'it has no name, and a year above each column of other numbers',
    holds: hasOnlyYears,
  },
  { verdict: 'subheader', because: 'it is a second level of names, as pandas writes one', holds: isSecondLevel },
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
    because: 'it has years, dates or a scale above other values',
    holds(under) {
      const series = seriesOf(under);
      const isNamed = under.row.cells[0] !== '' && !isHeadingWord(under.row.cells[0]);
      return series.length > 1 && (!isNamed || series.some((column) => columnOf(under.below, column).length > 0));
    },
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

/** `000` is a code too, among others with a leading zero. */
function hasThousands({ row, below }: Under): boolean {
  const isScale = (cell: string, column: number): boolean =>
    THOUSANDS.test(cell) && !columnOf(below, column).some((other) => /^\D?0\d/.test(other));
  const isOrdinary = (cell: string): boolean => /^-?[\d.]*[1-9]/.test(cell);
  return row.cells[0] === '' && row.cells.some(isScale) && !row.cells.some(isOrdinary);
}

/** Whether a row lacks the first cell, which all those below it have. */
function isNameless({ row, below }: Under): boolean {
  return row.cells[0] === '' && below.length > 1 && below.every(({ cells }) => cells[0] !== '');
}

/** A bare `1000` needs a word beside it. */
function hasScales(under: Under): boolean {
  const { row, below, words } = under;
  const isPlain = (cell: string): boolean => /^-?[\d.,]+$/.test(cell) || kindOfCell(cell) === 'void';
  const isScale = (cell: string, column: number): boolean =>
    (SCALE.test(cell) || (cell === '1000' && words.size > 0)) && columnOf(below, column).every(isPlain);
  const isNoValue = (cell: string, column: number): boolean =>
    column === 0 || cell === '' || words.has(column) || isScale(cell, column);
  return (isNameless(under) || UNIT_ROW.test(row.cells[0])) && row.cells.some(isScale) && row.cells.every(isNoValue);
}

/** As the questions of a survey stand above its answers, which repeat. */
function hasOnlyPhrases(under: Under): boolean {
  const { row, below } = under;
  const phrased = [...row.cells.keys()].filter((column) => row.cells[column] !== '');
  const isPhrase = (column: number): boolean =>
    wordCount(row.cells[column]) > 1 &&
    columnOf(below, column).every((other) => 2 * other.length < row.cells[column].length);
  const repeats = (column: number): boolean => new Set(columnOf(below, column)).size < columnOf(below, column).length;
  return (
    isNameless(under) && !hasValues(row) && phrased.length > 1 && phrased.every(isPhrase) && phrased.every(repeats)
  );
}

/** As the choices of a question do, which has its own name above the first of them. */
function fillsHeader(under: Under): boolean {
  const { header, row, below } = under;
  const used = [...header.cells.keys()].filter((column) => column > 0 && columnOf(below, column).length > 0);
  const isChoice = (column: number): boolean => !!row.cells[column] && !!row.cells[column - 1];
  const unnamed = used.filter((column) => header.cells[column] === '');
  return isNameless(under) && !hasValues(row) && unnamed.length > 0 && unnamed.every(isChoice);
}

function hasOnlyYears({ row, below }: Under): boolean {
  const [name, ...cells] = row.cells;
  const isNearYear = (cell: string): boolean => Math.abs(Number(cell) - 2000) < 500;
  const isOfYear = (cell: string, at: number): boolean => isYear(cell) && !columnOf(below, at + 1).some(isNearYear);
  return name === '' && cells.length > 1 && cells.every(isOfYear) && below.every((other) => other.cells[0] !== '');
}

/** The index has no name in the header then, but a row to itself. */
function isSecondLevel({ header, row, next, below }: Under): boolean {
  const isLoneName = (other: CellRow): boolean => filledCells(other).length === 1 && kindsOf(other)[0] === 'text';
  if (header.cells[0] !== '' || next.length < 2 || !isLoneName(next[0]) || isLoneName(row)) return false;
  const hasTwins = header.cells.some((name, column) => name !== '' && name === header.cells[column + 1]);
  const namesLevels = [row, next[0]].every(({ cells }) => isHeadingWord(cells[0]));
  return (hasTwins || namesLevels) && below.filter(isLoneName).length === 1 && !row.cells.slice(1).includes('');
}

export function hasFullMarks(row: CellRow): boolean {
  return FULL_MARKS.test(filledCells(row).at(0)?.trim() ?? '');
}

export function isNumbering({ cells }: CellRow): boolean {
  return cells.length > 2 && cells.every((cell, column) => [`${column + 1}`, `(${column + 1})`].includes(cell));
}

/** `1,2,3` is a likely row of data, so in so narrow a table one stray word below it shows nothing. */
function isUnlikeNumbering(row: CellRow): boolean {
  const kinds = kindsOf(row);
  const others = kinds.filter((kind) => kind === 'text' || kind === 'date');
  return kinds.length > 3 ? others.length > 0 : others.length > 1 || ['text', 'date'].includes(kinds[0]);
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
  // A first column of numbers holds codes, and `Lobby` may be one of them.
  const areTitles = !words.has(0) && filledCells(row).every((cell) => /^[A-Z][^A-Z\d]{2}/.test(cell));
  return others.some(isName) || areTitles;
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
