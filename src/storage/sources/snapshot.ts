// A file is read as it was when it was opened. It may grow meanwhile, but what it had must stay.
import { fstatSync, type Stats } from 'node:fs';
import { dataError, withPath, type KaggError } from '../../base/errors.js';
import { readAt } from './chunks.js';
import { HEAD_BYTES } from './options.js';

const TAIL_BYTES = 4096;

export function rewritten(name: string): KaggError {
  return dataError({ reason: `${name}: the file was rewritten while it was being read` });
}

export class Snapshot {
  readonly size: number;
  readonly head: Buffer;
  readonly tail: Buffer;

  constructor(
    private readonly name: string,
    readonly fd: number,
    private readonly stats: Stats = withPath(name, () => fstatSync(fd)),
    headBytes = HEAD_BYTES,
  ) {
    this.head = readAt(name, fd, 0, Math.min(stats.size, headBytes));
    // A file under /sys claims to be longer than it is.
    this.size = this.head.length < headBytes ? this.head.length : stats.size;
    this.tail = this.size <= headBytes ? this.head.subarray(-TAIL_BYTES) : this.readTail();
  }

  hasGrown(): boolean {
    return this.now().size > this.stats.size;
  }

  /** A file that is longer, and still has its first and last bytes where they were, is taken to have only grown. */
  refuseRewritten(): void {
    const { size, mtimeMs } = this.now();
    if (size === this.stats.size && mtimeMs === this.stats.mtimeMs) return;
    const head = readAt(this.name, this.fd, 0, this.head.length);
    if (size <= this.stats.size || !head.equals(this.head) || !this.readTail().equals(this.tail))
      throw rewritten(this.name);
  }

  private now(): Stats {
    return withPath(this.name, () => fstatSync(this.fd));
  }

  private readTail(): Buffer {
    const length = Math.min(this.size, TAIL_BYTES);
    return readAt(this.name, this.fd, this.size - length, length);
  }
}
