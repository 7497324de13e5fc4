import { range } from '../values/arrays.js';
import { LONG, Numbers } from '../values/numbers.js';
import { integersAt, kernel } from './instance.js';
import { scratch } from './scratch.js';

/** Mirrors `Lane` in assembly/lanes.ts. */
const LANE_FIELDS = 2;

/** An exact sum for each key, as the total over some powers of ten of an integer at each. See assembly/lanes.ts. */
export class Lanes {
  private address = kernel.createSums();

  get count(): number {
    return integersAt(this.address, 1)[0];
  }

  grow(keyCount: number): void {
    kernel.growSums(this.address, keyCount);
  }

  /** Adds one column, or the product of two, in these rows. Returns the rows that were too large for lanes. */
  add(ids: Int32Array, rows: Int32Array, factors: readonly Numbers[]): Int32Array {
    if (rows.length === 0) return rows;
    const operands = factors.map(({ units, limbs, scale }) => {
      const isMostlyLong = units[rows[0]] === LONG && units[rows[rows.length - 1]] === LONG;
      return scratch.place(Int32Array.of(scratch.place(units), scratch.place(limbs), -scale, Number(isMostlyLong)));
    });
    const list = scratch.address(rows.length * 4);
    const sum = factors.length === 1 ? kernel.sumValues : kernel.sumProducts;
    return integersAt(list, sum(this.address, scratch.place(ids), scratch.place(rows), rows.length, list, ...operands));
  }

  /** Adds a lane that `read` gave. */
  merge(ids: Int32Array, exponent: number, units: Float64Array): void {
    this.add(ids, range(0, ids.length), [new Numbers(units, -exponent)]);
  }

  /** Each lane's exponent, and its safe integers for these keys. */
  read(ids: Int32Array): { exponent: number; units: Float64Array }[] {
    const keys = scratch.place(ids);
    kernel.narrowSums(this.address, keys, ids.length);
    const [count, address] = integersAt(this.address, 2);
    const lanes = integersAt(address, count * LANE_FIELDS);
    return Array.from({ length: count }, (_, lane) => {
      const exponent = lanes[lane * LANE_FIELDS];
      const units = scratch.doubles(ids.length);
      kernel.readLane(this.address, exponent, keys, ids.length, units.byteOffset);
      return { exponent, units };
    });
  }

  free(): void {
    if (this.address !== 0) kernel.freeSums(this.address);
    this.address = 0;
  }
}
