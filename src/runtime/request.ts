import type { InputOptions } from '../formats/options.js';
import type { Query, Shaping } from '../query/query.js';

/** How the work is done. None of it changes a built-in aggregate's answer. */
export interface EngineOptions {
  /** The path of an ES module whose exports are custom aggregates. */
  aggregator?: string;
  partitions?: number;
  threads?: number;
  /** The budget for combiner states, in bytes. */
  memory?: number;
}

/** All that one run over some inputs is asked to do, short of writing its result. */
export interface Request extends Query, Shaping, InputOptions, EngineOptions {
  /** Files, folders and patterns; `-`, or none at all, is standard input. */
  files: string[];
  skipBad?: boolean;
  /** The file to which bad rows are written. */
  rejects?: string;
  /** The file in which the combiners will be saved. */
  saveState?: string;
}

/** What the engine tells whoever runs it. */
export interface Listener {
  notify: (notice: string) => void;
  /** If given, each partition is combined in a table of its own, and reported. */
  explain?: (line: string) => void;
  /** Says on one line how an input is read. */
  describe?: (line: string) => void;
  /** Bytes of input read so far, and in all if that is known. */
  progress?: (done: number, total?: number) => void;
}
