import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { CopyRoom, LEAST_COPIED_BYTES } from '../text/copy-room.js';
import type { Scan } from '../text/scanner.js';
import { joinBytes, layOutJoin, readJoin, type Matrix, type Neighbours, type PlainJoin } from './joins.js';

const FEW_COLUMNS = 3;

/** What was asked for of all the rows of a scan. */
interface Wanted {
  scan?: Scan;
  columns: Set<number>;
  neighbours?: Neighbours;
}

/** Has each scan gather the columns, and join the neighbours, that were wanted whole of the scan before. */
export class Gathering {
  private wanted: Wanted = { columns: new Set() };
  // These three are of the latest scan: the address of each column's spans, their text, and the join.
  private addresses = new Map<number, number>();
  private text = { start: 0, end: 0 };
  private join?: Neighbours & { address: number };
  private readonly room = new CopyRoom();
  private readonly joinRoom = new CopyRoom();

  /** `capacity` is the most rows that a scan takes, and `width` their number of fields. */
  constructor(
    private readonly matrix: Matrix,
    private readonly capacity: number,
    private readonly width: number,
  ) {}

  /** For a scan that starts its records in `bytes` of text, and may go on to `mostBytes`. */
  prepare(bytes: number, mostBytes: number): void {
    // Where a few columns are all there is, going down one of them passes over little other text.
    const pays = (columnCount: number): boolean =>
      bytes >= LEAST_COPIED_BYTES && (columnCount < this.width || this.width > FEW_COLUMNS);
    const { neighbours } = this.wanted;
    const joins = neighbours && pays(neighbours.lastColumn - neighbours.column + 1);
    this.join = joins ? { ...neighbours, address: this.layOut(neighbours, mostBytes) } : undefined;

    const columns = pays(this.wanted.columns.size) ? [...this.wanted.columns] : [];
    const spanBytes = 8 * this.capacity * columns.length;
    const spans = columns.length > 0 ? this.room.reserve(spanBytes + 4 * columns.length + 2 * mostBytes) : 0;
    const list = integersAt(spans + spanBytes, columns.length);
    list.set(columns);
    this.addresses = new Map(columns.map((column, index) => [column, spans + 8 * this.capacity * index]));
    this.text.start = list.byteOffset + list.byteLength;
    kernel.prepareGathering(list.byteOffset, columns.length, spans, this.text.start, this.join?.address ?? 0);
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
    this.wantedOf(scan).columns.add(column);
    const address = this.addresses.get(column);
    return address === undefined ? undefined : integersAt(address, scan.rows.length);
  }

  /** As `spansOf`, for neighbours. Only the first that are asked for are joined in the next scan. */
  joinOf(scan: Scan, neighbours: Neighbours): PlainJoin | undefined {
    const { join } = this;
    this.wantedOf(scan).neighbours ??= neighbours;
    const isMade = join?.column === neighbours.column && join.lastColumn === neighbours.lastColumn;
    return isMade ? readJoin(join.address, scan.rows.length / 2) : undefined;
  }

  free(): void {
    this.room.free();
    this.joinRoom.free();
  }

  private wantedOf(scan: Scan): Wanted {
    return this.wanted.scan === scan ? this.wanted : (this.wanted = { scan, columns: new Set() });
  }

  private layOut(neighbours: Neighbours, mostBytes: number): number {
    const address = this.joinRoom.reserve(joinBytes(this.capacity, mostBytes));
    return layOutJoin(address, { ...this.matrix, ...neighbours }, range(0, this.capacity));
  }
}
