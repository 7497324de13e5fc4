// What a column's cells in the head show: its kind and its decimal mark.
import { asArrays } from '../columns/json/items.js';
import { parseDates, parseNumbers } from '../columns/reading/parse.js';
import { rowsWithByte } from '../columns/rows/selection.js';
import { ByteSet } from '../columns/texts/spans.js';
import { CellType, type Texts } from '../columns/texts/texts.js';
import { presentRows } from '../columns/vector.js';
import { range } from '../kernel/ranges.js';
import { splitDate } from '../scalars/date-text.js';
import type { Markers } from '../scalars/markers.js';
import { isIpAddress, looksLikeNumber, marksThatFit, splitNumber, type DecimalMark } from '../scalars/number-parts.js';
import type { Kind } from '../columns/schema.js';
import { readPeriodLabel } from '../scalars/period-labels.js';

/** A mark or an order goes by the most of this many cells that show one. */
const VOTES = 25;
const STRAYS = 30;
/** A column is of a kind if this many cells, spread over it, all are. */
const KIND_SAMPLE = 200;
const ROUGH_SAMPLE = 25;
const MARKS = new ByteSet(/[.,]/);
const THREE_OR_MORE = /^\d+([.,])\d+(?:\1\d+)+$/;
/** A column of these is voted on to its end, so they are told without being taken apart. */
const PLAINLY_EITHER = /^-?[1-9]\d{0,2}[.,]\d{3}$/;
/** Nobody writes thousands before an exponent. */
const MANTISSA = /^[-+]?\d[.,]\d{3}e[-+]?\d+$/i;
/** As in `took 1.250, ok`, where the comma is no mark. */
const BEFORE_STRAY_COMMA = /\.\d{3},$/;
const MARKED = /\d[.,]|[.,]\d/;

export function kindOf(cells: Texts, markers: Markers): Kind {
  const present = countPresent(cells);
  if (present === 0) return 'empty';
  const notNumbers = parseNumbers(cells, 'point').unparsed;
  if (2 * notNumbers.length < present) return 'number';
  if (2 * parseDates(cells).unparsed.length < present) return 'date';

  const counts = { number: present - notNumbers.length, date: 0, text: 0, missing: 0 };
  const others = cells.take(notNumbers);
  const step = Math.floor(others.length / KIND_SAMPLE);
  const first = kindOfCell(others.at(0), markers);
  const isAlike = (index: number): boolean => kindOfCell(others.at(index * step), markers) === first;
  const isLarge = step > 1 && others.length > 0.9 * present;
  if (isLarge && first !== 'missing' && range(1, KIND_SAMPLE).every(isAlike)) return first;
  for (let row = 0; row < others.length && 2 * Math.max(counts.number, counts.date, counts.text) <= present; row++) {
    counts[kindOfCell(others.at(row), markers)]++;
  }
  if (counts.number >= Math.max(counts.date, counts.text)) return 'number';
  return counts.date >= counts.text ? 'date' : 'text';
}

/** `1,2` and `4.100.200` are numbers with a decimal comma, but beside `1,2,3` or `4.8.1` they may be lists or versions. */
export function hasLists(cells: Texts): boolean {
  const isList = (text: string): boolean => THREE_OR_MORE.test(text) && marksThatFit(text).length === 0;
  return cells.take(rowsWithMarks(cells).subarray(0, KIND_SAMPLE)).strings().some(isList);
}

/** Whether the first cells that have marks all have several points and nothing but digits beside those. */
export function areDottedCodes(cells: Texts): boolean {
  const marked = cells.take(rowsWithMarks(cells).subarray(0, KIND_SAMPLE)).strings();
  return marked.every((text) => THREE_OR_MORE.test(text) && !text.includes(','));
}

/** Whether the first cells are all labels of periods, as kagg prints them. */
export function hasLabels(cells: Texts, markers: Markers): boolean {
  let hasOne = false;
  for (const row of presentRows(cells, range(0, cells.length)).subarray(0, ROUGH_SAMPLE)) {
    if (readPeriodLabel(cells.at(row))) hasOne = true;
    else if (!markers.has(cells.at(row))) return false;
  }
  return hasOne;
}

