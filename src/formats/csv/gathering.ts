import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { CopyRoom, LEAST_COPIED_BYTES } from '../text/copy-room.js';
import type { Scan } from '../text/scanner.js';

/** Has each scan gather the columns that were wanted whole of the scan before. */
export class Gathering {
  private wanted = new Set<number>();
  private wantedOf?: Scan;
  /** The address of each column's spans, for the latest scan. */
  private addresses = new Map<number, number>();
  private text = { start: 0, end: 0 };
  private readonly room = new CopyRoom();

  /** `capacity` is the most rows that a scan takes, and `width` their number of fields. */
  constructor(
    private readonly capacity: number,
    private readonly width: number,
  ) {}

  /** For a scan that starts its records in `bytes` of text, and may go on to `mostBytes`. */
  prepare(bytes: number, mostBytes: number): void {
    // Where all columns are wanted, the text is hardly larger than its cells.
    const columns = bytes < LEAST_COPIED_BYTES || this.wanted.size === this.width ? [] : [...this.wanted];
    const spanBytes = 8 * this.capacity * columns.length;
    const spans = columns.length > 0 ? this.room.reserve(spanBytes + 4 * columns.length + 2 * mostBytes) : 0;
    const list = integersAt(spans + spanBytes, columns.length);
    list.set(columns);
    this.addresses = new Map(columns.map((column, index) => [column, spans + 8 * this.capacity * index]));
    this.text.start = list.byteOffset + list.byteLength;
    kernel.prepareGathering(list.byteOffset, columns.length, spans, this.text.start);
  }

  /** Follows the scan. */
  conclude(): void {
    this.text.end = kernel.gatheredEnd();
  }

  /** The text of all the gathered cells, if a column's are among them. */
  textAround(column: number): Buffer | undefined {
    return this.addresses.has(column) ? bytesAt(this.text.start, this.text.end - this.text.start) : undefined;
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
    this.room.free();
  }
}
