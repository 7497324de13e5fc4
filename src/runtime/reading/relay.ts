import { waitUntil } from '../../base/waiting.js';

/** Where a partition's first record truly starts, and on which line. After the input's end the offset is Infinity. */
export interface Baton {
  offset: number;
  line: number;
}

const CLAIMED = 0;
const TURN = 1;
const IS_STOPPED = 2;
const ABANDONED = -1;
/** The baton is mostly a fraction of a scan away, which is sooner than the event loop would wake. */
const BRIEF_WAIT_MS = 2;

/**
 * Hands out an input's partitions to threads, and passes a baton from each partition to the next. A thread scans its
 * partition from a guess while it waits, but touches no state until the baton has confirmed or corrected the start.
 */
export class Relay {
  private readonly counters: Int32Array;
  private readonly baton: Float64Array;

  constructor(readonly shared: SharedArrayBuffer) {
    this.counters = new Int32Array(shared, 0, 4);
    this.baton = new Float64Array(shared, 16, 3);
  }

  static startingAt({ offset, line }: Baton): Relay {
    const relay = new Relay(new SharedArrayBuffer(40));
    relay.baton.set([offset, line, offset]);
    return relay;
  }

  /** The last offset short of Infinity that has been confirmed. */
  get progress(): number {
    return this.baton[2];
  }

  /** The baton as the last partition left it. */
  get last(): Baton {
    return { offset: this.baton[0], line: this.baton[1] };
  }

  claim(count = Infinity): number | undefined {
    if (Atomics.load(this.counters, IS_STOPPED)) return undefined;
    const index = Atomics.add(this.counters, CLAIMED, 1);
    return index < count ? index : undefined;
  }

  isTurnOf(index: number): boolean {
    return Atomics.load(this.counters, TURN) === index;
  }

  async take(index: number): Promise<Baton> {
    const { counters } = this;
    const isOver = (): boolean => this.isTurnOf(index) || this.isTurnOf(ABANDONED);
    for (let turn = Atomics.load(counters, TURN); !isOver(); turn = Atomics.load(counters, TURN)) {
      if (turn === index || Atomics.wait(counters, TURN, turn, BRIEF_WAIT_MS) === 'timed-out')
        await waitUntil(counters, TURN, isOver);
    }
    return this.isTurnOf(index) ? this.last : { offset: Infinity, line: 0 };
  }

  pass(index: number, { offset, line }: Baton): void {
    this.baton.set([offset, line, offset < Infinity ? offset : this.progress]);
    Atomics.compareExchange(this.counters, TURN, index, index + 1);
    Atomics.notify(this.counters, TURN);
  }

  /** No more partitions are handed out. Those that have been are still read, so the earliest error is found. */
  stop(): void {
    Atomics.store(this.counters, IS_STOPPED, 1);
  }

  /** Releases every thread that waits, when the baton may never come. */
  abandon(): void {
    this.stop();
    Atomics.store(this.counters, TURN, ABANDONED);
    Atomics.notify(this.counters, TURN);
  }
}
