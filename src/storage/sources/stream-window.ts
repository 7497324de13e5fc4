import { copyInto } from '../../base/arrays.js';
import { LIMITS } from '../../base/limits.js';
import { announce, waitUntil } from '../../base/waiting.js';

const PAGE_BYTES = 2 ** 18;
/** Room for the longest record, and for what is being read around it. Pages that are never used cost nothing. */
const MAX_AHEAD_PAGES = 512;
const PAGES = LIMITS.recordBytes / PAGE_BYTES + 2 * MAX_AHEAD_PAGES;

// The shared counters. They count pages, from the start of the stream.
const CHANGE = 0;
const FILLED = 1;
const RELEASED = 2;
const WANTED = 3;
const STATE = 4;
/** The bytes in the last page, once the stream has ended. */
const REMAINDER = 5;
const PLACES = 16;
const DATA_OFFSET = 4 * (PLACES + PAGES);

const FLOWING = 0;
const ENDED = 1;
const BROKEN = 2;

/** What a reader gets when the stream failed or the run was stopped. The cause is known to whoever fed it. */
export class BrokenStream extends Error {}

/**
 * Lets threads read a stream by offset, as they would a file. The main thread feeds it into shared pages, a little
 * ahead of the readers, and pages that they have released are used again.
 */
export class StreamWindow {
  private readonly counters: Int32Array;
  private readonly data: Buffer;
  private aheadPages = 0;

  constructor(readonly shared = new SharedArrayBuffer(DATA_OFFSET + PAGES * PAGE_BYTES)) {
    this.counters = new Int32Array(shared, 0, PLACES + PAGES);
    this.data = Buffer.from(shared, DATA_OFFSET);
  }

  async read(position: number, target: Buffer): Promise<number> {
    let done = 0;
    while (done < target.length) {
      const page = Math.floor((position + done) / PAGE_BYTES);
      if (page >= this.get(FILLED)) await this.demand(page);
      const filled = this.get(FILLED);
      const length = page < filled ? PAGE_BYTES : page === filled ? this.get(REMAINDER) : 0;
      const within = (position + done) % PAGE_BYTES;
      if (within >= length) break;
      const start = this.get(PLACES + (page % PAGES)) * PAGE_BYTES;
      const piece = this.data.subarray(start + within, start + Math.min(length, within + target.length - done));
      copyInto(target, piece, done);
      done += piece.length;
    }
    return done;
  }

  release(position: number): void {
    // A reader looks a little before its range for the start of a record.
    this.set(RELEASED, Math.max(Math.floor(position / PAGE_BYTES) - 1, 0));
  }

  /** Copies the stream in, staying about `aheadBytes` ahead of what has been released. */
  async feed(chunks: AsyncIterable<Buffer>, aheadBytes: number): Promise<void> {
    this.aheadPages = Math.min(Math.ceil(aheadBytes / PAGE_BYTES), MAX_AHEAD_PAGES);
    const spare: number[] = [];
    let placesUsed = 0;
    let reclaimed = 0;
    let place = 0;
    let used = 0;
    try {
      for await (const chunk of chunks) {
        for (let done = 0; done < chunk.length;) {
          if (used === 0) {
            if (!this.mayFeed()) await waitUntil(this.counters, CHANGE, () => this.mayFeed());
            if (this.get(STATE) === BROKEN) return;
            while (reclaimed < this.get(RELEASED)) spare.push(this.get(PLACES + (reclaimed++ % PAGES)));
            place = spare.pop() ?? placesUsed++;
            Atomics.store(this.counters, PLACES + (this.get(FILLED) % PAGES), place);
          }
          const piece = chunk.subarray(done, done + PAGE_BYTES - used);
          copyInto(this.data, piece, place * PAGE_BYTES + used);
          done += piece.length;
          used = (used + piece.length) % PAGE_BYTES;
          if (used === 0) this.set(FILLED, this.get(FILLED) + 1);
        }
      }
      this.set(REMAINDER, used);
      this.set(STATE, ENDED);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  /** Resolves when the feeder has nothing to do, so that its thread can read too. */
  whenFed(): Promise<void> {
    return waitUntil(this.counters, CHANGE, () => this.get(STATE) !== FLOWING || this.isAhead());
  }

  /** Ends the feeding, and fails the readers that wait for more. */
  stop(): void {
    Atomics.compareExchange(this.counters, STATE, FLOWING, BROKEN);
    announce(this.counters, CHANGE);
  }

  private isAhead(): boolean {
    return this.get(FILLED) >= this.get(RELEASED) + this.aheadPages;
  }

  private mayFeed(): boolean {
    const isWanted = this.get(FILLED) <= this.get(WANTED) && this.get(FILLED) - this.get(RELEASED) < PAGES;
    return !this.isAhead() || isWanted || this.get(STATE) === BROKEN;
  }

  private async demand(page: number): Promise<void> {
    await waitUntil(this.counters, CHANGE, () => {
      // Another reader may overwrite this with less, but that wakes this one to raise it again.
      if (this.get(WANTED) < page) this.set(WANTED, page);
      return page < this.get(FILLED) || this.get(STATE) !== FLOWING;
    });
    if (page >= this.get(FILLED) && this.get(STATE) === BROKEN) throw new BrokenStream('the input was cut off');
  }

  private get(counter: number): number {
    return Atomics.load(this.counters, counter);
  }

  private set(counter: number, value: number): void {
    Atomics.store(this.counters, counter, value);
    announce(this.counters, CHANGE);
  }
}
