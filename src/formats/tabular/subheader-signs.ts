// What a row right under a header looks like, measured against the rows below it.
import { isYear, kindOfCell, wordCount } from './cells.js';
import type { Heading } from './header-signs.js';
import { isHeadingWord } from './heading-words.js';
import { styleOf } from './name-signs.js';
import { columnOf, filledCells, hasValues, kindsOf, type CellRow } from './rows.js';

const THOUSANDS = /^\(?[$£€]?'?000s?\)?$/;
/** `1000 t`, `100 km`, `1/min`, `1 000`, `0-100` and `2015=100`. */
const SCALE = /^(?:1(?:[ .,']?0)* ?[^\d\s.,+-].*|1(?: 000)+|[01] ?[-–] ?\d+|\d{4} ?= ?100)$/;
const UNIT_ROW = /^(?:units?|(?:maß)?einheit|unité|unidade?|unità|eenheid|enhet):?$/i;
const FULL_MARKS = /^(?:points possible|possible points|full marks|marks available):?$/i;

export interface Under extends Heading {
  header: CellRow;
  /** Its texts that stand above numbers or dates, by column. */
  words: Map<number, string>;
  /** The two rows after it. */
  next: CellRow[];
  followsSubheader: boolean;
}

/** `000` is a code too, among others with a leading zero. */
export function hasThousands({ row, below }: Under): boolean {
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
export function hasScales(under: Under): boolean {
  const { row, below, words } = under;
  const isPlain = (cell: string): boolean => /^-?[\d.,]+$/.test(cell) || kindOfCell(cell) === 'void';
  const isScale = (cell: string, column: number): boolean =>
    (SCALE.test(cell) || (cell === '1000' && words.size > 0)) && columnOf(below, column).every(isPlain);
  const isNoValue = (cell: string, column: number): boolean =>
    column === 0 || cell === '' || words.has(column) || isScale(cell, column);
  return (isNameless(under) || UNIT_ROW.test(row.cells[0])) && row.cells.some(isScale) && row.cells.every(isNoValue);
}

/** As the questions of a survey stand above its answers, which repeat. */
export function hasOnlyPhrases(under: Under): boolean {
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
export function fillsHeader(under: Under): boolean {
  const { header, row, below } = under;
  const used = [...header.cells.keys()].filter((column) => column > 0 && columnOf(below, column).length > 0);
  const isChoice = (column: number): boolean => !!row.cells[column] && !!row.cells[column - 1];
  const unnamed = used.filter((column) => header.cells[column] === '');
  return isNameless(under) && !hasValues(row) && unnamed.length > 0 && unnamed.every(isChoice);
}

export function hasOnlyYears({ row, below }: Under): boolean {
  const [name, ...cells] = row.cells;
  const isNearYear = (cell: string): boolean => Math.abs(Number(cell) - 2000) < 500;
  const isOfYear = (cell: string, at: number): boolean => isYear(cell) && !columnOf(below, at + 1).some(isNearYear);
  return name === '' && cells.length > 1 && cells.every(isOfYear) && below.every((other) => other.cells[0] !== '');
}

/** The index has no name in the header then, but a row to itself. */
export function isSecondLevel({ header, row, next, below }: Under): boolean {
  if (header.cells[0] !== '' || next.length < 2 || !isLoneName(next[0]) || isLoneName(row)) return false;
  const hasTwins = header.cells.some((name, column) => name !== '' && name === header.cells[column + 1]);
  const namesLevels = [row, next[0]].every(({ cells }) => isHeadingWord(cells[0]));
  return (hasTwins || namesLevels) && below.filter(isLoneName).length === 1 && !row.cells.slice(1).includes('');
}

/** That row may come right below the level that the query names. */
export function namesIndex({ row, below }: Under): boolean {
  const isOrdinary = (other: CellRow): boolean => hasValues(other) && !isHeadingWord(other.cells[0]);
  return (
    row.cells.length > 2 &&
    isLoneName(row) &&
    isHeadingWord(row.cells[0]) &&
    below.length > 1 &&
    below.every(isOrdinary)
  );
}

function isLoneName(row: CellRow): boolean {
  return filledCells(row).length === 1 && kindsOf(row)[0] === 'text';
}

export function hasFullMarks(row: CellRow): boolean {
  return FULL_MARKS.test(filledCells(row).at(0)?.trim() ?? '');
}

export function isNumbering({ cells }: CellRow): boolean {
  return cells.length > 2 && cells.every((cell, column) => [`${column + 1}`, `(${column + 1})`].includes(cell));
}

/** `1,2,3` is a likely row of data, so in so narrow a table one stray word below it shows nothing. */
export function isUnlikeNumbering(row: CellRow): boolean {
  const kinds = kindsOf(row);
  const others = kinds.filter((kind) => kind === 'text' || kind === 'date');
  return kinds.length > 3 ? others.length > 0 : others.length > 1 || ['text', 'date'].includes(kinds[0]);
}

/** Whether the cells beside a row's one word are blank or names, or all of its cells are written as titles are. */
export function isUnlikeRows({ row, below, words }: Under): boolean {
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
export function isMostly({ row, below }: Heading, test: (cell: string) => boolean, fewest = 1): boolean {
  const passing = row.cells.filter((cell, column) => test(cell) && !columnOf(below, column).some(test));
  return passing.length >= fewest && 2 * passing.length >= filledCells(row).length;
}

/** Whether a text says again what the name above it says, as a label does for a variable. */
export function isAkin(text: string, name = ''): boolean {
  const [own, other] = [text, name].map((each) => each.toLowerCase().replace(/[\s_.]/g, ''));
  return other.length > 2 && own.length > 2 && (own.includes(other) || other.includes(own));
}
