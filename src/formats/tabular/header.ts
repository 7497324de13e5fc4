// Whether a table's first row is its header. A wrong yes loses a row.
import { decide, type Decision, type Rule } from '../rule.js';
import { SIGN_IN_SERIES, SIGNS_IN_VALUES, valuesAboveTheirLike, type Heading } from './header-signs.js';
import type { Mentions } from './mentions.js';
import { SIGNS_IN_TEXT } from './name-signs.js';
import { filledCells } from './rows.js';

export interface FirstRow extends Heading {
  /** Whether a flag says that it is the header. */
  isDeclared: boolean;
  /** Whether it has a field fewer than every row below. */
  isShort: boolean;
  mentions: Mentions;
  /** The columns of another input that vouches for this one. */
  earlierNames?: readonly string[];
  /** What depends on the answer: the columns of a query by position, a count of rows, or names that the user sees. */
  stake: 'columns' | 'count' | 'names';
}

export type HeaderVerdict = 'header' | 'doubt';

const RULES: Rule<FirstRow, HeaderVerdict>[] = [
  { verdict: 'header', because: 'a flag says so', holds: ({ isDeclared }) => isDeclared },
  {
    verdict: 'header',
    because: 'the query names a column of it',
    holds: ({ row, mentions }) => row.cells.some(mentions),
  },
  {
    verdict: 'header',
    because: 'another input has the same',
    holds: ({ row, earlierNames }) =>
      earlierNames !== undefined && filledCells(row).every((cell) => earlierNames.includes(cell)),
  },
  ...SIGNS_IN_VALUES,
  { verdict: 'header', because: 'it has no name for a first column of row names', holds: ({ isShort }) => isShort },
  {
    verdict: 'doubt',
    because: 'it has numbers or dates like the rows below',
    holds: (first) => valuesAboveTheirLike(first).length > 0,
  },
  {
    verdict: 'doubt',
    because: 'the query names none of its cells, and none is text above numbers or dates',
    holds: ({ stake }) => stake === 'columns',
  },
  SIGN_IN_SERIES,
  ...SIGNS_IN_TEXT,
  {
    verdict: 'header',
    because: 'it comes first, though nothing else shows it',
    holds: ({ stake }) => stake === 'names',
  },
];

export function judgeFirstRow(first: FirstRow): Decision<HeaderVerdict> {
  return decide(RULES, first) ?? { verdict: 'doubt', because: 'nothing sets it apart from the rows below' };
}
