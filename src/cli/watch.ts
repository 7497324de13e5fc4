// --every: a result at each interval while the input is read, and a last one at its end or at Ctrl-C.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { usageError } from '../base/errors.js';
import type { Combined } from '../runtime/combined.js';
import { Result } from '../runtime/finishing/result.js';
import { combine, release, type Overrides } from '../runtime/reading/combine.js';
import type { SoFar } from '../runtime/reading/so-far.js';
import type { Listener, Request } from '../runtime/request.js';
import { openInput } from '../storage/sources/open.js';
import { Destination } from './destination.js';
import { Frames } from './frames.js';
import { progress } from './listener.js';
import type { Options } from './options.js';

/** Long enough for text that has already come to be combined. */
const SETTLING_MS = 20;
/** What a line of JSON, of logfmt or of an access log has. */
const RECORD = /[{[=]/;
/** These need the whole input, or cut it their own way. */
const UNWATCHABLE = ['saveState', 'state', 'spark', 'partitions', 'explain', 'footer'];

export async function watch(request: Request & Options, listener: Listener, overrides: Overrides): Promise<void> {
  const other = Object.keys(request).find((option) => UNWATCHABLE.includes(option));
  if (other) throw usageError(`--every cannot go with --${other.replace('saveState', 'save-state')}`);
  progress.stop();
  await new Watch(request, listener).run(overrides);
}

class Watch {
  private readonly frames: Frames;
  private readonly listener: Listener;
  private destination: Destination;
  private soFar?: SoFar;
  /** It is aborted when waiting has no more point: at the input's end, or at Ctrl-C. */
  private readonly waiting = new AbortController();
  private isInterrupted = false;

  constructor(
    private readonly request: Request & Options,
    { notify }: Listener,
  ) {
    this.frames = new Frames();
    this.listener = { notify: (notice) => this.frames.aside(() => notify(notice)) };
    this.destination = this.newDestination();
  }

  async run(overrides: Overrides): Promise<void> {
    const { request } = this;
    const interrupt = (): void => {
      this.isInterrupted = true;
      this.waiting.abort();
    };
    process.once('SIGINT', interrupt);

    const mayHaveHeader = request.header !== false && request.pattern === undefined && request.from !== 'lines';
    const mayBeHeader = (line: string): boolean => mayHaveHeader && !RECORD.test(line);
    let onBound: () => void;
    const bound = new Promise<void>((resolve) => (onBound = resolve));
    const reading = combine({ ...request, threads: 1 }, this.listener, {
      ...overrides,
      open: (path) => openInput(path, { ...request, mayBeHeader, headWait: () => this.wait(request.every!) }),
      watch: (soFar) => {
        this.soFar = soFar;
        onBound();
      },
    });
    let hasEnded = false;
    void Promise.allSettled([reading]).then(() => {
      hasEnded = true;
      this.waiting.abort();
    });

    await Promise.race([bound, this.wait(Infinity)]);
    await this.tick();
    // Ctrl-C ends the writer too, and the end of its text may be seen before the signal.
    await (this.isInterrupted ? setTimeout(SETTLING_MS) : setImmediate());
    if (!this.isInterrupted) await this.print(await reading, true);
    else await this.printLast(hasEnded ? reading : undefined);
    process.off('SIGINT', interrupt);
    if (this.isInterrupted) process.kill(process.pid, 'SIGINT');
  }

  /** Printing that takes longer than an interval is followed by a whole one for reading. */
  private async tick(): Promise<void> {
    const every = this.request.every!;
    for (let pause = SETTLING_MS; await this.wait(pause), !this.waiting.signal.aborted;) {
      const start = performance.now();
      await this.print(await this.soFar!(false), false);
      const spent = performance.now() - start;
      pause = spent < every / 2 ? every - spent : every;
    }
  }

  private async printLast(ended?: Promise<Combined>): Promise<void> {
    const combined = await (ended ?? this.soFar?.(true));
    if (combined) await this.print(combined, true);
  }

  private async print(combined: Combined, isLast: boolean): Promise<void> {
    try {
      const { top, tuple } = combined.pool.job.plan;
      await this.destination.writeResult(await Result.of(combined), combined.provenance.isJson, top && tuple[0]);
      await combined.rejects?.commit();
      this.frames.show(isLast);
    } finally {
      await release(combined);
    }
    if (!isLast) this.destination = this.newDestination();
  }

  private newDestination(): Destination {
    return new Destination(this.request, this.listener, (chunk) => this.frames.add(chunk));
  }

  private wait(ms: number): Promise<void> {
    return setTimeout(Math.min(ms, 2 ** 31 - 1), undefined, { signal: this.waiting.signal }).catch(() => undefined);
  }
}
