// How an input's text is cut into rows and cells. It is plain data, settled once from the head.
import type { DateOrder } from '../../scalars/date-text.js';
import type { MarkRule } from '../../scalars/number-text.js';

interface Body {
  /** The offset and the line at which the rows begin. */
  start: number;
  line: number;
}

export interface CsvLayout extends Body {
  format: 'csv';
  delimiter: string;
  quote?: string;
  comment?: string;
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

export interface JsonLayout extends Body {
  format: 'json';
  shape: 'lines' | 'sequence' | 'array';
  /** Its first object runs past the head, and may turn out to be a wrapper. */
  mayWrap?: boolean;
  /** The members that lead to the array of records. */
  path: string[];
  /** Latin-1 text that is likely to stand around the start of a record, and where in it that start is. */
  leadIn: { text: string; offset: number };
}

export type Layout = CsvLayout | JsonLayout;

/** Where a column of the query is in one input, and how its cells read there. */
export interface ColumnBinding {
  /** Its `columnKey`. */
  key: string;
  name: string;
  index: number;
  mark: MarkRule;
  order?: DateOrder;
}

/** All that a thread needs to read rows from one input. */
export interface Input {
  name: string;
  layout: Layout;
  columns: ColumnBinding[];
  /** From `--na`. */
  markers?: string[];
}

export function lineCountOf(text: Buffer): number {
  return text.toString('latin1').match(/\r\n?|\n/g)?.length ?? 0;
}

/** The offset after `count` more lines from `start`, or the end of `text`. */
export function afterLines(text: Buffer, start: number, count: number): number {
  let at = start;
  for (let left = count; left > 0 && at < text.length; at++) {
    if (text[at] === 0x0a || (text[at] === 0x0d && text[at + 1] !== 0x0a)) left--;
  }
  return at;
}
