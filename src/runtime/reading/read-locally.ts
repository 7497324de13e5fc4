import { extname } from 'node:path';
import { counted } from '../../base/wording.js';
import { formatOf } from '../../formats/registry.js';
import { threadsOf } from '../combined.js';
import { combinerLines } from '../explain.js';
import { separateGrain, sharedGrain, USUAL_PACE, type Pace } from './pace.js';
import type { Delivery } from './partition-reader.js';
import { readFiles } from './read-files.js';
import { readInput } from './read-input.js';
import type { Session } from './session.js';

/** Opening a file takes about as long as reading this much of one. */
const OPENING_BYTES = 2 ** 16;
/** A compressed byte takes about as long as this many plain ones. */
const COMPRESSED_WEIGHT = 12;

/** Reads all of a session's inputs on this machine's threads. */
export function readLocally(session: Session, pace = USUAL_PACE): Promise<void> {
  return new LocalReading(session, pace).readAll();
}

/** A large input is cut into partitions for all threads. Of many small or compressed files, each thread takes whole ones. */
class LocalReading {
  private mostWorkers: number;
  private readonly knownBytes: number;
  private readonly totalBytes?: number;
  private doneBytes = 0;
  private partitionCount = 0;

  constructor(
    private readonly session: Session,
    private readonly pace: Pace,
  ) {
    const { sizes } = session.inputs;
    // How many copies of a lookup table fit is known only once it has been read.
    this.mostWorkers = Math.min(threadsOf(session.request) - 1, session.request.lookup?.length ? 1 : Infinity);
    this.knownBytes = sizes.reduce((sum: number, size) => sum + (size ?? 0), 0);
    this.totalBytes = sizes.includes(undefined) ? undefined : this.knownBytes;
  }

  async readAll(): Promise<void> {
    const { session, knownBytes } = this;
    const { pool, request, inputs } = session;
    const { paths, sizes } = inputs;
    const work = knownBytes + (paths.length - 1) * OPENING_BYTES;
    this.hireFor(work);
    const first = await session.begin();
    this.mostWorkers = pool.job.threads - 1;
    this.hireFor(work);
    if (this.isForced) pool.hire(Math.min(this.mostWorkers, request.partitions! - 1));

    // Files that are named like a compressed one are taken to be so too.
    const packed = 'chunks' in first.head.input.content ? extname(paths[first.index]) : undefined;
    if (packed !== undefined) this.hireFor(knownBytes * COMPRESSED_WEIGHT);
    const mayShare = pool.workerCount > 0 && !pool.job.isSeparate && pool.job.badRows !== 'keep';
    const fairBytes = knownBytes / (2 * (pool.workerCount + 1));
    const isForOne = (index: number): boolean =>
      mayShare && sizes[index] !== undefined && (sizes[index] <= fairBytes || extname(paths[index]) === packed);

    for (let start = first.index, end = start; start < paths.length; start = end) {
      while (end < paths.length && isForOne(end)) end++;
      if (end - start > 1) await this.readWhole(start, end);
      else await this.readInPartitions(start, (end = start + 1));
    }
    this.explainMerge();
  }

  /** Whoever sets both means the partitions to go to those threads, however small they are. */
  private get isForced(): boolean {
    const { threads, partitions } = this.session.request;
    return threads !== undefined && partitions !== undefined;
  }

  private hireFor(bytes: number): void {
    this.session.pool.hire(Math.min(this.mostWorkers, Math.floor(bytes / this.pace.bytesPerWorker)));
  }

  private async readWhole(start: number, end: number): Promise<void> {
    const sizes = this.session.inputs.sizes.slice(start, end);
    const bytes = sizes.reduce((sum: number, size) => sum + size!, 0);
    await readFiles(this.session, { start, end }, this.pace, (count) => this.report((bytes * count) / sizes.length));
    this.advance(bytes);
  }

  private async readInPartitions(start: number, end: number): Promise<void> {
    const { session, pace } = this;
    const { pool, request } = session;
    for await (const { index, head, input } of session.bound(start, end)) {
      const { input: open, layout, body } = head;
      if (open.size === undefined) pool.hire(this.mostWorkers);
      const grain = pool.job.isSeparate ? separateGrain(request.partitions) : sharedGrain(open, pace);
      const splits = formatOf(layout).split(body, grain);
      const { findings } = await readInput(pool, {
        input,
        open,
        splits,
        first: { offset: body.start, line: layout.line ?? 0 },
        base: session.span,
        usesWorkers: splits.count !== 1,
        awaitsWorkers: this.isForced || pace.awaitsWorkers,
        handle: (delivery) => this.handle(delivery),
        onProgress: (bytes) => this.report(bytes),
      });
      session.review(findings, head);
      this.advance(session.inputs.sizes[index] ?? ('bytesRead' in open.content ? open.content.bytesRead() : 0));
    }
  }

  private handle({ rejects, combiners, explanation }: Delivery): void {
    const { session } = this;
    if (rejects.length > 0) session.rejects!.write(rejects);
    if (explanation) this.partitionCount++;
    for (const line of explanation ?? []) session.listener.explain!(line);
    if (combiners) session.pool.local.store.receive(combiners);
  }

  private advance(bytes: number): void {
    this.doneBytes += bytes;
    this.report(0);
  }

  private report(bytes: number): void {
    this.session.listener.progress?.(this.doneBytes + bytes, this.totalBytes);
  }

  private explainMerge(): void {
    const { explain } = this.session.listener;
    if (!explain) return;
    const { table, parts } = this.session.pool.local.store;
    const outcome = parts.length > 0 ? 'into parts by key hash' : `into ${counted(table.size, 'key')}`;
    explain(`merge: ${counted(this.partitionCount, 'partition')}, from left to right, ${outcome}`);
    if (parts.length === 0) combinerLines(table).forEach(explain);
  }
}
