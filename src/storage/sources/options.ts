/** What stands between an input's stored bytes and its text. */
export interface SourceOptions {
  encoding?: string;
  /** Lines to drop from the end. */
  footer?: number;
}

export interface OpenOptions extends SourceOptions {
  /** Whether a first line may be no row, so that the head waits for a second. */
  mayBeHeader?: (line: string) => boolean;
  /** Called after a stream's first row. Its head ends when this resolves, if it is not full by then. */
  headWait?: () => Promise<void>;
  /** Fails a read that waits for a stream. */
  signal?: AbortSignal;
}

/** How much of an input's start settles how all of it is read. */
export const HEAD_BYTES = 2 ** 20;
