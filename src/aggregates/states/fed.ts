import { gatherIntegers } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import type { Vector } from '../../columns/vector.js';
import type { Feed } from '../contract.js';

/** The key id and the value of each row that a feed takes. They may be the batch's own arrays: never write to them. */
export function fed<T extends Vector>({ ids, rows }: Feed, values: T): [Int32Array, T] {
  return rows.length === values.length ? [ids, values] : [gatherIntegers(ids, rows), takeRows(values, rows) as T];
}
