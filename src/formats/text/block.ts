import { copyInto } from '../../base/arrays.js';
import { bytesAt, kernel } from '../../kernel/instance.js';
import type { ByteSource } from '../../storage/sources/byte-source.js';

const LF = 0x0a;
const CR = 0x0d;
/** The scanners count on this many zeros after the text. */
const PADDING = 160;

/**
 * A stretch of an input's text in the kernel's memory. The scanners need not know about the input's end: there a line
 * end is added, and elsewhere a last CR is left out, since an LF may follow it.
 */
export class Block {
  /** The offsets, in the input, of the first byte and of the one after the last. */
  start = 0;
  end = 0;
  isLast = false;
  /** Whether more text may be long in coming, so that a scanner should not wait to see what follows a record. */
  isLive = false;
  private requestedEnd = 0;
  private buffer: Buffer = bytesAt(0, 0);

  /** Makes sure that the block starts at `start` and reaches `end`, if the input does. */
  async load(source: ByteSource, start: number, end: number): Promise<void> {
    if (start === this.start && (end <= this.requestedEnd || this.isLast)) return;
    const count = await source.read(start, this.reserve(end - start));
    this.seal(start, count, count < end - start);
    this.requestedEnd = end;
  }

  /** Holds text that has been read already. */
  hold(text: Buffer, isLast: boolean, start = 0): void {
    copyInto(this.reserve(text.length), text);
    this.seal(start, text.length, isLast);
  }

  addressOf(offset: number): number {
    return this.buffer.byteOffset + offset - this.start;
  }

  offsetOf(address: number): number {
    return address - this.buffer.byteOffset + this.start;
  }

  /** The text from this offset on. */
  from(offset: number): Buffer {
    return this.buffer.subarray(offset - this.start, this.end - this.start);
  }

  free(): void {
    if (this.buffer.length > 0) kernel.release(this.buffer.byteOffset);
    this.buffer = bytesAt(0, 0);
  }

  private reserve(length: number): Buffer {
    if (this.buffer.length < length + PADDING) {
      this.free();
      const size = length + PADDING + 4096;
      this.buffer = bytesAt(kernel.allocate(size), size);
    }
    return this.buffer.subarray(0, length);
  }

  private seal(start: number, length: number, isLast: boolean): void {
    const { buffer } = this;
    if (isLast && length > 0 && buffer[length - 1] !== LF) buffer[length++] = LF;
    else if (buffer[length - 1] === CR) length--;
    buffer.fill(0, length, length + PADDING - 1);
    this.start = start;
    this.end = start + length;
    this.isLast = isLast;
  }
}
