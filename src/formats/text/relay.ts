import { waitUntil } from '../../base/waiting.js';
import type { Chain, Seam } from '../contract.js';

const TURN = 0;
const ABANDONED = -1;
/** The baton is mostly a fraction of a scan away, which is sooner than the event loop would wake. */
const BRIEF_WAIT_MS = 2;

/**
 * Passes a baton from each split of a text to the next, which says where its first record truly starts. A thread scans
 * its split from a guess while it waits, but touches no state until the baton has confirmed or corrected the start.
 */
export class Relay implements Chain {
  private readonly counters: Int32Array;
  private readonly baton: Float64Array;

  constructor(readonly shared: SharedArrayBuffer) {
    this.counters = new Int32Array(shared, 0, 1);
    this.baton = new Float64Array(shared, 8, 2);
  }

  static startingAt({ offset, line }: Seam): Relay {
    const relay = new Relay(new SharedArrayBuffer(24));
    relay.baton.set([offset, line]);
    return relay;
  }

  /** The baton as the last split left it. */
  get last(): Seam {
    return { offset: this.baton[0], line: this.baton[1] };
  }

  isTurnOf(index: number): boolean {
    return Atomics.load(this.counters, TURN) === index;
  }

  async take(index: number): Promise<Seam> {
    const { counters } = this;
    const isOver = (): boolean => this.isTurnOf(index) || this.isTurnOf(ABANDONED);
    for (let turn = Atomics.load(counters, TURN); !isOver(); turn = Atomics.load(counters, TURN)) {
      if (turn === index || Atomics.wait(counters, TURN, turn, BRIEF_WAIT_MS) === 'timed-out')
        await waitUntil(counters, TURN, isOver);
    }
    return this.isTurnOf(index) ? this.last : { offset: Infinity, line: 0 };
  }

  pass(index: number, { offset, line }: Seam): void {
    this.baton.set([offset, line]);
    Atomics.compareExchange(this.counters, TURN, index, index + 1);
    Atomics.notify(this.counters, TURN);
  }

  /** Releases every thread that waits, when the baton may never come. */
  abandon(): void {
    Atomics.store(this.counters, TURN, ABANDONED);
    Atomics.notify(this.counters, TURN);
  }
}
