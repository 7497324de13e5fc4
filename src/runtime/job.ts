import type { BadRows } from '../formats/ledger.js';
import type { TablePiece } from '../operators/row/lookup-table.js';
import type { Plan } from '../query/plan.js';

/** What every thread of a run is told. It is plain data. */
export interface Job {
  plan: Plan;
  /** The absolute path of the custom aggregates' module. */
  aggregator?: string;
  badRows: BadRows;
  /** The budget for states, over all threads. */
  memory: number;
  threads: number;
  /**
   * Whether each partition has a table of its own, merged from left to right on the main thread. Otherwise a thread
   * combines all its partitions in one table, which built-in states allow since they merge in any order.
   */
  isSeparate: boolean;
  explains: boolean;
  /** Whether results are taken while it reads. It then has one thread and one table, and takes rows as they come. */
  isWatched?: boolean;
  /** Whether the states will only be finished, here, so that they need not keep what no answer reads. */
  needsOnlyAnswers?: boolean;
  /** How many positions each byte or row of an input takes. Above 1, it leaves room for rows to expand. */
  stride: number;
  /** The rows of each lookup table. */
  tables?: TablePiece[][];
}

/** A thread's kernel has 2 GiB in all, and growing a table takes room for its old and its new form. */
const MAX_TABLE_BYTES = 600 * 2 ** 20;

/** How one thread's share of the budget is used. What is left over is for the copies made in passing. */
export function allowancesOf({ memory, threads }: Job): { table: number; spillStore: number; slice: number } {
  const share = memory / threads;
  return {
    table: Math.min(share / 4, MAX_TABLE_BYTES),
    spillStore: share / 2,
    slice: Math.min(Math.max(share / 32, 2 ** 16), 2 ** 22),
  };
}
