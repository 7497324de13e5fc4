// Between two stages, rows are cut into buckets and put aside as pages, so that any thread can take a bucket on.
import { Buckets } from '../../columns/rows/buckets.js';
import { slicesOf } from '../../columns/rows/ranks.js';
import { digest, joinFields } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { withScratch } from '../../kernel/scratch.js';
import { Grouping } from '../../operators/result/grouping.js';
import { HeldRows } from '../../operators/result/held-rows.js';
import { writePage } from '../../operators/result/pages.js';
import { keep, rowRanks, splitTotals, type Rows } from '../../operators/result/rows.js';
import type { SpillStore, Stored } from '../tables/spill-store.js';

/** Rows go by the hash of some keys, or by their place among bounds. There totals may be left out, in bucket `APART`. */
export type Routing = { keys: number[]; count: number } | { bounds: string[]; setsTotalsApart: boolean };

export const ONE_BUCKET: Routing = { keys: [], count: 1 };
export const APART = -1;

export interface Page {
  bucket: number;
  rowCount: number;
  bytes: Stored;
}

/** A page with fewer rows than this costs more than its rows do. */
const FEWEST_PAGE_ROWS = 512;
/** Batches that would give such pages are held back until each page can have so many. */
const PAGE_ROWS = 2048;

export class ExchangeWriter {
  private readonly pages: Page[] = [];
  private readonly held = new HeldRows();
  private readonly count: number;

  constructor(
    private readonly routing: Routing,
    private readonly room: { spillStore: SpillStore; heldBytes: number; ignoresCase: boolean },
  ) {
    this.count = 'bounds' in routing ? routing.bounds.length + 1 : routing.count;
  }

  add(batch: Rows): void {
    const { held, routing } = this;
    const { details, totals } =
      'bounds' in routing && routing.setsTotalsApart ? splitTotals(batch) : { details: batch };
    if (totals) this.write(APART, { ...totals, order: undefined });
    if (this.count === 1) return this.write(0, details);
    // Rows that come nearly in order fall in few slices, and so fill their pages at once.
    const buckets = held.length === 0 ? this.sortOut(details) : undefined;
    if (buckets && details.positions.length >= buckets.filled().length * FEWEST_PAGE_ROWS)
      return this.distribute(details, buckets);

    held.add(details);
    if (held.length >= this.count * PAGE_ROWS || held.bytes > this.room.heldBytes) this.flush();
  }

  finish(): Page[] {
    this.flush();
    return this.pages;
  }

  free(): void {
    this.held.clear();
  }

  private flush(): void {
    if (this.held.length > 0) withScratch(() => this.distribute(this.held.all()));
    this.held.clear();
  }

  private sortOut(rows: Rows): Buckets {
    return Buckets.ofIndexes(this.bucketsOf(rows), this.count);
  }

  private distribute(rows: Rows, buckets = this.sortOut(rows)): void {
    for (const bucket of buckets.filled()) withScratch(() => this.write(bucket, keep(rows, buckets.of(bucket))));
  }

  private bucketsOf(rows: Rows): Int32Array {
    const { routing } = this;
    if ('bounds' in routing) return slicesOf(rowRanks(rows), routing.bounds);
    const hashes = this.hashesOf(rows, routing.keys);
    // The high bits, since a table of one bucket's keys needs the low ones to differ.
    for (let row = 0; row < hashes.length; row++) hashes[row] = ((hashes[row] >>> 16) * routing.count) >>> 16;
    return hashes;
  }

  private hashesOf(rows: Rows, keys: number[]): Int32Array {
    if (!this.room.ignoresCase) return digest(joinFields(keys.map((key) => rows.columns[key] as Texts)), 'hashSpans');
    const grouping = new Grouping(keys, true);
    const hashes = grouping.keys.hashes(grouping.idsOf(rows));
    grouping.free();
    return hashes;
  }

  private write(bucket: number, rows: Rows): void {
    const rowCount = rows.positions.length;
    if (rowCount > 0) this.pages.push({ bucket, rowCount, bytes: this.room.spillStore.put(writePage(rows)) });
  }
}
