// What an output format is. Most print a line for each row, which any thread can do for any batch.
import type { Grid, Heading } from '../columns/grid.js';
import type { Texts } from '../columns/texts/texts.js';

export type Chunk = Uint8Array | string;
export type Notify = (notice: string) => void;

/** What goes before and after a text to colour it. */
export type Paint = readonly [string, string];
export type Style = Record<'strong' | 'faint' | 'key' | 'positive' | 'negative', Paint>;

export interface WriteOptions {
  hasHeader: boolean;
  /** Turns the guard against spreadsheet formulas off. */
  isRaw: boolean;
  shortensFractions: boolean;
  style: Style;
  /** The terminal's width, if there is one. */
  width?: number;
  /** Draws bars for the column of this name, or else for the first column of numbers. */
  chart?: { column?: string };
  notify: Notify;
}

/** A batch of rows as they print. */
export interface PrintedCells {
  columns: Texts[];
  /** The rows that are totals. */
  totals: Int32Array;
}

/** Plain data from which any thread makes the same lines. The `settings` are the named writer's own. */
export interface LineSpec<Settings = unknown> {
  writer: string;
  headings: Heading[];
  settings: Settings;
}

/** Gives the span of each row's bytes, its line end included. */
export type LinePrinter = (cells: PrintedCells) => Int32Array;

/** Rows in order, wherever they lie. Taking them as lines or as a grid uses them up, unless they are `kept`. */
export interface Printable {
  readonly headings: Heading[];
  /** What the writer's `measure` makes of all rows, if there are any. */
  measure<Measure>(spec: LineSpec): Promise<Measure | undefined>;
  /** Whatever can fail does so before the first chunk. Each lasts until the next is asked for. */
  lines(spec: LineSpec, isKept?: boolean): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  grid(): Promise<Grid>;
}

export interface Writer<Settings = never, Measure = never> {
  extensions: readonly string[];
  /** Whether a row that is a JSON record is written whole. Otherwise it is spread over columns first. */
  keepsRecords?: boolean;
  /** Whether what it writes is no text, and so not for a terminal. */
  isBinary?: boolean;
  write(rows: Printable, options: WriteOptions): AsyncIterable<Chunk>;
  printer?(spec: LineSpec<Settings>, notify: Notify): LinePrinter;
  /** For a format that must know something of all rows before it prints one. Measures merge in any order. */
  measure?(cells: PrintedCells, spec: LineSpec<Settings>): Measure;
  merge?(a: Measure, b: Measure): Measure;
}

/** The header waits for the first lines, so that a run that fails prints nothing. */
export async function* headed(header: string, lines: ReturnType<Printable['lines']>): AsyncGenerator<Chunk> {
  let isFirst = true;
  for await (const chunk of lines) {
    if (isFirst) yield header;
    isFirst = false;
    yield chunk;
  }
  if (isFirst) yield header;
}

export function painted(text: string, [start, end]: Paint): string {
  return text && start + text + end;
}

/** The pieces that stand before each cell and after the last. */
export function glueOf(width: number, start: string, between: string, end: string): Buffer[] {
  const pieces = [start, ...Array.from({ length: width - 1 }, () => between), end];
  return pieces.map((piece) => Buffer.from(piece));
}
