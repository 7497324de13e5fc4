// Which mark is decimal in a column, where no flag says so.
import { CellType, type Texts } from '../columns/texts/texts.js';
import { range } from '../kernel/ranges.js';
import { marksThatFit, splitNumber, THREE_PLACES, type DecimalMark } from '../scalars/number-parts.js';
import type { MarkRule } from '../scalars/number-text.js';
import { hasLists, markedCells, markShown, rowsWithMarks } from './evidence.js';
import { decide, type Decision, type Rule } from './rule.js';

/** What one column's cells show. */
export interface ColumnMarks {
  /** The mark of the cells that read only one way. */
  shown?: DecimalMark;
  /** `plain` cells are numbers and nothing else. `01.2024` may be a month, and `"1,2"` in a comma file a list. */
  standing: 'plain' | 'likely' | 'unclear';
  hasCommas: boolean;
  /** `$` and `£` lead a number only where the point is decimal. */
  currency?: 'leading' | 'other';
  groups?: Groups;
}

/**
 * How a column that shows no mark has its groups of three digits:
 *
 * - `in all`: every cell has one point and three digits, as coordinates do;
 * - `some points`, `some commas`: it has `1.234` beside `300`, as little that writes fractions would;
 * - `many points`: it has several of each, and `1.200` among them.
 */
type Groups = 'in all' | 'some points' | 'many points' | 'some commas';

export interface MarkEvidence {
  own: ColumnMarks;
  /** Those of the table's number columns that show a mark. They are looked at only if need be. */
  others: () => ColumnMarks[];
  delimiter?: string;
}

const UNEVEN_ROWS = 500;
const PERIOD_OR_CODE = /^0\d|^\d\d?[.,](?:19|20)\d\d$|^(?:19|20)\d\d[.,](?:0?[1-9]|1[0-2])$|\.$|^\d+(?:\.\d+){3}$/;

/** Of a column that is not written out. */
export const NO_MARKS: ColumnMarks = {
  standing: 'unclear',
  hasCommas: false,
};

const RULES: Rule<MarkEvidence, MarkRule>[] = [
  { verdict: 'point', because: 'its cells show it', holds: ({ own }) => own.shown === 'point' },
  { verdict: 'comma', because: 'its cells show it', holds: ({ own }) => own.shown === 'comma' },
  { verdict: 'point', because: '$ or £ leads its cells', holds: ({ own }) => own.currency === 'leading' },
  {
    verdict: 'doubtful',
    because: 'only some of its cells have a point and three digits',
    holds: ({ own, others, delimiter }) =>
      delimiter === ';'
        ? (own.groups === 'some points' || own.groups === 'many points') && agreedBy(others()) !== 'comma'
        : own.groups === 'many points' && !agreedBy(others()),
  },
  {
    verdict: 'doubtful',
    because: 'only some of its cells have a comma and three digits',
    holds: ({ own, others, delimiter }) =>
      own.groups === 'some commas' && delimiter !== ';' && agreedBy(others()) === 'comma',
  },
  {
    verdict: 'doubtful',
    because: 'other columns have a point, but semicolons often go with a decimal comma',
    holds: ({ own, others, delimiter }) => own.hasCommas && delimiter === ';' && agreedBy(others()) === 'point',
  },
  { verdict: 'point', because: 'other columns show it', holds: ({ others }) => agreedBy(others()) === 'point' },
  {
    verdict: 'doubtful',
    because: 'other columns have a decimal comma, but all its cells have one point and three digits',
    holds: ({ own, others }) => own.groups === 'in all' && agreedBy(others()) === 'comma',
  },
  { verdict: 'comma', because: 'other columns show it', holds: ({ others }) => agreedBy(others()) === 'comma' },
  {
    verdict: 'doubtful',
    because: 'another column may have a decimal comma',
    holds: ({ own, others }) =>
      own.groups !== 'in all' && others().some(({ shown, standing }) => shown === 'comma' && standing !== 'unclear'),
  },
  {
    verdict: 'doubtful',
    because: 'semicolons often go with a decimal comma',
    holds: ({ delimiter }) => delimiter === ';',
  },
  { verdict: 'doubtful', because: 'its currency goes with either mark', holds: ({ own }) => own.currency === 'other' },
];

