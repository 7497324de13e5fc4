import { loadRegistry } from '../../aggregates/custom/load.js';
import type { Registry } from '../../aggregates/registry.js';
import { RowPipeline } from '../../operators/row/pipeline.js';
import type { Findings } from '../../formats/findings.js';
import { byteSource, type ByteSource, type SourceHandle } from '../../storage/sources/byte-source.js';
import { FileReader, type FileOutcome, type FilesTask } from '../reading/file-reader.js';
import { assemble, type Slice } from '../finishing/slices.js';
import { StageRunner, type StageOutcome, type StageTask } from '../finishing/stage.js';
import type { GroupTable, Piece } from '../tables/group-table.js';
import type { Job } from '../job.js';
import {
  PartitionReader,
  type Delivery,
  type ReadOutcome,
  type ReadTask,
  type Workplace,
} from '../reading/partition-reader.js';
import { mergedTables, type Part } from '../tables/parts.js';
import { gistOf } from '../tables/spread-values.js';
import { StateLayout } from '../tables/state-layout.js';
import { Store } from '../tables/store.js';

/** What an executor may ask of the main thread. */
export interface Host {
  deliver(delivery: Delivery): Promise<void>;
}

/** All that one thread does in a run. The main thread has one too, and calls the workers' through a channel. */
export class Executor {
  store!: Store;
  private job!: Job;
  private workplace!: Workplace;
  private stageRunner?: StageRunner;
  private started?: Promise<void>;

  constructor(
    private readonly host: Host,
    private readonly signal?: AbortSignal,
  ) {}

  get findingsSoFar(): Findings | undefined {
    return this.workplace.findings;
  }

  start(job: Job, registry?: Registry): Promise<void> {
    return (this.started = this.prepare(job, registry));
  }

  /** Says that this thread has reached the call that follows, and so may claim some of its work. */
  arrive(arrival: Int32Array): void {
    Atomics.store(arrival, 0, 1);
  }

  async read(task: ReadTask, source: SourceHandle): Promise<ReadOutcome> {
    await this.started;
    return this.readFrom(task, byteSource(source, task.input.name));
  }

  readFrom(task: ReadTask, source: ByteSource, whenFree?: () => Promise<void>): Promise<ReadOutcome> {
    return new PartitionReader(task, source, this.workplace).readAll(whenFree);
  }

  async readFiles(task: FilesTask): Promise<FileOutcome[]> {
    await this.started;
    return new FileReader(task, this.workplace).readAll();
  }

  /** The size of its table; Infinity once it has shed any. */
  weigh(): number {
    return this.store.parts.length > 0 ? Infinity : this.store.table.bytes;
  }

  spilledBytes(): number {
    return this.store.spillStore.spilledBytes;
  }

  handOver(): Piece {
    const piece = this.store.table.save();
    this.store.clear();
    return piece;
  }

  handOverParts(): Part[] {
    this.store.shed();
    return this.store.parts.splice(0);
  }

  spreadSlots(): number[] {
    return this.store.spreading!.spreadSlots;
  }

  handOverValues(slots: number[]): Part[][] {
    return this.store.handOverValues(slots);
  }

  gistOf(pages: Part, slot: number): Piece {
    return gistOf(pages, slot, this.store);
  }

  /** The merged tables of a part, or else its own table. */
  tablesOf(pieces?: Part): Iterable<GroupTable> {
    return pieces ? mergedTables(pieces, this.store) : [this.store.table];
  }

  runStage(task: StageTask): StageOutcome {
    return (this.stageRunner ??= new StageRunner(this.store, this.job)).run(task);
  }

  handOverTotals(): Part[][] {
    return this.stageRunner?.handOverTotals() ?? [];
  }

  assemble(slice: Slice, spare?: Uint8Array): Uint8Array {
    return assemble(slice, spare);
  }

  /** Gives back the kernel's memory and the spill file, which matters on a thread that outlives the run. */
  close(): void {
    this.stageRunner?.free();
    (this.workplace as Workplace | undefined)?.pipeline.free();
    (this.store as Store | undefined)?.close();
  }

  private async prepare(job: Job, registry?: Registry): Promise<void> {
    const layout = new StateLayout(job.plan, registry ?? (await loadRegistry(job.aggregator)));
    this.job = job;
    this.store = new Store(layout, job);
    const deliver: Host['deliver'] = (delivery) => this.host.deliver(delivery);
    this.workplace = {
      job,
      store: this.store,
      pipeline: new RowPipeline(job.plan, job.tables),
      deliver,
      signal: this.signal,
    };
  }
}
