import { closeSync } from 'node:fs';
import { readAll, writeAll } from '../../storage/descriptors.js';
import { openNamelessFile, TEMPORARY_HINT } from '../../storage/nameless-file.js';
import { ioError } from '../../base/errors.js';

/** Bytes in memory, or a stretch of an open file that any thread can read. */
export type Stored = Uint8Array | { fd: number; offset: number; length: number };

/** Less is not worth a call. */
const LEAST_DISCARDED = 2 ** 18;

/** Where one thread puts bytes aside: in memory up to an allowance, and from then on in its spill file. */
export class SpillStore {
  spilledBytes = 0;
  private held = 0;
  private fd?: number;

  constructor(private readonly allowance: number) {}

  put(bytes: Uint8Array): Stored {
    this.held += bytes.length;
    if (this.held <= this.allowance) return bytes;

    const fd = (this.fd ??= openNamelessFile());
    try {
      writeAll(fd, bytes);
    } catch (error) {
      throw ioError('the spill file', error, `${TEMPORARY_HINT}; a larger --memory spills less`);
    }
    this.spilledBytes += bytes.length;
    return { fd, offset: this.spilledBytes - bytes.length, length: bytes.length };
  }

  /** A worker's file is closed when the worker ends. */
  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
  }
}

export function fetchStored(stored: Stored): Uint8Array {
  if (stored instanceof Uint8Array) return stored;
  const bytes = Buffer.allocUnsafeSlow(stored.length);
  try {
    if (readAll(stored.fd, bytes, stored.offset) < bytes.length) throw new Error('it was cut short');
  } catch (error) {
    throw ioError('the spill file', error);
  }
  return bytes;
}

let nowhere: MessagePort | undefined;

/**
 * Frees bytes that have been used up, by sending them through a closed port. Left to the collector, they would be freed too
 * late for what is made of them to have their memory.
 */
export function discard(stored: readonly Stored[]): void {
  const buffers = stored.flatMap((bytes) =>
    bytes instanceof Uint8Array && bytes.length === bytes.buffer.byteLength ? [bytes.buffer as ArrayBuffer] : [],
  );
  if (buffers.reduce((sum, { byteLength }) => sum + byteLength, 0) < LEAST_DISCARDED) return;
  if (!nowhere) (nowhere = new MessageChannel().port1).close();
  nowhere.postMessage(null, buffers);
}