export function hasOnlyMarkers(cells: Texts, markers: Markers): boolean {
  const present = presentRows(cells, range(0, cells.length));
  return present.length > 0 && present.every((row) => markers.has(cells.at(row)));
}

/** Whether the first cells are all JSON arrays, as kagg prints its lists in CSV. */
export function spellsArrays(cells: Texts, markers: Markers): boolean {
  const first = cells.take(presentRows(cells, range(0, cells.length)).subarray(0, ROUGH_SAMPLE));
  const { others } = asArrays(first);
  return others.length < first.length && others.every((row) => markers.has(first.at(row)));
}

/** As `kindOf`, from a few cells. That is enough to choose a hint. */
export function roughKindOf(cells: Texts, markers: Markers): Kind {
  const present = presentRows(cells, range(0, cells.length));
  const count = Math.min(present.length, ROUGH_SAMPLE);
  return kindOf(
    cells.take(range(0, count).map((index) => present[Math.floor((index * present.length) / count)])),
    markers,
  );
}

function countPresent(cells: Texts): number {
  return presentRows(cells, range(0, cells.length)).length;
}

function kindOfCell(text: string, markers: Markers): 'number' | 'date' | 'text' | 'missing' {
  if (markers.has(text)) return 'missing';
  if (!/\d/.test(text)) return 'text';
  if (splitDate(text)) return 'date';
  return looksLikeNumber(text) ? 'number' : 'text';
}

export function hasPlainDates(cells: Texts): boolean {
  return parseDates(cells).unparsed.length === 0;
}

/** What all the strings that have a mark show, unless one is no number with a point, or could have one for thousands. */
export function plainMarkOf(cells: Texts): 'point' | 'none' | undefined {
  const strings = cells.types ? cells.take(rowsWithByte(cells.types, CellType.Text, range(0, cells.length))) : cells;
  const marked = strings.take(rowsWithMarks(strings));
  if (marked.length === 0) return 'none';
  return parseNumbers(marked, 'doubtful').unparsed.length === 0 ? 'point' : undefined;
}

/** What a cell shows: one of the choices, `either`, or nothing at all if it is of another kind. */
type Showing<T> = (text: string, row: number) => T | 'either' | undefined;

/** A JSON number has a point by definition, so it shows nothing about the strings beside it. */
export function markShown(cells: Texts, rows?: Int32Array): DecimalMark | undefined {
  if (cells.types && !cells.types.includes(CellType.Text)) return undefined;
  return vote<DecimalMark>(cells, rows ?? rowsWithMarks(cells), (text, row) => {
    if (cells.typeAt(row) !== CellType.Text || PLAINLY_EITHER.test(text)) return 'either';
    if (MANTISSA.test(text)) return text.includes('.') ? 'point' : 'comma';
    if (!MARKED.test(text) || BEFORE_STRAY_COMMA.test(text) || isIpAddress(text)) return undefined;
    const marks = marksThatFit(splitNumber(text)?.digits ?? 'none');
    return marks.length === 2 ? 'either' : marks.at(0);
  });
}

export function rowsWithMarks(cells: Texts): Int32Array {
  return MARKS.find(cells);
}

/** Of the `rowsWithMarks`, the first cells that have their mark beside a digit. */
export function markedCells(cells: Texts, marked: Int32Array): string[] {
  const rows = [...marked.subarray(0, VOTES)].filter((row) => cells.typeAt(row) === CellType.Text);
  return rows.map((row) => cells.at(row)).filter((text) => MARKED.test(text));
}

/** Of two that are shown as often, the first wins. A column that begins with many cells of other kinds shows none. */
function vote<T>(cells: Texts, rows: Int32Array, shownBy: Showing<T>): T | undefined {
  const votes: T[] = [];
  let strays = 0;
  for (let i = 0; i < rows.length && votes.length < VOTES && strays < STRAYS; i++) {
    const shown = shownBy(cells.at(rows[i]), rows[i]);
    if (shown === undefined) strays++;
    else if (shown !== 'either') votes.push(shown);
  }
  const others = votes.filter((shown) => shown !== votes[0]);
  return 2 * others.length > votes.length ? others[0] : votes[0];
}
