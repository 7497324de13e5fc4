import { setImmediate } from 'node:timers/promises';
import { withPath } from '../../base/errors.js';
import { readAll } from '../descriptors.js';
import { endOfRows, LAST_ROW_BYTES } from './growing.js';
import { rewritten } from './snapshot.js';
import { StreamWindow } from './stream-window.js';

/** An input's text by offset, for any thread. */
export interface ByteSource {
  /** A file's descriptor, for a binary format, which reads where it likes. */
  readonly fd?: number;
  /** Fills `target`, or as much of it as there is text left. */
  read(position: number, target: Buffer): Promise<number>;
  /** Says that nothing before this offset will be read again. */
  release(position: number): void;
  /** For a stream that is watched: its text as it comes, from the start. A reader may take this and not wait in `read`. */
  live?: AsyncIterable<Buffer>;
}

/** What a thread needs to make a `ByteSource`. */
export type SourceHandle = { fd: number; size: number } | { window: SharedArrayBuffer };

export function byteSource(handle: SourceHandle, name: string): ByteSource {
  if ('window' in handle) return new StreamWindow(handle.window);
  const { fd, size } = handle;
  // It is settled as late as can be, when a writer is most likely to have gone on, and then it stays.
  let end: Promise<number> | undefined;
  return {
    fd,
    async read(position, target) {
      // Reading blocks, so this is where timers and other threads' messages get their turn.
      await setImmediate();
      if (position + target.length > size - LAST_ROW_BYTES) end ??= endOfRows(name, fd, size);
      const wanted = target.subarray(0, Math.max(((await end) ?? size) - position, 0));
      const count = withPath(name, () => readAll(fd, wanted, position));
      if (count < wanted.length) throw rewritten(name);
      return count;
    },
    release: () => undefined,
  };
}
