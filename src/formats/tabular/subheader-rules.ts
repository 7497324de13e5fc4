// Whether a row right under a header is no data: units, questions or a second row of names.
import type { Rule } from '../rule.js';
import { wordCount } from './cells.js';
import { seriesOf, textsAboveTheirLike, valuesAboveTheirLike } from './header-signs.js';
import { isHeadingWord, isUnit } from './heading-words.js';
import { columnOf, filledCells, hasValues, kindsOf, valueColumns } from './rows.js';
import {
  fillsHeader,
  hasFullMarks,
  hasOnlyPhrases,
  hasOnlyYears,
  hasScales,
  hasThousands,
  isAkin,
  isMostly,
  isNumbering,
  isSecondLevel,
  isUnlikeNumbering,
  isUnlikeRows,
  namesIndex,
  type Under,
} from './subheader-signs.js';

/** As `15s` and `%d` are. */
const FORMAT = /^(?:%[\d.]*|\d+)[a-z]$/i;
const BRACKETED = /^[[(][^"',]*[\])]$/;
/** As pivot tables and web analytics write it. */
const NO_VALUE =
  /^[[(](?:blank|empty|none|null|not set|not provided|direct|other|unknown|deleted|removed|redacted)[\])]$/i;
const RESPONSE = /^(?:Open-Ended )?Response$/;
const TYPE =
  /^(?:str|string|text|n?(?:var)?char|u?int\d*|integer|bigint|long|float\d*|double|decimal|numeric|number|bool|boolean|date|datetime|timestamp)(?:\([\d, ]+\))?$/i;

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
  { verdict: 'subheader', because: 'it has only the name of the first column', holds: namesIndex },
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
