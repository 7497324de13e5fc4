const CLAIMED = 0;
const IS_STOPPED = 1;

/** Hands out numbered pieces of work to threads, in order. */
export class Claims {
  private readonly counters: Int32Array;

  constructor(readonly shared = new SharedArrayBuffer(8)) {
    this.counters = new Int32Array(shared);
  }

  /** How many have been asked for. */
  get count(): number {
    return Atomics.load(this.counters, CLAIMED);
  }

  claim(count = Infinity): number | undefined {
    if (Atomics.load(this.counters, IS_STOPPED)) return undefined;
    const index = Atomics.add(this.counters, CLAIMED, 1);
    return index < count ? index : undefined;
  }

  /** No more are handed out. Those that have been are still worked on, so the earliest error is found. */
  stop(): void {
    Atomics.store(this.counters, IS_STOPPED, 1);
  }
}
