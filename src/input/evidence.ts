// What a column's cells in the head show: its kind, its decimal mark and its order of day and month.
import { parseDates, parseNumbers } from '../kernel/parse.js';
import { ByteSet } from '../kernel/spans.js';
import { CellType, type Texts } from '../kernel/texts.js';
import { orderShown, splitDate, type DateOrder } from '../values/date-text.js';
import type { Markers } from '../values/markers.js';
import { marksThatFit, splitNumber, type DecimalMark } from '../values/number-text.js';
import type { Kind } from '../values/schema.js';

/** A mark or an order goes by the most of this many cells that show one. */
const VOTES = 40;
const MARKS = new ByteSet(/[.,]/);
const DIGITS = new ByteSet(/\d/);

export function kindOf(cells: Texts, markers: Markers): Kind {
  const present = countPresent(cells);
  if (present === 0) return 'empty';
  const notNumbers = parseNumbers(cells, 'point').unparsed;
  if (2 * notNumbers.length < present) return 'number';
  if (2 * parseDates(cells).unparsed.length < present) return 'date';

  const counts = { number: present - notNumbers.length, date: 0, text: 0, missing: 0 };
  const others = cells.take(notNumbers);
  const withDigits = new Set(DIGITS.find(others));
  for (let row = 0; row < others.length && 2 * Math.max(counts.number, counts.date, counts.text) <= present; row++) {
    const text = others.at(row);
    counts[markers.has(text) ? 'missing' : withDigits.has(row) ? kindOfCell(text) : 'text']++;
  }
  if (counts.number >= Math.max(counts.date, counts.text)) return 'number';
  return counts.date >= counts.text ? 'date' : 'text';
}

function countPresent(cells: Texts): number {
  const spans = cells.spans();
  let count = 0;
  for (let at = 1; at < spans.length; at += 2) if (spans[at] > 0) count++;
  return count;
}

function kindOfCell(text: string): 'number' | 'date' | 'text' {
  if (splitDate(text)) return 'date';
  const parts = splitNumber(text);
  return parts && !parts.hasUnit && marksThatFit(parts.digits).length > 0 ? 'number' : 'text';
}

/** A JSON number has a point by definition, so it shows nothing about the strings beside it. */
export function markShown(cells: Texts): DecimalMark | undefined {
  const rows = MARKS.find(cells).filter((row) => cells.typeAt(row) === CellType.Text);
  return vote(cells, rows, (text) => {
    const marks = marksThatFit(splitNumber(text)?.digits ?? 'none');
    return marks.length === 1 ? marks[0] : undefined;
  });
}

export function dateOrderShown(cells: Texts): DateOrder | undefined {
  return vote(cells, parseDates(cells).unparsed, (text) => {
    const fields = /^\s*\d\d?[-/.]\d/.test(text) ? splitDate(text) : undefined;
    return fields && orderShown(fields);
  });
}

/** Of two that are shown as often, the first wins. */
function vote<T>(cells: Texts, rows: Int32Array, shownBy: (text: string) => T | undefined): T | undefined {
  const votes: T[] = [];
  for (let i = 0; i < rows.length && votes.length < VOTES; i++) {
    const shown = shownBy(cells.at(rows[i]));
    if (shown !== undefined) votes.push(shown);
  }
  const others = votes.filter((shown) => shown !== votes[0]);
  return 2 * others.length > votes.length ? others[0] : votes[0];
}
