// How many fields the rows of a CSV input have, and what the columns are called.
import { marksThatFit, splitNumber } from '../../scalars/number-parts.js';
import type { InputOptions } from '../options.js';
import { decide, type Decision, type Rule } from '../rule.js';
import { kindOfCell } from '../tabular/cells.js';
import { filledWidth, usedWidth, usualWidth } from '../tabular/rows.js';
import type { SampleRow } from './sample.js';

export interface Shape {
  names: string[];
  /** The header as written, if there is one. */
  header?: string[];
  /** The fields that rows usually have: one for each column, and one more if they end in a separator. */
  width: number;
  /** A row with fewer fields is refused. */
  fewest: number;
  /** Whether blank fields after a filled last column are harmless, or may show that the cells have shifted. */
  allowsTrailing: boolean;
}

/** Rows that all have one field more than the header. */
interface Longer {
  header: SampleRow;
  rows: SampleRow[];
  delimiter: string;
  columns?: string[];
}

const SERIAL_NAME = /^(?:id|no\.?|nr\.?|#|number|rank|pos|index),/i;

/** The other reading is that a cell of each row holds the delimiter. */
const ROW_NAMES: Rule<Longer, boolean>[] = [
  {
    verdict: true,
    because: '--columns names them',
    holds: ({ header, columns }) => columns?.length === header.cells.length + 1,
  },
  { verdict: false, because: 'the first name is theirs, and a number may hold the comma', holds: hasNamedSerials },
  {
    verdict: true,
    because: 'they count up',
    holds: ({ rows, header, delimiter }) =>
      (header.cells.length > 1 || delimiter !== ',') &&
      rows.length > 1 &&
      rows.every(({ cells }, index) => cells[0] === String(index + 1)),
  },
  {
    verdict: false,
    because: 'the first cells repeat',
    holds: ({ rows }) => new Set(rows.map(({ cells }) => cells[0])).size < rows.length,
  },
  {
    verdict: true,
    because: 'they are quoted',
    holds: ({ header, rows }) => [header, ...rows].every(({ text }) => text.startsWith('"')),
  },
  { verdict: false, because: 'there is one name', holds: ({ header }) => header.cells.length === 1 },
  {
    verdict: false,
    because: 'a number or a phrase may hold the comma',
    holds: ({ header, rows, delimiter }) =>
      delimiter === ',' && !header.text.includes(', ') && rows.every(mayHaveSplitCell),
  },
  { verdict: true, because: 'no two are alike', holds: () => true },
];

/** Whether the header lacks a name for a first column of row names, as R writes it. */
export function judgeRowNames(longer: Longer): Decision<boolean> | undefined {
  const { header, rows } = longer;
  const width = header.cells.length + 1;
  const isLonger = rows.length > 0 && rows.every(({ cells }) => cells.length === width) && usedWidth(rows) === width;
  return isLonger && filledWidth(header) === width - 1 ? decide(ROW_NAMES, longer) : undefined;
}

/** Whether the header starts with `id` or its like, which would stand above words if the first cells had no name. */
function hasNamedSerials({ header, rows }: Longer): boolean {
  return SERIAL_NAME.test(header.text) && rows.every((row) => !/\d/.test(row.cells[1]) && mayHaveSplitCell(row));
}

/** As `Lee, Ann` and `1,200` would be split. Among many numbers, two that could be one show nothing. */
function mayHaveSplitCell({ cells, text }: SampleRow): boolean {
  const isSplit = (cell: string, index: number): boolean =>
    index > 0 &&
    /^\d/.test(cell) &&
    marksThatFit(splitNumber(`${cells[index - 1]},${cell}`)?.digits ?? 'none').length > 0 &&
    kindOfCell(cells[index - 1]) === 'number';
  const splits = cells.filter(isSplit).length;
  return text.includes(', ') || (splits > 0 && splits < 4);
}

export function shapeOf(
  header: string[] | undefined,
  rows: SampleRow[],
  { ragged, columns }: InputOptions,
  laterWidth: number,
): Shape {
  const widest = Math.max(usedWidth(rows), laterWidth);
  const written = header?.length ?? (ragged ? Math.max(widest, usualWidth(rows)) : (rows.at(0)?.cells.length ?? 0));

  // A last field that is blank in every row, and has no name, is a trailing separator and no column.
  const named = header ? filledWidth({ cells: header }) : 0;
  const used = Math.min(written, Math.max(named, widest));
  const count = columns && columns.length >= used && (ragged || columns.length <= written) ? columns.length : used;
  const names = Array.from({ length: count }, (_, index) => header?.[index]?.normalize('NFC') || `c${index + 1}`);
  const trails = rows.filter(({ cells }) => cells.length === count + 1 && cells[count] === '').length * 2 > rows.length;
  return {
    names,
    header: header && names.map((_, index) => header[index] ?? ''),
    width: trails ? count + 1 : count,
    fewest: ragged ? 1 : header ? Math.min(named, count) : count,
    allowsTrailing: rows.every(({ cells }) => cells[count - 1] !== ''),
  };
}
