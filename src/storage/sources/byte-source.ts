import { setImmediate } from 'node:timers/promises';
import { readAll } from '../descriptors.js';
import { dataError, withPath } from '../../base/errors.js';
import { StreamWindow } from './stream-window.js';

/** An input's text by offset, for any thread. */
export interface ByteSource {
  /** Fills `target`, or as much of it as there is text left. */
  read(position: number, target: Buffer): Promise<number>;
  /** Says that nothing before this offset will be read again. */
  release(position: number): void;
}

/** What a thread needs to make a `ByteSource`. */
export type SourceHandle = { fd: number; size: number } | { window: SharedArrayBuffer };

export function byteSource(handle: SourceHandle, name: string): ByteSource {
  if ('window' in handle) return new StreamWindow(handle.window);
  return {
    async read(position, target) {
      // Reading blocks, so this is where signals, timers and other threads' messages get their turn.
      await setImmediate();
      const wanted = target.subarray(0, Math.max(handle.size - position, 0));
      const count = withPath(name, () => readAll(handle.fd, wanted, position));
      if (count < wanted.length) throw dataError({ reason: `${name}: the file shrank while it was being read` });
      return count;
    },
    release: () => undefined,
  };
}
