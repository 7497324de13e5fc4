import type { Heading } from '../columns/grid.js';
import type { Texts } from '../columns/texts.js';

/** The formats that are written a row at a time. `cells` is for rows that the main thread will decode again. */
export type LineFormatName = 'csv' | 'tsv' | 'jsonl' | 'json' | 'markdown' | 'cells';

/** Plain data from which any thread makes the same format. */
export interface FormatSpec {
  name: LineFormatName;
  headings: Heading[];
  /** Turns the guard against spreadsheet formulas off. */
  isRaw?: boolean;
}

export interface LineFormat {
  header(): string;
  /** The span of each row's bytes, its line end included. */
  lines(columns: readonly Texts[]): Int32Array;
  /** Whether any text has been guarded as a formula. */
  hasGuarded?: boolean;
}

/** The pieces that stand before each cell and after the last. */
export function glueOf(width: number, start: string, between: string, end: string): Buffer[] {
  const pieces = [start, ...Array.from({ length: width - 1 }, () => between), end];
  return pieces.map((piece) => Buffer.from(piece));
}
