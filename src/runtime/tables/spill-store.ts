import { closeSync } from 'node:fs';
import { readAll, writeAll } from '../../storage/descriptors.js';
import { openNamelessFile, TEMPORARY_HINT } from '../../storage/nameless-file.js';
import { ioError } from '../../base/errors.js';

/** Bytes in memory, or a stretch of an open file that any thread can read. */
export type Stored = Uint8Array | { fd: number; offset: number; length: number };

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
