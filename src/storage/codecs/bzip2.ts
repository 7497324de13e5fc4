import bitIterator, { type Bits } from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { cutOff, undecodable } from './failure.js';

/** The decoder cannot wait within a block, and no block is stored in more than this. */
const AHEAD_BYTES = 2.5 * 2 ** 20;
const CHUNK_BYTES = 2 ** 16;
/** Room for the largest block. It holds nothing from one block to the next, so all inputs share it. */
const WORK = new Int32Array(900_000);

export async function* decompress(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const decoder = new BlockDecoder();
  for await (const chunk of chunks) {
    if (chunk.length > 0) decoder.add(chunk);
    while (decoder.unread > AHEAD_BYTES) yield* decoder.next();
  }
  while (decoder.unread > 0 || decoder.isInStream) yield* decoder.next();
}

class BlockDecoder {
  private readonly queue: Buffer[] = [];
  private added = 0;
  private isStarved = false;
  private bits?: Bits;
  private blockBytes = 0;
  /** The checksum of the stream so far, or null between streams. */
  private crc: number | null = null;

  get unread(): number {
    return this.added - (this.bits?.bytesRead ?? 0);
  }

  get isInStream(): boolean {
    return this.crc !== null;
  }

  add(chunk: Buffer): void {
    this.queue.push(chunk);
    this.added += chunk.length;
  }

  /** The text of the next block, once its checksum has matched. */
  next(): Buffer[] {
    try {
      return this.decodeBlock();
    } catch (error) {
      throw this.isStarved ? cutOff() : undecodable(error);
    }
  }

  private decodeBlock(): Buffer[] {
    const bits = (this.bits ??= bitIterator(() => this.take()));
    if (this.crc === null) this.blockBytes = 100_000 * bzip2.header(bits);
    const full: Buffer[] = [];
    let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let used = 0;
    const put = (byte: number): void => {
      chunk[used++] = byte;
      if (used < CHUNK_BYTES) return;
      full.push(chunk);
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      used = 0;
    };
    this.crc = bzip2.decompress(bits, put, WORK, this.blockBytes, this.crc ?? 0);
    return [...full, chunk.subarray(0, used)];
  }

  private take(): Buffer {
    this.isStarved = this.queue.length === 0;
    if (this.isStarved) throw cutOff();
    return this.queue.shift()!;
  }
}
