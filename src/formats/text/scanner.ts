import type { Fault } from '../../base/errors.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import { LONGEST_STRETCH, NameSlotStruct, NameTableStruct, ScanStruct } from '../../kernel/bindings.generated.js';
import { heap, integersAt, kernel } from '../../kernel/instance.js';
import type { SpanFinder, Texts } from '../../columns/texts/texts.js';
import type { Block } from './block.js';

/** What one call of a scanner found. It points into the block and the scanner, and lasts until their next use. */
export interface Scan {
  /** The offsets of its first record and of the first that it did not take. */
  start: number;
  next: number;
  lines: number;
  isAscii: boolean;
  /** A span for each row. */
  rows: Int32Array;
  /** Four numbers for each scan issue: its kind, its start and end addresses, and a detail. */
  issues: Int32Array;
  /** It stopped for want of room, not of text. */
  isFull: boolean;
  /** Why nothing more can be read from `next` on. */
  deadEnd?: Fault;
}

export interface Cells {
  find: SpanFinder;
  /** The copies that the scan has made of cells, if these are among them. If it is valid UTF-8, so is each cell. */
  text?: Buffer;
  /** For JSON: each cell's type, whether any record has the member, and whether an escape gave invalid text. */
  types?: Uint8Array;
  isSeen: boolean;
  mayBeInvalid?: boolean;
}

/** How much room a scanner has. The head is scanned in one go; the rest in batches that stay in the cache. */
export interface Room {
  rows: number;
  cells: number;
}

export const BATCH_ROOM: Room = { rows: 250_000, cells: 2 ** 22 };
export const HEAD_ROOM: Room = { rows: 2 ** 19, cells: 2 ** 22 };

/** Finds the rows and cells of one format in a block. */
export abstract class Scanner {
  /** Whether the format wants the input's last rows among its findings. */
  readonly notesLastRows: boolean = false;
  protected readonly cellsAddress: number;
  protected readonly capacity: number;
  protected readonly rowsAddress: number;
  private readonly logAddress: number;
  private readonly allocations: number[] = [];

  constructor(room: Room, cellsPerRow: number, bytesPerCell: number) {
    this.capacity = Math.min(room.rows, Math.ceil(room.cells / Math.max(cellsPerRow, 1)));
    this.rowsAddress = this.allocate(this.capacity * 8);
    this.logAddress = this.allocate(this.capacity * 16);
    // The CSV scanner lists a whole stretch of separators before it sees that there are too many.
    this.cellsAddress = this.allocate(((this.capacity + 1) * cellsPerRow + LONGEST_STRETCH + 160) * bytesPerCell);
  }

  /** How far before an offset `guess` looks. */
  abstract readonly lookBehind: number;

  /** Where the first record that starts at or after `offset` is likely to start. */
  abstract guess(block: Block, offset: number): number | undefined;

  /** One column of the last scan, in scratch memory. */
  abstract cells(scan: Scan, column: number): Cells;

  /**
   * Words the scan issue that starts at this index of `scan.issues`, and says at which address to report it. With
   * `isUnshown` the words matter only if it is fatal.
   */
  abstract fault(scan: Scan, index: number, isUnshown?: boolean): { fault: Fault; address: number };

  /** The rows as JSON objects, in an open schema whose rows are written otherwise. */
  records?(rows: Texts): Texts;

  /** The cells of these columns joined by field breaks, if it has a quicker way than finding each. A -1 is no column. */
  joinedCells?(scan: Scan, columns: readonly number[]): Texts | undefined;

  /** A fault with a better hint, for a row that is refused. */
  advise?(fault: Fault, row: string): Fault;

  /** Why a repeat of the header cannot be passed over, if it cannot. */
  repeatFault?(row: () => string): Fault | undefined;

  protected abstract run(block: Block, start: number, stop: number): void;

  /** Takes the whole records from `start` that begin before `stop`, as far as there is room. */
  scan(block: Block, start: number, stop: number): Scan {
    kernel.prepareScan(this.rowsAddress, this.cellsAddress, this.logAddress, this.capacity);
    this.run(block, start, Math.min(stop, block.end));
    const { rows, next, lines, issues, isAscii } = readStruct(ScanStruct, kernel.scanResult());
    return {
      start,
      next: block.offsetOf(next),
      lines,
      isAscii: isAscii === 1,
      rows: integersAt(this.rowsAddress, rows * 2),
      issues: integersAt(this.logAddress, issues * 4),
      isFull: rows === this.capacity || issues === this.capacity,
    };
  }

  free(): void {
    for (const address of this.allocations.splice(0)) kernel.release(address);
  }

  protected allocate(size: number): number {
    this.allocations.push(kernel.allocate(size));
    return this.allocations[this.allocations.length - 1];
  }

  /** Keeps texts for as long as this scanner, and returns their spans. */
  protected keep(texts: readonly string[]): Int32Array {
    const spans = integersAt(this.allocate(texts.length * 8), texts.length * 2);
    let address = this.allocate(texts.reduce((size, text) => size + Buffer.byteLength(text), 0));
    texts.forEach((text, index) => {
      const length = text === '' ? 0 : heap().write(text, address, Buffer.byteLength(text));
      spans.set([address, length], 2 * index);
      address += length;
    });
    return spans;
  }

  /** Keeps a table in which the kernel looks up each name's value, which is not 0. Returns its address. */
  protected keepNames(names: readonly string[], values: readonly number[]): number {
    const table = this.nameTable(names.length);
    const spans = this.keep(names);
    values.forEach((value, index) => kernel.addName(table, spans[2 * index], spans[2 * index + 1], value));
    return table;
  }

  /** An empty table with room for so many names. */
  protected nameTable(count: number): number {
    const slots = 2 ** Math.ceil(Math.log2(2 * count + 1));
    const table = this.allocate(NameTableStruct.bytes + slots * NameSlotStruct.bytes);
    kernel.clearNames(writeStruct(NameTableStruct, table, { mask: slots - 1 }));
    return table;
  }
}
