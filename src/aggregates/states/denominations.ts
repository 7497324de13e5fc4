import { operand } from '../../columns/numbers/results.js';
import { range } from '../../kernel/ranges.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import { OperandStruct, SumsStruct } from '../../kernel/bindings.generated.js';
import { LONG, Numbers } from '../../columns/numbers/numbers.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Term } from './totals.js';

/** An exact sum for each key, as the total over some powers of ten of an integer at each. See kernel/assembly/states/denominations.ts. */
export class Denominations {
  private address = kernel.createSums();

  get count(): number {
    return readStruct(SumsStruct, this.address).denominationCount;
  }

  grow(keyCount: number): void {
    kernel.growSums(this.address, keyCount);
  }

  /** Adds a column, a product of two or a power of one. Returns the rows that were too large for denominations. */
  add(ids: Int32Array, rows: Int32Array, factors: readonly Numbers[]): Int32Array {
    if (rows.length === 0) return rows;
    const list = scratch.address(rows.length * 4);
    const feed = [this.address, scratch.place(ids), scratch.place(rows), rows.length, list] as const;
    if (factors.length > 2) return integersAt(list, kernel.sumPowers(...feed, operand(factors[0]), factors.length));
    const [a, b] = factors.map((factor) => factorOf(factor, rows));
    const isProduct = factors.length === 2;
    const huge = isProduct ? kernel.sumProducts(...feed, a, b) : kernel.sumValues(...feed, a);
    if (huge === 0) return integersAt(list, 0);
    const [x, y] = factors.map(operand);
    const left = [this.address, feed[1], list, huge] as const;
    return integersAt(list, isProduct ? kernel.sumWideProducts(...left, x, y) : kernel.sumWide(...left, x));
  }

  /** Adds a denomination that `read` gave. */
  merge(ids: Int32Array, exponent: number, units: Float64Array): void {
    this.add(ids, range(0, ids.length), [new Numbers(units, -exponent)]);
  }

  /** Each denomination's exponent, and its safe integers for these keys. */
  read(ids: Int32Array): Term[] {
    const keys = scratch.place(ids);
    const above = (exponent: number): number => kernel.exponentAbove(this.address, exponent);
    const terms: Term[] = [];
    // From the lowest, since reading one may carry into a higher one, which may be new.
    for (let exponent = above(-Infinity); exponent < Infinity; exponent = above(exponent)) {
      const units = scratch.doubles(ids.length);
      kernel.readDenomination(this.address, exponent, keys, ids.length, units.byteOffset);
      terms.push({ exponent, units });
    }
    return terms;
  }

  free(): void {
    if (this.address !== 0) kernel.freeSums(this.address);
    this.address = 0;
  }
}

function factorOf({ units, limbs, scale }: Numbers, rows: Int32Array): number {
  const isMostlyLong = units[rows[0]] === LONG && units[rows[rows.length - 1]] === LONG;
  return writeStruct(OperandStruct, scratch.address(OperandStruct.bytes), {
    units: scratch.place(units),
    limbs: scratch.place(limbs),
    exponent: -scale,
    isMostlyLong: Number(isMostlyLong),
  });
}
