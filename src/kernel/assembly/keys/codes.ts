// Columns of codes, each a u32 below some small count. There is at least one row.
import { itemAt } from '../selection/selection';

/** Writes one code for each pair, of which the second is below `lowCount`. */
export function joinCodes(high: usize, low: usize, lowCount: i32, rows: usize, out: usize): void {
  const factor = i32x4.splat(lowCount);
  let at: usize = 0;
  do v128.store(out + at, i32x4.add(i32x4.mul(v128.load(high + at), factor), v128.load(low + at)));
  while ((at += 16) < rows << 2);
}

/** Lists the row in which each code first comes, and returns how many. `seen` has a zero byte for each code. */
export function listFirstRows(codes: usize, rows: usize, seen: usize, out: usize): usize {
  let listed: usize = 0;
  let row: usize = 0;
  do {
    const mark = seen + itemAt(codes, row);
    if (load<u8>(mark) != 0) continue;
    store<u8>(mark, 1);
    store<usize>(out + (listed++ << 2), row);
  } while (++row < rows);
  return listed;
}
