// Whether a row is the header of a table of text alone. These signs are weak, and each needs a row that looks like names.
import { decide, type Rule } from '../rule.js';
import { isValue, wordCount } from './cells.js';
import { headingOf, SIGNS_IN_VALUES, type Heading } from './header-signs.js';
import { isHeadingWord, isSort } from './heading-words.js';
import { columnOf, filledWidth, kindsOf, usedWidth, type CellRow } from './rows.js';

/** A name with the cells below it. */
interface Named {
  name: string;
  cells: string[];
}

/** With fewer rows than this, a value that never comes again shows nothing. */
const ENOUGH_ROWS = 12;
const LONGEST_NAME_WORDS = 6;
const TRUTH = /^(?:true|false|yes|no)$/i;
const IDENTIFIER = /^[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+$/;

const SIGNS: Rule<Named[], 'header'>[] = [
  {
    verdict: 'header',
    because: 'it has words that usually head a column',
    holds(columns) {
      const headed = columns.filter(({ name, cells }) => isHeadingWord(name) && !cells.some(isHeadingWord));
      const isPlain = ({ name }: Named): boolean => !isSort(name);
      return headed.some(isPlain) || (headed.length > 0 && (headed.length > 1 || isHeadingWord(columns[0].name)));
    },
  },
  {
    verdict: 'header',
    because: 'it has names as algebra or a program would give them',
    holds: (columns) =>
      (isEnumeration(columns.map(({ name }) => name.toLowerCase())) && !columns.every(continuesBelow)) ||
      2 *
        columns.filter(
          ({ name, cells }) =>
            IDENTIFIER.test(name) && cells.length > 1 && !cells.some((cell) => IDENTIFIER.test(cell)),
        ).length >
        columns.length,
  },
  {
    verdict: 'header',
    because: 'it has words above ids, addresses or paths',
    holds: (columns) =>
      isOfOneStyle(columns) &&
      columns.every(({ name }) => !/[./]/.test(name)) &&
      columns.some(
        ({ name, cells }) => !isCode(name) && cells.length > 1 && cells.every(columns.length > 1 ? isCode : isAddress),
      ),
  },
  {
    verdict: 'header',
    because: 'it has words above truth values',
    holds: (columns) =>
      columns.some(
        ({ name, cells }) => !TRUTH.test(name) && cells.length > 1 && cells.every((cell) => TRUTH.test(cell)),
      ),
  },
  {
    verdict: 'header',
    because: 'its names are in another letter case than the cells below',
    holds: (columns) => {
      const unlike = columns.filter(
        ({ name, cells }) =>
          cells.length > 0 && cells.every((cell) => ![styleOf(name), 'other'].includes(styleOf(cell))),
      );
      const isAllLower = columns.every(({ name }) => styleOf(name) === 'lower' && wordCount(name) === 1);
      return isOfOneStyle(columns) && unlike.length > (isAllLower ? 0 : 1);
    },
  },
  {
    verdict: 'header',
    because: 'its names are not among the few values that repeat below',
    holds: (columns) => {
      const isCategory = ({ cells }: Named): boolean =>
        cells.length >= ENOUGH_ROWS && cells.every((cell) => cells.indexOf(cell) !== cells.lastIndexOf(cell));
      return isOfOneStyle(columns) && columns.filter(isCategory).length > 1;
    },
  },
  {
    verdict: 'header',
    because: 'it looks like names, and no row follows',
    holds: (columns) => columns.length > 1 && columns.every(({ cells }) => cells.length === 0),
  },
];

const SIGNS_IN_NAMES: Rule<Heading, 'header'>[] = SIGNS.map((sign) => ({
  ...sign,
  holds(heading) {
    const columns = namedColumns(heading);
    return columns.length > 0 && sign.holds(columns);
  },
}));

export const SIGNS_IN_TEXT: Rule<Heading, 'header'>[] = [
  ...SIGNS_IN_NAMES,
  {
    verdict: 'header',
    because: 'it has words above numbers or dates, between blanks',
    holds({ row, below }) {
      const [names, ...rows] = [row, ...below].map((each) => ({ ...each, cells: each.cells[0].split(/\s+/) }));
      // In a padded table the last name or the last cell may have several words.
      const areTitles = names.cells.length > 3 && names.cells.slice(0, 3).every((name) => /^[^a-z]/.test(name));
      const isPadded = areTitles && /\S {2,}\S/.test(row.cells[0]);
      const fits = ({ cells: { length } }: CellRow): boolean =>
        isPadded ? length >= names.cells.length - 1 : length === names.cells.length;
      return (
        row.cells.length === 1 &&
        rows.length > 1 &&
        rows.every(fits) &&
        decide(SIGNS_IN_VALUES, headingOf(names, rows)) !== undefined
      );
    },
  },
];

/** There are none unless all the row's cells could be names: short, distinct and not repeated below. */
function namedColumns({ row, below }: Heading): Named[] {
  const names = row.cells.slice(0, Math.max(filledWidth(row), usedWidth(below)));
  const columns = names.map((name, column) => ({ name, cells: columnOf(below, column) }));
  const named = names.indexOf('') === names.lastIndexOf('') ? columns.filter(({ name }) => name !== '') : columns;
  const couldBeName = ({ name, cells }: Named): boolean =>
    /^[#_]?[a-z\u00c0-\uffff][^@]*$/i.test(name) &&
    !name.includes('://') &&
    (wordCount(name) <= LONGEST_NAME_WORDS || /[?:]$/.test(name)) &&
    !cells.includes(name);
  return named.every(couldBeName) && new Set(names).size === names.length && !kindsOf(row).some(isValue) ? named : [];
}

/** `a,b,c`, `x,y`, `k,v` or `col1,col2`. */
function isEnumeration(names: string[]): boolean {
  const isLetters = names.every((name) => name.length === 1);
  if (names[0] === 'k' || names[0] === 'v') return isLetters;
  const isAlphabet = isLetters && ['abcdefghijklmnopqrstuvwxyz', 'xyz'].some((run) => run.startsWith(names.join('')));
  return (
    names.length > 1 && (isAlphabet || names.every((name, index) => name === `${names[0].slice(0, -1)}${index + 1}`))
  );
}

/** As `web1` does above `web3`. */
function continuesBelow({ name, cells }: Named): boolean {
  return name.length > 1 && cells.some((cell) => cell.replace(/\d+$/, '') === name.replace(/\d+$/, ''));
}

function isCode(cell: string): boolean {
  return /[\d@/]/.test(cell);
}

function isAddress(cell: string): boolean {
  return /[@/]/.test(cell);
}

function isOfOneStyle(columns: Named[]): boolean {
  return new Set(columns.map(({ name }) => styleOf(name))).size === 1;
}

export function styleOf(cell: string): 'lower' | 'upper' | 'capitalised' | 'other' {
  if (cell[0] !== cell[0].toUpperCase()) return 'lower';
  if (cell[0] === cell[0].toLowerCase()) return 'other';
  return cell === cell.toUpperCase() ? 'upper' : 'capitalised';
}
