import { kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** The number of rows in which all of these arguments are present. */
export function countOf(...present: number[]): Need<Numbers> {
  return { family: 'count', args: [], present, create: () => new Counts() };
}

/** With so many rows for each key, a feed is counted once for all the states that take it, as several means do. */
const MANY_ROWS = 16;
const COUNTED = new WeakMap<Feed, number>();

/** The address, in scratch memory, of each key's number of rows. */
function countsOfFeed(feed: Feed, keyCount: number): number {
  if (!COUNTED.has(feed)) {
    const counts = scratch.address(8 * keyCount);
    kernel.fillDoubles(counts, keyCount, 0);
    countInto(counts, keyCount, feed);
    COUNTED.set(feed, counts);
  }
  return COUNTED.get(feed)!;
}

function countInto(counts: number, keyCount: number, { ids, rows }: Feed): void {
  kernel.countRows(counts, keyCount, scratch.place(ids), scratch.place(rows), rows.length);
}

class Counts implements State<Numbers> {
  private keyCount = 0;
  private readonly counts = new KeptDoubles();

  get bytes(): number {
    return this.keyCount * 12;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.counts.grow(keyCount);
  }

  add(feed: Feed): void {
    const { keyCount } = this;
    const counts = this.counts.array.byteOffset;
    if (feed.rows.length < MANY_ROWS * keyCount) countInto(counts, keyCount, feed);
    else kernel.addCounts(counts, scratch.place(range(0, keyCount)), keyCount, countsOfFeed(feed, keyCount));
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.array(this.read(ids).units);
  }

  merge(ids: Int32Array, input: WireReader): void {
    kernel.addCounts(this.counts.array.byteOffset, scratch.place(ids), ids.length, scratch.place(input.doubles()));
  }

  read(ids: Int32Array): Numbers {
    return new Numbers(gatherDoubles(this.counts.array, ids));
  }

  free(): void {
    this.counts.free();
  }
}
