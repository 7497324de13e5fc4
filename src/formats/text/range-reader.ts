import { LIMITS } from '../../base/limits.js';
import { Block } from './block.js';
import type { ByteSource } from '../../storage/sources/byte-source.js';
import { RECORD_TOO_LONG, UNCLOSED_QUOTE } from './scan-issues.js';
import type { Scan, Scanner } from './scanner.js';

/** A range of an input's offsets. It owns the records that start in it, wherever they end. */
export interface Range {
  start: number;
  end: number;
}

/** How far a range's records reach, when read from `start`. */
export interface Extent {
  start: number;
  next: number;
  lines: number;
  /** Whether the input ends there, or cannot be read further. */
  isFinal: boolean;
  /** The scan that covers them all, if one did. */
  scan?: Scan;
}

/** A range up to this long is held whole. A stream's ranges must be, since its text is gone once they are measured. */
export const HELD_BYTES = 8 * 2 ** 20;
/** A longer range is read this much at a time. */
const STEP_BYTES = 2 ** 19;
/** What is read past a range's end at first, for its last record. */
const SLACK_BYTES = 4096;
/** Reading from a guess gives up on a record this long, which is more likely a wrong guess. */
const DOUBTFUL_BYTES = 2 ** 20;

/** Scans ranges of one input, for one thread. */
export class RangeReader {
  readonly block = new Block();

  constructor(
    readonly scanner: Scanner,
    private readonly source: ByteSource,
    /** Where the input's rows begin. */
    private readonly firstOffset: number,
  ) {}

  /** Measures a range from where its first record is likely to start. */
  async guess(range: Range): Promise<Extent | undefined> {
    if (range.start === this.firstOffset) return this.measure(range, range.start);
    await this.block.load(this.source, this.anchor(range, range.start), this.reach(range, range.start) + SLACK_BYTES);
    const start = this.scanner.guess(this.block, range.start);
    if (start === undefined) return undefined;
    const extent = await this.measure(range, start, DOUBTFUL_BYTES);
    return extent.scan?.deadEnd || extent.next === Infinity ? undefined : extent;
  }

  /** Measures a range whose first record starts at `start`. After a dead end, `next` is Infinity. */
  async measure(range: Range, start: number, longest: number = LIMITS.recordBytes): Promise<Extent> {
    const extent: Extent = { start, next: start, lines: 0, isFinal: start === Infinity };
    while (extent.next < range.end && !extent.isFinal) {
      const scan = await this.scan(range, extent.next, longest);
      extent.scan = extent.next === start ? scan : undefined;
      extent.lines += scan.lines;
      extent.next = scan.deadEnd ? Infinity : scan.next;
      extent.isFinal = scan.deadEnd !== undefined || this.isAtEnd(scan.next);
    }
    return extent;
  }

  /** The scans of a range that was the last to be measured. Each lasts until the next is asked for. */
  async *scans(range: Range, extent: Extent): AsyncGenerator<Scan, void, void> {
    if (extent.scan) return yield extent.scan;
    for (let next = extent.start; next < Math.min(range.end, extent.next);) {
      const scan = await this.scan(range, next, LIMITS.recordBytes);
      yield scan;
      next = scan.deadEnd ? Infinity : scan.next;
    }
  }

  free(): void {
    this.block.free();
    this.scanner.free();
  }

  /** Scans one batch, reading on until the record that ends it is whole. */
  private async scan(range: Range, start: number, longest: number): Promise<Scan> {
    const { block } = this;
    const stop = this.reach(range, start);
    for (let end = stop + SLACK_BYTES; ;) {
      await block.load(this.source, this.anchor(range, start), end);
      const scan = this.scanner.scan(block, start, stop);
      if (scan.next >= stop || scan.isFull || this.isAtEnd(scan.next)) return scan;
      const cut = block.end - scan.next;
      if (cut > longest) return { ...scan, deadEnd: RECORD_TOO_LONG };
      if (block.isLast) return { ...scan, deadEnd: UNCLOSED_QUOTE };
      end = scan.next + Math.min(4 * cut + SLACK_BYTES, longest + 4);
    }
  }

  private isAtEnd(offset: number): boolean {
    return this.block.isLast && offset >= this.block.end;
  }

  /** Where the block starts when it is read for `offset`. */
  private anchor(range: Range, offset: number): number {
    return Math.max((range.end - range.start <= HELD_BYTES ? range.start : offset) - this.scanner.lookBehind, 0);
  }

  /** The offset before which a batch from `offset` takes its records. */
  private reach(range: Range, offset: number): number {
    return range.end - range.start <= HELD_BYTES ? range.end : Math.min(offset + STEP_BYTES, range.end);
  }
}
