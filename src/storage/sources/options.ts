/** What stands between an input's stored bytes and its text. */
export interface SourceOptions {
  encoding?: string;
  /** Lines to drop from the end. */
  footer?: number;
}

export interface OpenOptions extends SourceOptions {
  /** How long after its first line a stream's head ends, if it is not full by then. */
  headMs?: number;
}

/** How much of an input's start settles how all of it is read. */
export const HEAD_BYTES = 2 ** 20;
