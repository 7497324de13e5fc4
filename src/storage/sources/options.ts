/** What stands between an input's stored bytes and its text. */
export interface SourceOptions {
  encoding?: string;
  /** Lines to drop from the end. */
  footer?: number;
}

/** How much of an input's start settles how all of it is read. */
export const HEAD_BYTES = 2 ** 20;
