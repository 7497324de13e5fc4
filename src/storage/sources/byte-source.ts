import { setImmediate } from 'node:timers/promises';
import { dataError, withPath } from '../../base/errors.js';
import { readAll } from '../descriptors.js';
import { readAt } from './chunks.js';
import { rewritten } from './snapshot.js';
import { StreamWindow } from './stream-window.js';
import { afterLastLine, CTRL_Z, isLineEnd } from './text-end.js';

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

/** How far before a growing file's end its last whole row may end. */
const LAST_ROW_BYTES = 2 ** 20;

export function byteSource(handle: SourceHandle, name: string): ByteSource {
  if ('window' in handle) return new StreamWindow(handle.window);
  const { fd, size } = handle;
  // It is settled as late as can be, when a writer is most likely to have gone on, and then it stays.
  let end: number | undefined;
  return {
    fd,
    async read(position, target) {
      // Reading blocks, so this is where timers and other threads' messages get their turn.
      await setImmediate();
      if (position + target.length > size - LAST_ROW_BYTES) end ??= endOfRows(name, fd, size);
      const wanted = target.subarray(0, Math.max((end ?? size) - position, 0));
      const count = withPath(name, () => readAll(fd, wanted, position));
      if (count < wanted.length) throw rewritten(name);
      return count;
    },
    release: () => undefined,
  };
}

/** If the row at `size` has gone on since the file was opened, the text ends before that row. */
function endOfRows(name: string, fd: number, size: number): number {
  const next = readAt(name, fd, size, 1).at(0);
  if (next === undefined || next === CTRL_Z || isLineEnd(next)) return size;
  const start = Math.max(size - LAST_ROW_BYTES, 0);
  const length = afterLastLine(readAt(name, fd, start, size - start));
  if (length === 0 && start > 0) throw dataError({ reason: `${name}: its last row is still being written` });
  return start + length;
}
