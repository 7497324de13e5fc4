import type { Job } from '../job.js';
import type { Remote } from './channel.js';
import type { Executor, Host } from './executor.js';
import { usableCores } from './cores.js';
import { setThrift } from './optimiser.js';
import { WorkerThread } from './worker-thread.js';

export type Worker = Remote<Executor>;

/** A run's worker threads. One that cannot start is done without, since the main thread can do all that it would. */
export class Crew {
  /** Those that have the job. Only they can hold combiners. */
  readonly ready: Worker[] = [];
  private readonly threads: WorkerThread[] = [];
  private readonly starts: Promise<Worker | undefined>[] = [];
  private job?: Job;
  private isFull = false;
  private isDismissed = false;

  constructor(private readonly host: Host) {}

  get size(): number {
    return this.threads.length;
  }

  /** Each thread that has been sent the job. Its `start` gives nothing if it fails before it has that. */
  get briefed(): { worker: Worker; start: Promise<Worker | undefined> }[] {
    return this.starts.map((start, index) => ({ worker: this.threads[index].executor, start }));
  }

  /** Starts threads until there are `count`. They take a while, so this need not wait for the job. */
  hire(count: number): void {
    if (count <= this.size || this.isFull) return;
    setThrift(false);
    try {
      while (this.size < count && !this.isFull) this.threads.push(WorkerThread.hire(this.host));
    } catch {
      this.isFull = true;
    }
    if (this.job) this.brief(this.job);
  }

  brief(job: Job): void {
    this.job = job;
    for (const { executor } of this.isDismissed ? [] : this.threads.slice(this.starts.length)) {
      const start = executor.start(job).then(
        () => this.join(executor),
        () => undefined,
      );
      this.starts.push(start);
    }
  }

  /** All that can start, once they have. */
  async all(): Promise<Worker[]> {
    return (await Promise.all(this.starts)).filter((worker) => worker !== undefined);
  }

  async dismiss(): Promise<void> {
    this.isFull = this.isDismissed = true;
    this.ready.length = this.starts.length = 0;
    setThrift(false);
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }

  /** A thread's word that it has the job may be on its way when it is dismissed. */
  private join(worker: Worker): Worker | undefined {
    if (this.isDismissed) return undefined;
    this.ready.push(worker);
    if (this.ready.length === this.size && this.size + 1 >= usableCores()) setThrift(true);
    return worker;
  }
}
