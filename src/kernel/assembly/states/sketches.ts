// The buckets of a quantile sketch.
import { itemAt } from '../selection/selection';

/** Added to a bucket's number so that its sign can be the values' sign. Bucket 0 is for zero. */
// @shared
export const BUCKET_BIAS = 1073741824;

/** Writes the bucket of each row's estimate. It lists the indexes of those near an edge or zero, and returns how many. */
export function findBuckets(estimates: usize, rows: usize, count: usize, perLn: f64, out: usize, list: usize): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const estimate = load<f64>(estimates + (itemAt(rows, i) << 3));
    const place = Math.log(abs(estimate)) * perLn;
    store<i32>(out + (i << 2), i32(copysign(ceil(place) + BUCKET_BIAS, estimate)));
    const isClear = abs(place - nearest(place)) > 1e-6 && abs(estimate) > 1e-300;
    if (!isClear) store<usize>(list + (listed++ << 2), i);
  }
  return listed;
}
