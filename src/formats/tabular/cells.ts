// What one cell looks like, before anything is known about its column.
import { splitDate } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import { looksLikeNumber } from '../../scalars/number-parts.js';

/** A `void` cell stands for no value, and so is evidence of nothing. */
export type CellKind = 'number' | 'date' | 'text' | 'void';

const MARKERS = new Markers();
const PLACEHOLDER =
  /^(?:[$€£]? *[-–—.:?*]+|- *€|n\.? ?[ad]\.?|nil|tb[acd]|unknown|missing|absent|pending|#[a-z/0]+[!?])$/i;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
/** `12 kg`, `5%` and `<0.1`. */
const MEASURE = /^(?:[-+<>~≤≥]=? ?)?[$€£]?\d+(?:[.,]\d+){0,2} ?(?:[%°]|°?[a-zµ/]{1,4})?$/i;
const ISO_DATE = /^\d{4}-\d\d-\d\d[T ]\d\d:/;
/** A number or a date that starts with a letter starts with a currency, a month or a day. */
const VALUE_START =
  /^(?:[^a-z]|[a-z]{0,3}[$€£]|(?:[A-Z]{3} |kr\.? ?)\d[\d.,' ]*$|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*\W)/i;
/** `10:30`, `2024-01`, `01.2024` and `2024 Q1`. */
const TIME_OR_PERIOD = /^(?:\d{1,4}(?:[-/:.]\d{1,4}){1,2}|\d\d?:\d\d:\d\d\.\d+|\d{4}[- ]?[HMQW]\d\d?)$/;

/** The files of a folder mostly repeat each other's words and dates. */
const known = new Map<string, CellKind>();
const MOST_KNOWN = { cells: 2 ** 14, length: 64 };

export function kindOfCell(cell = ''): CellKind {
  if (PLAIN_NUMBER.test(cell)) return 'number';
  const kind = known.get(cell) ?? kindOfOther(cell);
  if (known.size < MOST_KNOWN.cells && cell.length <= MOST_KNOWN.length) known.set(cell, kind);
  return kind;
}

function kindOfOther(cell: string): CellKind {
  if (MARKERS.has(cell) || PLACEHOLDER.test(cell)) return 'void';
  if (!mayBeValue(cell)) return 'text';
  if (TIME_OR_PERIOD.test(cell) || ISO_DATE.test(cell) || splitDate(cell)) return 'date';
  return MEASURE.test(cell) || looksLikeNumber(cell) ? 'number' : 'text';
}

/** It spares most texts the full readers, whose patterns take milliseconds to compile. */
export function mayBeValue(cell: string): boolean {
  return /\d/.test(cell) && VALUE_START.test(cell);
}

/** Whether a cell of this kind is a number or a date. */
export function isValue(kind: CellKind | undefined): boolean {
  return kind === 'number' || kind === 'date';
}

export function isYear(cell: string): boolean {
  return /^(?:18|19|20|21)\d\d$/.test(cell);
}

export function wordCount(cell: string): number {
  return cell.split(/\s+/).length;
}
