import { taken } from '../base/arrays.js';
import { FALSE, TRUE, UNKNOWN } from '../kernel/bindings.generated.js';
import { kernel } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';
import { countOfByte } from './rows/selection.js';

export { FALSE, TRUE, UNKNOWN };

/** A comparison's truths for less, equal and greater, as the kernel takes them. */
export function packedTruths([less, equal, greater]: readonly number[]): number {
  return less | (equal << 8) | (greater << 16);
}

/** A column of conditions, in SQL's three-valued logic. */
export class Truths {
  readonly type = 'condition';

  constructor(readonly values: Uint8Array) {}

  static from(length: number, truthAt: (row: number) => number): Truths {
    const values = new Uint8Array(length);
    for (let row = 0; row < length; row++) values[row] = truthAt(row);
    return new Truths(values);
  }

  /** A column in scratch memory, which `write` is given the address of. */
  static written(length: number, write?: (address: number) => unknown): Truths {
    const { buffer, byteOffset } = scratch.bytes(length);
    write?.(byteOffset);
    return new Truths(new Uint8Array(buffer, byteOffset, length));
  }

  /** True in these rows, and false in the others. */
  static ofRows(rows: Int32Array, length: number): Truths {
    const values = scratch.bytes(length).fill(FALSE);
    kernel.markRows(scratch.place(rows), rows.length, TRUE, values.byteOffset);
    return new Truths(new Uint8Array(values.buffer, values.byteOffset, length));
  }

  get length(): number {
    return this.values.length;
  }

  count(truth: number): number {
    return countOfByte(this.values, truth);
  }

  isMissing(row: number): boolean {
    return this.values[row] === UNKNOWN;
  }

  take(rows: Int32Array): Truths {
    return new Truths(taken(this.values, rows));
  }

  and(other: Truths): Truths {
    return this.connected(true, other);
  }

  or(other: Truths): Truths {
    return this.connected(false, other);
  }

  not(): Truths {
    return Truths.written(this.length, (out) => kernel.negateTruths(scratch.place(this.values), this.length, out));
  }

  /** True but where these are. */
  unlessTrue(): Truths {
    return Truths.written(this.length, (out) => kernel.markUntrue(scratch.place(this.values), this.length, out));
  }

  /** True but where these are false. */
  unlessFalse(): Truths {
    return this.not().unlessTrue();
  }

  /** These truths, but unknown where `missing` is true. */
  unless(missing: Truths): Truths {
    const [own, hidden] = [scratch.place(this.values), scratch.place(missing.values)];
    return Truths.written(this.length, (out) => kernel.hideMissing(own, hidden, this.length, out));
  }

  /** Makes false each true row of which `holds` is not so too. */
  confirmed(holds: (row: number) => boolean): this {
    const { values } = this;
    for (let row = 0; row < values.length; row++) if (values[row] === TRUE && !holds(row)) values[row] = FALSE;
    return this;
  }

  private connected(isAnd: boolean, other: Truths): Truths {
    const [a, b] = [scratch.place(this.values), scratch.place(other.values)];
    return Truths.written(this.length, (out) => kernel.connectTruths(isAnd, a, b, this.length, out));
  }
}
