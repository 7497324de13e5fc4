import type { Batch } from '../../columns/batch.js';
import { rulesIn } from '../../formats/column-reader.js';
import { FolderReader } from '../../formats/folder-columns.js';
import type { RowBatch } from '../../operators/row/contract.js';
import type { RowPipeline } from '../../operators/row/pipeline.js';
import type { ByteSource } from '../../storage/sources/byte-source.js';
import { addUnmatched, type Findings } from '../../formats/findings.js';
import type { Input, OpenSplit, SplitReader } from '../../formats/contract.js';
import { Ledger } from '../../formats/ledger.js';
import { formatOf } from '../../formats/registry.js';
import { splitAt, type Splits } from '../../formats/splits.js';
import { BrokenStream, StreamWindow } from '../../storage/sources/stream-window.js';
import { withScratch } from '../../kernel/scratch.js';
import { problemOf, type Problem } from '../../base/errors.js';
import { shipmentOf, type Shipment } from '../tables/shipment.js';
import { Reshaper } from './reshaper.js';
import { partitionLines } from '../explain.js';
import { GroupTable } from '../tables/group-table.js';
import type { Job } from '../job.js';
import { refuseOversize } from '../tables/oversize.js';
import { Claims } from './claims.js';
import type { Reshaped } from '../tables/reshaped.js';
import type { Store } from '../tables/store.js';

/** One input, as each thread is told to read it. */
export interface ReadTask {
  input: Input;
  splits: Splits;
  claims: SharedArrayBuffer;
  chain?: SharedArrayBuffer;
  /** The input's first position. */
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
  /** Lines of the rejects file. */
  rejects: string;
  combiners?: Shipment;
  explanation?: string[];
}

/** What a thread keeps from one input to the next. */
export interface Workplace {
  job: Job;
  store: Store;
  pipeline: RowPipeline;
  deliver(delivery: Delivery): Promise<void>;
  signal?: AbortSignal;
  /** What has been found so far in the input that is being read. */
  findings?: Findings;
}

const DELIVERIES_IN_FLIGHT = 4;

/** One thread's work on one input: it claims partitions and combines them until none is left. */
export class PartitionReader {
  private readonly claims: Claims;
  private readonly ledger: Ledger;
  private readonly reshaper: Reshaper;
  private readonly folders: FolderReader;
  private readonly operate: (batch: Batch) => RowBatch;
  private readonly job: Job;
  private readonly deliveries: Promise<void>[] = [];
  private failure: ReadOutcome['failure'];

  constructor(
    private readonly task: ReadTask,
    private readonly source: ByteSource,
    private readonly workplace: Workplace,
    /** It sees each batch before anything is made of it, and may throw. */
    private readonly screen?: (batch: Batch) => void,
  ) {
    this.job = workplace.job;
    this.claims = new Claims(task.claims);
    this.ledger = new Ledger(this.job.badRows);
    this.reshaper = new Reshaper(workplace.store.layout, task.input, this.ledger);
    this.folders = new FolderReader(task.input, this.ledger);
    this.operate = workplace.pipeline.forInput((column) => rulesIn(task.input, column), {
      see: (name) => this.ledger.see(name),
      noteUnmatched: (found) => addUnmatched(this.ledger.findings.unmatched, found),
    });
  }

  /** `whenFree` is awaited before each claim, for a thread that has other work too. */
  async readAll(whenFree?: () => Promise<void>): Promise<ReadOutcome> {
    const { input, base, chain } = this.task;
    const { batchRows } = this.reshaper;
    const setting = { source: this.source, ledger: this.ledger, base, stride: this.job.stride, batchRows, chain };
    const reader = await formatOf(input.layout).reader(input, setting);
    this.workplace.findings = this.ledger.findings;
    for (;;) {
      await whenFree?.();
      const partition = this.claims.claim(this.task.splits.count);
      if (partition === undefined) break;
      const last = await this.read(reader, partition).catch((error) => this.fail(partition, error));
      if (this.job.isSeparate || this.job.badRows === 'keep') await this.deliver(partition, { ...last, isLast: true });
    }
    await Promise.all(this.deliveries);
    reader.free();
    this.workplace.findings = undefined;
    return { findings: this.ledger.findings, failure: this.failure };
  }

  private async read(reader: SplitReader, partition: number): Promise<Partial<Delivery>> {
    const { splits } = this.task;
    const split = await reader.open(splitAt(splits, partition));
    if (split.isFinal && splits.count === undefined) this.claims.stop();
    if (!this.job.isSeparate) {
      await this.combine(partition, split, this.workplace.store);
      return {};
    }

    const { layout, tableAllowance } = this.workplace.store;
    let table = new GroupTable(layout);
    const own = {
      add: (batch: Reshaped): void => table.add(batch),
      relieve: async (): Promise<void> => {
        // A custom state must see a whole partition. Built-in ones can be sent on at any point.
        if (layout.hasCustom) return refuseOversize(table, this.job.memory);
        if (table.bytes <= tableAllowance) return;
        await this.deliver(partition, { combiners: shipmentOf(table) });
        table.free();
        table = new GroupTable(layout);
      },
    };
    try {
      const rows = await this.combine(partition, split, own);
      const label = this.job.explains ? (split.label ?? (this.task.splits.count && 'past the end')) : undefined;
      const explanation = label ? partitionLines(partition, label, rows, table) : undefined;
      return { combiners: table.size > 0 ? shipmentOf(table) : undefined, explanation };
    } finally {
      table.free();
    }
  }

  /** Returns the number of rows. */
  private async combine(
    partition: number,
    { batches }: OpenSplit,
    target: { add(batch: Reshaped): void; relieve(rowsLeft: number): void | Promise<void> },
  ): Promise<number> {
    const partitionsLeft = (this.task.splits.count ?? Infinity) - partition - 1;
    let rows = 0;
    for await (const batch of batches) {
      this.workplace.signal?.throwIfAborted();
      withScratch(() => {
        this.screen?.(batch);
        const reshaped = this.reshaper.reshape(this.operate(this.folders.extend(batch)));
        if (reshaped) target.add(reshaped);
      });
      rows += batch.length;
      if (this.ledger.rejects.length > 0) await this.deliver(partition, {});
      await target.relieve((rows * partitionsLeft) / this.job.threads);
    }
    return rows;
  }

  private async deliver(partition: number, contents: Partial<Delivery>): Promise<void> {
    const delivery = { partition, isLast: false, rejects: this.ledger.rejects.splice(0).join(''), ...contents };
    this.deliveries.push(this.workplace.deliver(delivery).catch((error) => void this.fail(partition, error)));
    if (this.deliveries.length > DELIVERIES_IN_FLIGHT) await this.deliveries.shift();
  }

  private fail(partition: number, error: unknown): undefined {
    this.claims.stop();
    if (this.source instanceof StreamWindow) this.source.stop();
    if (this.failure && this.failure.partition <= partition) return;
    this.failure = { partition, problem: error instanceof BrokenStream ? undefined : problemOf(error) };
  }
}
