import { TableStruct, type Matching } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';

/** Frees the tables of a run that ended before it could. */
const abandoned = new FinalizationRegistry<number>((address) => kernel.freeTable(address));

/** The id of each row, and for each id that is new, in order, the row in which it first came. */
export interface Entered {
  ids: Int32Array;
  firstRows: Int32Array;
}

/** Gives byte strings dense ids, in order of arrival. Its results are in scratch memory. */
export class KeyTable {
  private readonly address: number;
  private readonly header: Int32Array;

  /** Two keys are one if their bytes are equal, their NFC forms, or those forms but for letter case. */
  constructor(matching: Matching) {
    this.address = kernel.createTable(matching);
    this.header = integersAt(this.address + TableStruct.offsets.size, 1);
    abandoned.register(this, this.address, this);
  }

  get size(): number {
    return this.header[0];
  }

  get bytes(): number {
    return kernel.tableBytes(this.address);
  }

  reserve(keyCount: number): void {
    kernel.expectKeys(this.address, keyCount);
  }

  intern(spans: Int32Array): Entered {
    const rows = spans.length / 2;
    const known = this.size;
    const ids = scratch.integers(rows);
    const firstRows = scratch.address(rows * 4);
    kernel.intern(this.address, spans.byteOffset, rows, ids.byteOffset, firstRows);
    return { ids, firstRows: integersAt(firstRows, this.size - known) };
  }

  /** The spans of these ids' canonical keys. */
  keys(ids: Int32Array): Int32Array {
    const spans = scratch.integers(ids.length * 2);
    kernel.tableKeys(this.address, scratch.place(ids), ids.length, spans.byteOffset);
    return spans;
  }

  free(): void {
    if (abandoned.unregister(this)) kernel.freeTable(this.address);
  }
}
