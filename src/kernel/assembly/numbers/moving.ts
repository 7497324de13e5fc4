// Moves the limbs of numbers that are not short.
import { copyOver } from '../memory/vectors';
import { countByGroup, itemAt, nextPlace } from '../selection/selection';
import {
  findLimbs,
  foundCount,
  foundLimbs,
  foundPlace,
  HUGE,
  limbsAt,
  LONG,
  NumberColumn,
  unitsAt,
  Wide,
} from './column';
import { copyLimbs, LIMB_BYTES } from './limbs';

/** For units, at least one, that have been gathered by `indexes`. It returns whether any of them is long or huge. */
export function gatherLimbs(units: usize, rows: usize, from: usize, indexes: usize, out: usize): bool {
  let hasLimbs = false;
  let row: usize = 0;
  do {
    if (abs(load<f64>(units + (row << 3))) != Infinity) continue;
    copyLimbs(out + row * LIMB_BYTES, from + itemAt(indexes, row) * LIMB_BYTES);
    hasLimbs = true;
  } while (++row < rows);
  return hasLimbs;
}

/** As `sortEightsByGroup`, for the limbs of `count` rows. */
export function sortLimbsByGroup(
  groupIds: usize,
  count: usize,
  starts: usize,
  groupCount: usize,
  from: usize,
  out: usize,
): void {
  countByGroup(groupIds, count, starts, groupCount);
  for (let i: usize = 0; i < count; i++)
    copyLimbs(out + nextPlace(starts, itemAt(groupIds, i)) * LIMB_BYTES, from + i * LIMB_BYTES);
}

/** How many bytes `packFound` writes. */
// @inline
export function foundBytes(): usize {
  return 8 + (foundCount << 2);
}

/** Writes what `findLimbs` found: the place, the count, and the limbs. */
// @inline
export function packFound(out: usize): void {
  store<i32>(out, foundPlace);
  store<usize>(out, foundCount, 4);
  copyOver(out + 8, foundLimbs, foundCount << 2);
}

/** Writes the limbs of the long and huge rows one after another, and returns where they end. A huge row must be wide. */
export function packLimbs(a: NumberColumn, out: usize): usize {
  for (let row: usize = 0; row < a.rows; row++) {
    if (unitsAt(a, row) == LONG) {
      copyLimbs(out, limbsAt(a, row));
      out += LIMB_BYTES;
    } else if (findLimbs(a, row)) {
      packFound(out);
      out += foundBytes();
    }
  }
  return out;
}

/** How many bytes the limbs of the wide rows take. */
export function measureWideLimbs(a: NumberColumn): usize {
  let size: usize = 0;
  for (let row: usize = 0; row < a.rows; row++)
    if (unitsAt(a, row) == HUGE && findLimbs(a, row)) size += foundCount << 2;
  return size;
}

/** Copies those limbs to `out`, and points their rows there. */
export function moveWideLimbs(a: NumberColumn, out: usize): void {
  for (let row: usize = 0; row < a.rows; row++) {
    if (unitsAt(a, row) != HUGE || !findLimbs(a, row)) continue;
    copyOver(out, foundLimbs, foundCount << 2);
    changetype<Wide>(limbsAt(a, row)).address = out;
    out += foundCount << 2;
  }
}

/** Undoes `packLimbs`, but for the limbs of wide rows, which stay where they are. It returns the most that a row has. */
export function unpackLimbs(units: usize, rows: usize, from: usize, out: usize): usize {
  let widest: usize = 4;
  for (let row: usize = 0; row < rows; row++, out += LIMB_BYTES) {
    const mark = load<f64>(units + (row << 3));
    if (mark == LONG) {
      copyLimbs(out, from);
      from += LIMB_BYTES;
    } else if (mark == HUGE) {
      const count = load<usize>(from, 4);
      changetype<Wide>(out).count = count;
      changetype<Wide>(out).address = from + 8;
      store<i32>(out, load<i32>(from), 16);
      widest = max(widest, count);
      from += 8 + (count << 2);
    }
  }
  return widest;
}
