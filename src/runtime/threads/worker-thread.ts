import type { Worker } from 'node:worker_threads';
import { writeAll } from '../../storage/descriptors.js';
import { dataError, messageOf } from '../../base/errors.js';
import { Channel, type Remote } from './channel.js';
import type { Executor, Host } from './executor.js';
import { spawnWorker } from './spawn.js';

/** An executor on a thread of its own. If the thread dies, every call to it fails. */
export class WorkerThread {
  private static reserved?: WorkerThread;
  readonly executor: Remote<Executor>;
  private host?: Host;

  private constructor(private readonly worker: Worker) {
    for (const stream of [this.worker.stdout, this.worker.stderr])
      stream.on('data', (text: Buffer) => writeAll(2, text));
    const channel = new Channel<Executor>(this.worker, {
      deliver: (delivery) => this.host!.deliver(delivery),
    } satisfies Host);
    const fail = (cause: string): void => channel.fail(dataError({ reason: `a worker thread failed: ${cause}` }));
    this.worker.on('error', (error) => fail(messageOf(error)));
    this.worker.on('exit', (code) => fail(`it ended with status ${code}`));
    this.executor = channel.remote;
  }

  /** Keeps a thread that has been started for the next that is hired. */
  static reserve(worker: Worker): void {
    WorkerThread.reserved = new WorkerThread(worker);
  }

  static hire(host: Host): WorkerThread {
    const thread = WorkerThread.reserved ?? new WorkerThread(spawnWorker());
    WorkerThread.reserved = undefined;
    thread.host = host;
    return thread;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
