import { parse, type InfoRecord, type Options } from 'csv-parse/sync';
import { afterLines } from '../text/layout.js';
import type { Opening } from '../text/opening.js';

export interface Dialect {
  delimiter: string;
  quote?: string;
  comment?: string;
}

/** One of an input's first rows that has something in it. */
export interface SampleRow {
  cells: string[];
  /** How many cells are not blank. */
  filled: number;
  followsBlank: boolean;
  /** Its offsets in the head. */
  start: number;
  end: number;
}

const SAMPLE_LINES = 60;
const SAMPLE_BYTES = 4096;

/** Where the sample ends: after enough lines to show titles, a header and some rows, but fewer if they are long. */
export function sampleEnd({ head, start }: Opening): number {
  const afterBytes = afterLines(head, Math.min(start + SAMPLE_BYTES, head.length), 1);
  return Math.min(afterLines(head, start, SAMPLE_LINES), Math.max(afterBytes, afterLines(head, start, 8)));
}

/** The first rows, as far as they can be parsed. Whatever is wrong with them is reported when they are read. */
export function sampleRows(opening: Opening, dialect: Dialect, end = sampleEnd(opening)): SampleRow[] {
  const { head, start, isWhole } = opening;
  const rows: SampleRow[] = [];
  let rowStart = start;
  let followsBlank = false;

  function take(cells: string[], { bytes }: InfoRecord): null {
    const rowEnd = start + bytes;
    const filled = cells.filter((cell) => cell !== '').length;
    const isCut = rowEnd === head.length && !isWhole;
    if (filled > 0 && !isCut) rows.push({ cells, filled, followsBlank, start: rowStart, end: rowEnd });
    followsBlank = filled === 0;
    rowStart = rowEnd;
    return null;
  }

  try {
    parse(head.subarray(start, end), { ...parserOptions(dialect), on_record: take });
  } catch {
    // The rows before the fault are sample enough.
  }
  return rows.length === 0 && end < head.length ? sampleRows(opening, dialect, head.length) : rows;
}

/** How csv-parse reads what the kernel reads. */
export function parserOptions({ delimiter, quote, comment }: Dialect): Options {
  return {
    delimiter,
    quote: quote ?? false,
    escape: quote,
    comment,
    comment_no_infix: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  };
}
