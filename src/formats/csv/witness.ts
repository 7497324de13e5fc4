// A later header has a name in every column, whatever their order. So the scanner watches the start of one column's
// cells, the *witness*, and looks at a whole row only where that cell starts as a name does.
import { hasValues, type CellRow } from '../tabular/rows.js';
import type { Dialect } from './sample.js';

/** In a table of words alone, so many rows and columns without a name show that names are not among its data. */
const WORDS_ALONE = { rows: 50, columns: 3 };
const SAMPLED_ROWS = 64;
const CASE_BIT = 0x20;
const ANY_SECOND = -1;

/**
 * For each first byte, a bit for each second byte that follows it in a name, modulo 32. Letter case does not count, and
 * padding or a quote may come before any name.
 */
export function nameStartsOf(names: readonly string[], { delimiter, quote = '' }: Dialect): Int32Array {
  const starts = new Int32Array(256);
  const padding = [...` \t${quote}`].filter((mark) => mark !== delimiter);
  for (const mark of padding) starts[mark.charCodeAt(0)] = ANY_SECOND;
  for (const name of names) {
    const first = name.split('').findIndex((letter) => !padding.includes(letter));
    if (first < 0) continue;
    const bytes = Buffer.from(name.slice(first).trimEnd());
    const seconds = bytes.length > 1 ? 1 << bytes[1] : ANY_SECOND;
    starts[bytes[0] | CASE_BIT] |= seconds;
    starts[bytes[0] & ~CASE_BIT] |= seconds;
  }
  return starts;
}

/** The named column whose cells least often start as a name does. There is none if a row of names may be data. */
export function witnessOf(header: CellRow, body: CellRow[], dialect: Dialect): number | undefined {
  const names = header.cells;
  if (names.length < 2 || hasValues(header)) return undefined;
  const isAllWords = !body.some(hasValues);
  if (isAllWords && !lacksNames(body, names)) return undefined;
  const starts = nameStartsOf(names, dialect);
  const startsAsName = (cell = ''): boolean => ((starts[cell.charCodeAt(0)] >> cell.charCodeAt(1)) & 1) === 1;
  const rows = body.slice(0, SAMPLED_ROWS);
  let best: { column?: number; alarms: number } = { alarms: Infinity };
  for (let column = 0; column < names.length && best.alarms > 0; column++) {
    const alarms = rows.filter(({ cells }) => startsAsName(cells[column])).length;
    if (alarms < best.alarms && names[column].trim() !== '') best = { column, alarms };
  }
  // Watching cells such as `city_7` under `city` would take longer than reading them.
  return isAllWords && best.alarms > rows.length / 2 ? undefined : best.column;
}

function lacksNames(body: CellRow[], names: string[]): boolean {
  if (body.length < WORDS_ALONE.rows || names.length < WORDS_ALONE.columns) return false;
  const known = new Set(names.filter((name) => name !== '').map((name) => name.toLowerCase()));
  return !body.slice(0, WORDS_ALONE.rows).some(({ cells }) => cells.some((cell) => known.has(cell.toLowerCase())));
}