export function decideMark(evidence: MarkEvidence): Decision<MarkRule> {
  return decide(RULES, evidence) ?? { verdict: 'unsettled', because: 'nothing shows another' };
}

export function marksOf(cells: Texts, isMissing: (cell: string) => boolean, delimiter?: string): ColumnMarks {
  const rows = rowsWithMarks(cells);
  const shown = markShown(cells, rows);
  const marked = markedCells(cells, rows);
  const groupsOf = (): Groups | undefined =>
    hasOnlyThreePlaces(cells, isMissing) ? 'in all' : unevenGroupsOf(cells, marked, delimiter);
  return {
    shown,
    standing: shown && !(shown === 'comma' && hasLists(cells)) ? standingOf(marked, shown, delimiter) : 'unclear',
    hasCommas: marked.some((cell) => cell.includes(',')),
    currency: shown ? undefined : currencyOf(marked),
    groups: shown || marked.length === 0 ? undefined : groupsOf(),
  };
}

function currencyOf(cells: string[]): ColumnMarks['currency'] {
  const amounts = cells.flatMap((cell) => splitNumber(cell) ?? []);
  if (amounts.some(({ impliesPoint }) => impliesPoint)) return 'leading';
  return amounts.some(({ currency }) => currency !== undefined) ? 'other' : undefined;
}

/** Whole numbers of one digit are common beside fractions too. */
function unevenGroupsOf(cells: Texts, marked: string[], delimiter?: string): Groups | undefined {
  const bare = cells
    .take(range(0, Math.min(cells.length, UNEVEN_ROWS)))
    .strings()
    .filter((cell) => /^-?[1-9]\d\d?$/.test(cell));
  if (marked.every((cell) => cell.includes(','))) return bare.length > 0 ? 'some commas' : undefined;
  const lastZeros = marked.filter((cell) => /[.,]\d\d0$/.test(cell)).length;
  // A sheet is pasted with tabs, whatever its marks, so less will do there. Scores reach 100.
  const isPasted = delimiter === '\t' && lastZeros > 1 && bare.some((cell) => Number(cell) > 100);
  if (isPasted || (lastZeros > 0 && bare.length > 1 && marked.length > 2)) return 'many points';
  return bare.length > 0 || lastZeros > 0 ? 'some points' : undefined;
}

function standingOf(cells: string[], mark: DecimalMark, delimiter?: string): ColumnMarks['standing'] {
  const numbers = cells.filter((cell) => marksThatFit(splitNumber(cell)?.digits ?? 'none').includes(mark));
  const codes = cells.filter((cell) => PERIOD_OR_CODE.test(cell));
  if (
    4 * numbers.length < 3 * cells.length ||
    2 * codes.length > cells.length ||
    codes.some((cell) => cell.startsWith('0'))
  )
    return 'unclear';
  if (delimiter !== ',' || mark === 'point' || cells.some((cell) => /[^\d,]/.test(cell))) return 'plain';
  return cells.every((cell) => /,\d\d$/.test(cell)) ? 'likely' : 'unclear';
}

function hasOnlyThreePlaces(cells: Texts, isMissing: (cell: string) => boolean): boolean {
  for (let row = 0; row < cells.length; row++) {
    const cell = cells.at(row);
    if (cells.typeAt(row) === CellType.Text && !THREE_PLACES.test(cell) && !isMissing(cell)) return false;
  }
  return true;
}

/** Whether some columns plainly have a decimal point, and none has decimal commas. */
export function showsOnlyPoints(columns: ColumnMarks[]): boolean {
  return agreedBy(columns.filter(({ shown, hasCommas }) => shown === 'point' || hasCommas)) === 'point';
}

function agreedBy(columns: ColumnMarks[]): DecimalMark | undefined {
  const marks = new Set(columns.filter((column) => column.standing === 'plain').map(({ shown }) => shown));
  return marks.size === 1 ? [...marks][0] : undefined;
}
