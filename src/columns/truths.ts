import { taken } from '../base/arrays.js';

// In this order, `and` is the minimum, `or` the maximum and `not` the mirror image.
export const FALSE = 0;
export const UNKNOWN = 1;
export const TRUE = 2;

/** A column of conditions, in SQL's three-valued logic. */
export class Truths {
  readonly type = 'condition';

  constructor(readonly values: Uint8Array) {}

  static from(length: number, truthAt: (row: number) => number): Truths {
    const values = new Uint8Array(length);
    for (let row = 0; row < length; row++) values[row] = truthAt(row);
    return new Truths(values);
  }

  get length(): number {
    return this.values.length;
  }

  isMissing(row: number): boolean {
    return this.values[row] === UNKNOWN;
  }

  take(rows: Int32Array): Truths {
    return new Truths(taken(this.values, rows));
  }
}
