import { grouped } from '../../base/wording.js';
import type { ByteSource } from '../../storage/sources/byte-source.js';
import { columnReaders } from '../column-reader.js';
import type { Input, OpenSplit, ReaderSetting, SplitReader } from '../contract.js';
import type { Split } from '../splits.js';
import type { TextLayout } from './layout.js';
import { liveScans } from './live-scans.js';
import { RangeReader, type Extent } from './range-reader.js';
import { Relay } from './relay.js';
import type { Scan, Scanner } from './scanner.js';
import { TextBatch, type BatchContext } from './text-batch.js';

/** Reads byte ranges of one input in any text format, for one thread. */
export class TextReader implements SplitReader {
  private readonly ranges: RangeReader;
  private readonly relay: Relay;
  private readonly source: ByteSource;
  private readonly context: BatchContext;

  constructor(input: Input<TextLayout>, scanner: Scanner, { source, ledger, base, stride, chain }: ReaderSetting) {
    this.source = source;
    this.relay = new Relay(chain!);
    this.ranges = new RangeReader(scanner, source, input.layout.start);
    const columns = columnReaders(input);
    this.context = { name: input.name, block: this.ranges.block, scanner, columns, ledger, base, stride };
  }

  async open(split: Split): Promise<OpenSplit> {
    if (this.source.live) return this.follow(split, this.source.live);
    const { extent, line } = await this.confirm(split);
    const { isFinal, start, next } = extent;
    const end = isFinal && start < Infinity ? Math.min(split.end, next) : split.end;
    return {
      batches: this.batches(this.ranges.scans(split, extent), line),
      isFinal,
      get label() {
        return start < Infinity ? `bytes ${grouped(split.start)}–${grouped(end)}` : undefined;
      },
    };
  }

  async guess(split: Split): Promise<number | undefined> {
    return (await this.ranges.guess(split))?.start;
  }

  free(): void {
    this.ranges.free();
    for (const column of this.context.columns.values()) column.dictionary.free();
  }

  /** All of a watched stream is its first split. */
  private async follow(split: Split, chunks: AsyncIterable<Buffer>): Promise<OpenSplit> {
    const { offset, line } = await this.relay.take(split.index);
    const { scanner, block } = this.context;
    return { batches: this.batches(liveScans(chunks, offset, scanner, block), line), isFinal: true };
  }

  /** Finds where the split's records start and end, and passes the baton on whatever happens. */
  private async confirm(split: Split): Promise<{ extent: Extent; line: number }> {
    const { relay, ranges } = this;
    // A failure to read from a guess will come again, in its turn, if it is real.
    const guessed = relay.isTurnOf(split.index) ? undefined : await ranges.guess(split).catch(() => undefined);
    const { offset, line } = await relay.take(split.index);
    let next = { offset: Infinity, line };
    try {
      const extent = guessed?.start === offset ? guessed : await ranges.measure(split, offset);
      next = { offset: extent.isFinal ? Infinity : extent.next, line: line + extent.lines };
      return { extent, line };
    } finally {
      this.source.release(split.end);
      relay.pass(split.index, next);
    }
  }

  private async *batches(scans: AsyncIterable<Scan>, line: number): AsyncGenerator<TextBatch> {
    for await (const scan of scans) {
      yield new TextBatch(this.context, scan, line);
      line += scan.lines;
    }
  }
}
