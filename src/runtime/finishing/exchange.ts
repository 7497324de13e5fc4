// Between two stages, rows are cut into buckets and put aside as pages, so that any thread can take a bucket on.
import { slicesOf } from '../../columns/rows/ranks.js';
import { digest, joinFields } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { Grouping } from '../../operators/result/grouping.js';
import { PageDealer } from '../../operators/result/page-dealer.js';
import { writePage } from '../../operators/result/pages.js';
import { rowRanks, sizeOf, splitTotals, type Rows } from '../../operators/result/rows.js';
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

/** Rows are held back until a page can have so many, since each has a cost of its own. */
const PAGE_ROWS = 4096;
/** Bins start with room for so many cells in all. */
const FIRST_CELLS = 2 ** 19;

export class ExchangeWriter {
  private readonly pages: Page[] = [];
  private readonly count: number;
  private dealer?: PageDealer;
  private held = { rows: 0, bytes: 0 };

  constructor(
    private readonly routing: Routing,
    private readonly room: { spillStore: SpillStore; heldBytes: number; ignoresCase: boolean },
  ) {
    this.count = 'bounds' in routing ? routing.bounds.length + 1 : routing.count;
  }

  add(batch: Rows): void {
    const { count, held, routing } = this;
    const { details, totals } =
      'bounds' in routing && routing.setsTotalsApart ? splitTotals(batch) : { details: batch };
    if (totals) this.write(APART, { ...totals, order: undefined });
    if (count === 1 || details.positions.length === 0) return this.write(0, details);

    const firstRows = Math.min(PAGE_ROWS, FIRST_CELLS / count / (details.columns.length + 1));
    this.dealer ??= new PageDealer(count, firstRows, (...page) => this.put(...page));
    this.dealer.deal(details, this.bucketsOf(details));
    held.rows += details.positions.length;
    held.bytes += sizeOf(details);
    if (held.rows >= count * PAGE_ROWS || held.bytes > this.room.heldBytes) this.flush();
  }

  finish(): Page[] {
    this.flush();
    return this.pages;
  }

  free(): void {
    this.dealer?.free();
  }

  private flush(): void {
    this.dealer?.flush();
    this.held = { rows: 0, bytes: 0 };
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
    if (rows.positions.length > 0) this.put(bucket, writePage(rows), rows.positions.length);
  }

  private put(bucket: number, page: Uint8Array, rowCount: number): void {
    this.pages.push({ bucket, rowCount, bytes: this.room.spillStore.put(page) });
  }
}
