import type { Socket, SocketConstructorOpts } from 'node:net';

const SLAB_BYTES = 2 ** 20;
/** What has come is handed on after this long, even if it fills no slab. */
const LINGER_MS = 5;
const SLABS_AHEAD = 2;

/**
 * A pipe's bytes, read by the event loop so that no blocked read outlasts the run. A pipe gives 64 KiB at a time, and
 * each chunk costs every later step, so reads are gathered in slabs. It owns the descriptor.
 */
export class Pipe implements AsyncIterable<Buffer> {
  private readonly socket: Socket;
  private readonly ready: Buffer[] = [];
  /** Its bytes from `start` to `end` have been read, and are not yet ready. */
  private slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
  private start = 0;
  private end = 0;
  private timer?: NodeJS.Timeout;
  private ending?: { error?: Error };
  private wake?: () => void;

  constructor(fd: number) {
    const onread = { buffer: () => this.slab.subarray(this.end), callback: (count: number) => this.take(count) };
    const options = { fd, readable: true, writable: false, onread } as SocketConstructorOpts;
    this.socket = new (process.getBuiltinModule('node:net').Socket)(options);
    this.socket.on('end', () => this.finish());
    this.socket.on('error', (error) => this.finish(error));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    while (this.ready.length > 0 || !this.ending) {
      if (this.ready.length < SLABS_AHEAD && !this.ending) this.socket.resume();
      if (this.ready.length > 0) yield this.ready.shift()!;
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    if (this.ending.error) throw this.ending.error;
  }

  destroy(): void {
    this.socket.destroy();
    this.finish(new Error('it was closed'));
  }

  /** Returns whether to read on. */
  private take(count: number): boolean {
    this.end += count;
    if (this.end < SLAB_BYTES) {
      this.timer ??= setTimeout(() => this.flush(), LINGER_MS);
    } else {
      this.flush();
      this.slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
      this.start = this.end = 0;
    }
    return this.ready.length < SLABS_AHEAD;
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.end > this.start) this.ready.push(this.slab.subarray(this.start, this.end));
    this.start = this.end;
    this.wake?.();
  }

  private finish(error?: Error): void {
    this.ending ??= { error };
    this.flush();
  }
}
