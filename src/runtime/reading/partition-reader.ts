import { byteSource, type ByteSource, type SourceHandle } from '../../storage/sources/byte-source.js';
import type { Findings, Reject } from '../../formats/findings.js';
import type { Input } from '../../formats/text/layout.js';
import type { Extent, Range } from '../../formats/text/range-reader.js';
import { RowReader } from '../../formats/text/row-reader.js';
import { BrokenStream, StreamWindow } from '../../storage/sources/stream-window.js';
import { withScratch } from '../../kernel/scratch.js';
import { problemOf, type Problem } from '../../base/errors.js';
import { BatchCombiner } from './batch-combiner.js';
import { partitionLines } from '../explain.js';
import { GroupTable, type Piece } from '../tables/group-table.js';
import type { Job } from '../job.js';
import { rangeOf, type Cuts } from './partitions.js';
import { refuseOversize } from '../tables/parts.js';
import { Relay } from './relay.js';
import type { Store } from '../tables/store.js';

/** One input, as each thread is told to read it. */
export interface ReadTask {
  input: Input;
  source: SourceHandle;
  cuts: Cuts;
  relay: SharedArrayBuffer;
  /** The position of the input's first byte. */
  base: number;
}

export interface ReadOutcome {
  findings: Findings;
  /** A failure with no problem is a stream's, which the main thread knows more about. */
  failure?: { partition: number; problem?: Problem };
}

/** What the main thread must get in the order of the partitions. */
export interface Delivery {
  partition: number;
  isLast: boolean;
  rejects: Reject[];
  piece?: Piece;
  explanation?: string[];
}

const DELIVERIES_IN_FLIGHT = 4;

/** One thread's work on one input: it claims partitions and combines them until none is left. */
export class PartitionReader {
  private readonly relay: Relay;
  private readonly source: ByteSource;
  private readonly reader: RowReader;
  private readonly combiner: BatchCombiner;
  private readonly deliveries: Promise<void>[] = [];
  private failure: ReadOutcome['failure'];

  constructor(
    private readonly task: ReadTask,
    private readonly job: Job,
    private readonly store: Store,
    private readonly deliverTo: (delivery: Delivery) => Promise<void>,
  ) {
    this.relay = new Relay(task.relay);
    this.source = byteSource(task.source, task.input.name);
    this.reader = new RowReader(task.input, this.source, job.badRows, task.base);
    this.combiner = new BatchCombiner(store.layout);
  }

  /** `whenFree` is awaited before each claim, for a thread that has other work too. */
  async readAll(whenFree?: () => Promise<void>): Promise<ReadOutcome> {
    for (;;) {
      await whenFree?.();
      const partition = this.relay.claim(this.task.cuts.count);
      if (partition === undefined) break;
      const last = await this.read(partition).catch((error) => this.fail(partition, error));
      if (this.job.isSeparate || this.job.badRows === 'keep') await this.deliver(partition, { ...last, isLast: true });
    }
    await Promise.all(this.deliveries);
    this.reader.free();
    return { findings: this.reader.findings, failure: this.failure };
  }

  private async read(partition: number): Promise<Partial<Delivery>> {
    const range = rangeOf(this.task.cuts, partition);
    const { extent, line } = await this.confirm(partition, range);
    if (!this.job.isSeparate) {
      await this.combine(partition, range, extent, line, this.store);
      return {};
    }

    const { layout, tableAllowance } = this.store;
    const own = {
      table: new GroupTable(layout),
      relieve: async (): Promise<void> => {
        // A custom state must see a whole partition. Built-in ones can be sent on at any point.
        if (layout.hasCustom) return refuseOversize(own.table, this.job.memory);
        if (own.table.bytes <= tableAllowance) return;
        await this.deliver(partition, { piece: own.table.save() });
        own.table.free();
        own.table = new GroupTable(layout);
      },
    };
    try {
      const rows = await this.combine(partition, range, extent, line, own);
      const isPastEnd = this.task.cuts.count === undefined && extent.start === Infinity;
      const explanation =
        this.job.explains && !isPastEnd ? partitionLines(partition, range, extent, rows, own.table) : undefined;
      return { piece: own.table.size > 0 ? own.table.save() : undefined, explanation };
    } finally {
      own.table.free();
    }
  }

  /** Finds where the partition's records start and end, and passes the baton on whatever happens. */
  private async confirm(partition: number, range: Range): Promise<{ extent: Extent; line: number }> {
    const { relay } = this;
    const { ranges } = this.reader;
    // A failure to read from a guess will come again, in its turn, if it is real.
    const guessed = relay.isTurnOf(partition) ? undefined : await ranges.guess(range).catch(() => undefined);
    const { offset, line } = await relay.take(partition);
    let next = { offset: Infinity, line };
    try {
      const extent = guessed?.start === offset ? guessed : await ranges.measure(range, offset);
      next = { offset: extent.isFinal ? Infinity : extent.next, line: line + extent.lines };
      if (extent.isFinal && this.task.cuts.count === undefined) relay.stop();
      return { extent, line };
    } finally {
      this.source.release(range.end);
      relay.pass(partition, next);
    }
  }

  /** Returns the number of rows. */
  private async combine(
    partition: number,
    range: Range,
    extent: Extent,
    line: number,
    target: Pick<Store, 'table' | 'relieve'>,
  ): Promise<number> {
    const { reader } = this;
    let rows = 0;
    for await (const scan of reader.ranges.scans(range, extent)) {
      const batch = reader.open(scan, line);
      withScratch(() => this.combiner.combine(batch, reader, target.table));
      line += scan.lines;
      rows += batch.length;
      if (reader.rejects.length > 0) await this.deliver(partition, {});
      await target.relieve();
    }
    return rows;
  }

  private async deliver(partition: number, contents: Partial<Delivery>): Promise<void> {
    const delivery = { partition, isLast: false, rejects: this.reader.rejects.splice(0), ...contents };
    this.deliveries.push(this.deliverTo(delivery).catch((error) => void this.fail(partition, error)));
    if (this.deliveries.length > DELIVERIES_IN_FLIGHT) await this.deliveries.shift();
  }

  private fail(partition: number, error: unknown): undefined {
    const { source } = this.task;
    this.relay.stop();
    if ('window' in source) new StreamWindow(source.window).stop();
    if (this.failure && this.failure.partition <= partition) return;
    this.failure = { partition, problem: error instanceof BrokenStream ? undefined : problemOf(error) };
  }
}
