// Finds the rows right under a header that are no data.
import { decide } from '../rule.js';
import { isValue, isYear } from './cells.js';
import { headingOf, textAboveValues } from './header-signs.js';
import { columnOf, isRepeat, isRule, kindsOf, type CellRow } from './rows.js';
import { SUBHEADER_RULES } from './subheader-rules.js';
import { hasFullMarks, isNumbering, type Under } from './subheader-signs.js';

const MOST_SUBHEADERS = 10;

/** The last of them, and what shows the first to be one. */
export function findSubheader(header: CellRow, body: CellRow[]): { row: CellRow; because: string } | undefined {
  if (body.length > 1 && !isNumbering(body[0]) && !hasFullMarks(body[0]) && startsAsData(body[0], body[1]))
    return undefined;
  const rows = headingOf(header, body).below;
  let found: { row: CellRow; because: string } | undefined;
  for (const [index, row] of rows.slice(0, MOST_SUBHEADERS).entries()) {
    const under = evidenceAt(rows, index, header);
    if (under.below.length === 0 || isRepeat(row, header)) break;
    const decision = decide(SUBHEADER_RULES, under);
    if (decision?.verdict !== 'subheader' && !(found && isRule(row, header))) break;
    found = { row, because: (found ?? decision!).because };
  }
  return found;
}

function evidenceAt(rows: CellRow[], index: number, header: CellRow): Under {
  // Rows of words would outvote the few rows of a short table, so each is measured against the rows of values.
  const firstValues = rows.findIndex((row) => kindsOf(row).some(isValue));
  const hasValuesLater = firstValues > index && firstValues <= MOST_SUBHEADERS && firstValues < rows.length - 1;
  const heading = headingOf(rows[index], rows.slice(hasValuesLater ? firstValues : index + 1));
  const { row, below } = heading;
  const columns = textAboveValues(heading).filter(
    (column) => columnOf(below, column).length >= Math.min(below.length, 2),
  );
  return {
    ...heading,
    header,
    words: new Map(columns.map((column) => [column, row.cells[column]])),
    next: rows.slice(index + 1, index + 3),
    followsSubheader: index > 0,
  };
}

/** Whether two rows have digits in the same columns, and in one of them a plain number or date. Most first rows do. */
function startsAsData({ cells }: CellRow, next: CellRow): boolean {
  if (cells[0] === '' && next.cells[0] !== '') return false;
  const isPlain = (cell: string): boolean => /^-?\d[-\d.]*(?:T\d.*)?$/.test(cell) && !isYear(cell);
  const pairs = cells.map((cell, column) => [cell, next.cells.at(column) ?? '']).filter((pair) => !pair.includes(''));
  const isNumberAboveNumber = ([cell, other]: string[]): boolean =>
    isPlain(cell) && isPlain(other) && cell.includes('-', 1) === other.includes('-', 1);
  return pairs.every(([cell, other]) => /\d/.test(cell) === /\d/.test(other)) && pairs.some(isNumberAboveNumber);
}
