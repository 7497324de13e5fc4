// What a result operator is. It says what it needs to see; runtime/finishing/ sees to threads and memory.
import type { Unit } from '../../columns/vector.js';
import type { Rows } from './rows.js';

/**
 * - `any batch`: rows in any order and any grouping.
 * - `partitionBy`: all the rows that agree on these columns, on one thread. With `isWhole` they come as one batch, and
 *   must fit in memory. Otherwise every batch goes to `look` before any goes to `apply`.
 */
export type Need = 'any batch' | { partitionBy: number[]; isWhole: boolean };

export interface Context {
  ignoresCase: boolean;
  /** Lends a group that has no input rows, with empty keys. */
  emptyGroup: (use: Emit) => void;
  notify: (notice: string) => void;
  /** Hears of a unit or an offset that an expression has read past. */
  noteUnit: (unit: Unit) => void;
}

/** Takes a batch, which lasts only for the call. */
export type Emit = (rows: Rows) => void;

/** An operator at work on one partition. */
export interface Run {
  look?(rows: Rows): void;
  apply(rows: Rows, emit: Emit): void;
  /** Gives back kernel memory. */
  free?(): void;
}

/** `Settings` are plain data, so that they can go to any thread. */
export interface Operator<Settings> {
  need(settings: Settings): Need;
  start(settings: Settings, context: Context): Run;
}

/** A look at all rows, for a fact that an operator's settings need. `Summary` is plain data too. */
export interface Survey<Settings, Summary> {
  /** By default it takes any batch. */
  need?(settings: Settings): Need;
  /** The summary of a batch, which has at least one row. */
  of(rows: Rows, settings: Settings, context: Context): Summary;
  /** Summaries merge in any order. The first may be changed. */
  merge: (a: Summary, b: Summary, settings: Settings) => Summary;
}
