import { integersAt, kernel } from '../../kernel/instance.js';
import type { Scan } from '../text/scanner.js';

/** A shorter scan stays in the processor's cache as it is. */
const LEAST_BYTES = 1.25 * 2 ** 20;

/** Has each scan gather the columns that were wanted whole of the scan before. */
export class Gathering {
  private wanted = new Set<number>();
  private wantedOf?: Scan;
  /** The address of each column's spans, for the latest scan. */
  private addresses = new Map<number, number>();
  private room = { address: 0, size: 0 };

  /** `capacity` is the most rows that a scan takes, and `width` their number of fields. */
  constructor(
    private readonly capacity: number,
    private readonly width: number,
  ) {}

  /** For a scan that starts its records in `bytes` of text, and may go on to `mostBytes`. */
  prepare(bytes: number, mostBytes: number): void {
    // Where all columns are wanted, the text is hardly larger than its cells.
    const columns = bytes < LEAST_BYTES || this.wanted.size === this.width ? [] : [...this.wanted];
    const spanBytes = 8 * this.capacity * columns.length;
    const spans = columns.length > 0 ? this.reserve(spanBytes + 4 * columns.length + 2 * mostBytes) : 0;
    const list = integersAt(spans + spanBytes, columns.length);
    list.set(columns);
    this.addresses = new Map(columns.map((column, index) => [column, spans + 8 * this.capacity * index]));
    kernel.prepareGathering(list.byteOffset, columns.length, spans, list.byteOffset + list.byteLength);
  }

  /** A column of the latest scan, if it was gathered. */
  spansOf(scan: Scan, column: number): Int32Array | undefined {
    if (scan !== this.wantedOf) this.wanted = new Set();
    this.wantedOf = scan;
    this.wanted.add(column);
    const address = this.addresses.get(column);
    return address === undefined ? undefined : integersAt(address, scan.rows.length);
  }

  free(): void {
    if (this.room.size > 0) kernel.release(this.room.address);
    this.room = { address: 0, size: 0 };
  }

  private reserve(size: number): number {
    if (size <= this.room.size) return this.room.address;
    this.free();
    const roomy = Math.ceil(1.25 * size);
    this.room = { address: kernel.allocate(roomy), size: roomy };
    return this.room.address;
  }
}
