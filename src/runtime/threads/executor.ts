import { loadRegistry } from '../../aggregates/custom/load.js';
import type { Registry } from '../../aggregates/registry.js';
import type { Rank } from '../../operators/order.js';
import { assemble, type Page } from '../../operators/pages.js';
import { byteSource, type ByteSource, type SourceHandle } from '../../storage/sources/byte-source.js';
import { listKeys, MAX_SEARCHED_KEYS, type KeyList } from '../finishing/case-twins.js';
import { Finisher, type Finishing } from '../finishing/finisher.js';
import { FileReader, type FileOutcome, type FilesTask } from '../reading/file-reader.js';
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
import { fetchStored, type Stored } from '../tables/spill-store.js';
import { StateLayout } from '../tables/state-layout.js';
import { Store } from '../tables/store.js';

/** What an executor may ask of the main thread. */
export interface Host {
  deliver(delivery: Delivery): Promise<void>;
}

/** One part of the result, to be finished. With no pieces it is the executor's own table. */
export interface PartTask {
  pieces?: Part;
  finishing: Finishing;
  bounds: Rank[];
  listsKeys: boolean;
}

export interface FinishedPart {
  pages: Page<Stored>[];
  keyCount: number;
  unmatchedCount: number;
  hasGuarded: boolean;
  keyLists: KeyList[];
}

/** All that one thread does in a run. The main thread has one too, and calls the workers' through a channel. */
export class Executor {
  store!: Store;
  private job!: Job;
  private workplace!: Workplace;

  constructor(private readonly host: Host) {}

  async start(job: Job, registry?: Registry): Promise<void> {
    const layout = new StateLayout(job.plan, registry ?? (await loadRegistry(job.aggregator)));
    this.job = job;
    this.store = new Store(layout, job);
    const deliver: Host['deliver'] = (delivery) => this.host.deliver(delivery);
    this.workplace = { job, store: this.store, deliver };
  }

  read(task: ReadTask, source: SourceHandle): Promise<ReadOutcome> {
    return this.readFrom(task, byteSource(source, task.input.name));
  }

  readFrom(task: ReadTask, source: ByteSource, whenFree?: () => Promise<void>): Promise<ReadOutcome> {
    return new PartitionReader(task, source, this.workplace).readAll(whenFree);
  }

  readFiles(task: FilesTask): Promise<FileOutcome[]> {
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

  /** The merged tables of a part, or else its own table. */
  tablesOf(pieces?: Part): Iterable<GroupTable> {
    return pieces ? mergedTables(pieces, this.store) : [this.store.table];
  }

  finishPart({ pieces, finishing, bounds, listsKeys }: PartTask): FinishedPart {
    const finisher = new Finisher(finishing);
    const pages: Page<Stored>[] = [];
    const keyLists: KeyList[] = [];
    for (const table of this.tablesOf(pieces)) {
      const rows = finisher.finish(table);
      const made = rows.pages(bounds, finishing.selection.limit);
      rows.free();
      for (const page of made) pages.push({ ...page, bytes: this.store.spillStore.put(page.bytes) });
      if (listsKeys && finisher.keyCount <= MAX_SEARCHED_KEYS) keyLists.push(listKeys(table));
    }
    const { keyCount, unmatchedCount, format } = finisher;
    return { pages, keyLists, keyCount, unmatchedCount, hasGuarded: format.hasGuarded ?? false };
  }

  assemble(pages: Stored[], limit: number, spare?: Uint8Array): Uint8Array {
    return assemble(pages.map(fetchStored), limit, spare);
  }
}
