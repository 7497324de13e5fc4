import { setImmediate } from 'node:timers/promises';
import { copyInto } from '../../base/arrays.js';
import { byteSource, type ByteSource } from './byte-source.js';
import type { OpenInput } from './open.js';
import { isLineEnd } from './text-end.js';

/** A reader looks a little before its range for the start of a record. */
const LOOK_BEHIND_BYTES = 2 ** 12;

/** An input's text for the thread that opened it, when no other reads it. */
export function ownSource({ name, head, size, content, binary }: OpenInput, isWatched = false): ByteSource {
  // A last row with no line end may still be growing.
  if (!binary && head.length === size && isLineEnd(head[size - 1])) return heldSource([head]);
  if ('fd' in content) return byteSource({ fd: content.fd, size: size! }, name);
  return new ChunkSource(
    content.chunks[Symbol.asyncIterator](),
    isWatched && size === undefined ? content.chunks : undefined,
  );
}

export function heldSource(pieces: readonly Buffer[]): ByteSource {
  return new ChunkSource(pieces.values());
}

/** Draws on a stream as far as it is read, and keeps what has not been released. */
class ChunkSource implements ByteSource {
  private readonly held: Buffer[] = [];
  /** The offsets of the first byte held, and of the one after the last. */
  private start = 0;
  private end = 0;
  private hasEnded = false;

  constructor(
    private readonly chunks: AsyncIterator<Buffer> | Iterator<Buffer>,
    readonly live?: AsyncIterable<Buffer>,
  ) {}

  async read(position: number, target: Buffer): Promise<number> {
    // Chunks may all be there already, and signals and timers need their turn.
    await setImmediate();
    const stop = position + target.length;
    while (this.end < stop && !this.hasEnded) {
      const next = await this.chunks.next();
      if (next.done) this.hasEnded = true;
      else this.end += this.held[this.held.push(next.value) - 1].length;
    }
    let offset = this.start;
    for (const chunk of this.held) {
      const from = Math.max(position, offset);
      const to = Math.min(stop, offset + chunk.length);
      if (from < to) copyInto(target, chunk.subarray(from - offset, to - offset), from - position);
      offset += chunk.length;
    }
    return Math.max(Math.min(stop, this.end) - position, 0);
  }

  release(position: number): void {
    let count = 0;
    while (count < this.held.length && this.start + this.held[count].length <= position - LOOK_BEHIND_BYTES)
      this.start += this.held[count++].length;
    this.held.splice(0, count);
  }
}
