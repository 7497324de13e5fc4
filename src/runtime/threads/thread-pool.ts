import { closeSync, openSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Registry } from '../../aggregates/registry.js';
import { withPath } from '../../base/errors.js';
import type { Remote } from './channel.js';
import { Crew } from './crew.js';
import { Executor, type Host } from './executor.js';
import type { Job } from '../job.js';
import { PART_COUNT, type Part } from '../tables/parts.js';
import type { Sequencer } from '../reading/sequencer.js';

/** Tables up to this size in all are merged on the main thread, which is quicker than splitting them. */
const SMALL_BYTES = 24 * 2 ** 20;
/** With two, a worker has its next task while the main thread is busy with one of its own. */
const TASKS_PER_WORKER = 2;

export type AnyExecutor = Executor | Remote<Executor>;

/** How shared work begins, and how it ends if a thread dies. */
export interface Sharing {
  /** If given, the main thread begins only when each worker has claimed a piece from these. */
  lead?: { count: number };
  /** Releases the threads that wait for a piece that the dead one had. */
  abandon: () => void;
}

/** The threads of one run, and the files that they share. */
export class ThreadPool {
  readonly local: Executor;
  job!: Job;
  /** Takes the deliveries of the input that is being read. */
  sequencer?: Sequencer;
  private readonly files: number[] = [];
  private readonly host: Host = {
    deliver: (delivery) => this.sequencer!.deliver(delivery),
  };

  private readonly crew = new Crew(this.host);

  private readonly onAbort = (): void => void this.crew.dismiss();

  /** `signal` fails whatever the threads are doing. */
  constructor(private readonly signal?: AbortSignal) {
    this.local = new Executor(this.host, signal);
    signal?.addEventListener('abort', this.onAbort);
  }

  /** How many workers have been started, whether or not they are ready. */
  get workerCount(): number {
    return this.crew.size;
  }

  /** Asks every thread that is ready, the main one last, so that the workers are busy meanwhile. */
  each<T>(ask: (executor: AnyExecutor) => T | Promise<T>): Promise<T[]> {
    return Promise.all([...this.crew.ready, this.local].map(async (executor) => ask(executor)));
  }

  hire(count: number): void {
    this.crew.hire(count);
  }

  async start(job: Job, registry: Registry): Promise<void> {
    this.job = job;
    this.crew.brief(job);
    await this.local.start(job, registry);
  }

  /**
   * Has every thread claim pieces of one work, until none is left. A worker is sent the work before it is ready, so that it
   * need not wait for this thread's attention. One that has not reached it when this thread is done is not waited for.
   */
  async share<T>(work: (executor: AnyExecutor) => Promise<T>, { lead, abandon }: Sharing): Promise<T[]> {
    let hasEnded = false;
    const shifts = this.crew.briefed.map(({ worker, start }) => {
      const arrival = new Int32Array(new SharedArrayBuffer(4));
      const hasArrived = (): boolean => Atomics.load(arrival, 0) === 1;
      const calls = Promise.all([worker.arrive(arrival), work(worker)]);
      calls.catch(() => undefined);
      // One that could not start has claimed nothing.
      const outcome = start.then(async (ready) => (ready ? [(await calls)[1]] : []));
      void outcome.catch(() => hasArrived() && abandon()).then(() => (hasEnded = true));
      return { hasArrived, outcome };
    });
    const leaders = lead ? (await this.crew.all()).length : 0;
    while (lead && lead.count < leaders && !hasEnded) await setImmediate();

    const own = work(this.local);
    await own.catch(abandon);
    const others = shifts.filter(({ hasArrived }) => hasArrived()).map(({ outcome }) => outcome);
    await Promise.allSettled(others);
    return (await Promise.all(others)).flat().concat([await own]);
  }

  /** Opens a file that any thread may read until the run ends. */
  open(path: string): number {
    this.files.push(withPath(path, () => openSync(path, 'r')));
    return this.files[this.files.length - 1];
  }

  /** Brings all threads' combiners together: in parts, or else, if this returns nothing, in the local table. */
  async gather(): Promise<Part[] | undefined> {
    const { local } = this;
    const workers = [...this.crew.ready];
    // Parts are of use only to other threads, and only if there are keys to split by.
    const isForOne = workers.length === 0 || this.job.plan.keys.length === 0;
    if (isForOne && local.weigh() < Infinity) {
      for (const parts of await Promise.all(workers.map((worker) => worker.handOverParts())))
        local.store.absorbAll(parts.flat());
      return undefined;
    }
    const weights = await Promise.all(workers.map((worker) => worker.weigh()));
    const total = weights.reduce((sum, weight) => sum + weight, local.weigh());
    if (total <= Math.min(SMALL_BYTES, local.store.tableAllowance)) {
      const pieces = await Promise.all(
        workers.filter((_, index) => weights[index] > 0).map((worker) => worker.handOver()),
      );
      for (const piece of pieces) local.store.table.merge(piece);
      return undefined;
    }
    const all = await this.each((executor) => executor.handOverParts());
    const parts = Array.from({ length: PART_COUNT }, (_, index) => all.flatMap((own) => own[index] ?? []));
    return parts.filter((part) => part.length > 0);
  }

  /** Runs `count` tasks on all threads, and yields their results in order. It keeps only a few ahead. */
  async *map<T>(count: number, run: (executor: AnyExecutor, index: number) => T | Promise<T>): AsyncGenerator<T> {
    const workers = count > 1 ? await this.crew.all() : [];
    const idle = workers.flatMap((worker) => Array.from({ length: TASKS_PER_WORKER }, () => worker));
    const window = 2 * idle.length + 2;
    const results = new Map<number, { outcome: Promise<T>; isDone: boolean }>();
    let next = 0;
    const begin = (executor: AnyExecutor, whenDone?: () => void): Promise<unknown> => {
      const index = next++;
      const task = { outcome: (async () => run(executor, index))(), isDone: false };
      results.set(index, task);
      return Promise.allSettled([task.outcome]).then(() => {
        task.isDone = true;
        whenDone?.();
      });
    };

    for (let wanted = 0; wanted < count;) {
      this.signal?.throwIfAborted();
      const end = Math.min(count, wanted + window);
      for (const worker of idle.splice(0, end - next - (next === 0 ? 1 : 0)))
        void begin(worker, () => idle.push(worker));
      const task = results.get(wanted);
      if (task && (task.isDone || next === end)) {
        results.delete(wanted++);
        yield await task.outcome;
      } else {
        await begin(this.local);
      }
      await setImmediate();
    }
  }

  /** Lets the workers end while this thread finishes alone. They must hold nothing. */
  dismissWorkers(): void {
    void this.crew.dismiss();
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.onAbort);
    await this.crew.dismiss();
    this.local.close();
    for (const fd of this.files.splice(0)) closeSync(fd);
  }
}
