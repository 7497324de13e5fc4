import { readStruct, writeStruct } from '../../kernel/structs.js';
import { DenominationStruct, OperandStruct, SumsStruct } from '../../kernel/bindings.generated.js';
import { range } from '../../base/arrays.js';
import { LONG, Numbers } from '../../columns/numbers.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';

/** An exact sum for each key, as the total over some powers of ten of an integer at each. See kernel/assembly/states/denominations.ts. */
export class Denominations {
  private address = kernel.createSums();

  get count(): number {
    return readStruct(SumsStruct, this.address).denominationCount;
  }

  grow(keyCount: number): void {
    kernel.growSums(this.address, keyCount);
  }

  /** Adds one column, or the product of two, in these rows. Returns the rows that were too large for denominations. */
  add(ids: Int32Array, rows: Int32Array, factors: readonly Numbers[]): Int32Array {
    if (rows.length === 0) return rows;
    const [a, b] = factors.map(({ units, limbs, scale }) => {
      const isMostlyLong = units[rows[0]] === LONG && units[rows[rows.length - 1]] === LONG;
      return writeStruct(OperandStruct, scratch.address(OperandStruct.bytes), {
        units: scratch.place(units),
        limbs: scratch.place(limbs),
        exponent: -scale,
        isMostlyLong: Number(isMostlyLong),
      });
    });
    const list = scratch.address(rows.length * 4);
    const feed = [this.address, scratch.place(ids), scratch.place(rows), rows.length, list] as const;
    return integersAt(list, factors.length === 1 ? kernel.sumValues(...feed, a) : kernel.sumProducts(...feed, a, b));
  }

  /** Adds a denomination that `read` gave. */
  merge(ids: Int32Array, exponent: number, units: Float64Array): void {
    this.add(ids, range(0, ids.length), [new Numbers(units, -exponent)]);
  }

  /** Each denomination's exponent, and its safe integers for these keys. */
  read(ids: Int32Array): { exponent: number; units: Float64Array }[] {
    const keys = scratch.place(ids);
    kernel.narrowSums(this.address, keys, ids.length);
    const { denominationCount, denominations } = readStruct(SumsStruct, this.address);
    return Array.from({ length: denominationCount }, (_, index) => {
      const { exponent } = readStruct(DenominationStruct, denominations + index * DenominationStruct.bytes);
      const units = scratch.doubles(ids.length);
      kernel.readDenomination(this.address, exponent, keys, ids.length, units.byteOffset);
      return { exponent, units };
    });
  }

  free(): void {
    if (this.address !== 0) kernel.freeSums(this.address);
    this.address = 0;
  }
}
