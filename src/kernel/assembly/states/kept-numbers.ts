// A column that has a number for each key. Its `pool` has, for each key, the address of some room of its own for the limbs
// of a wide number, or 0.
import { findLimbs, HUGE, limbsAt, NumberColumn, setUnits, unitsAt, Wide } from '../numbers/column';
import { orderOfRows, UNORDERED } from '../numbers/estimates';
import { copyLimbs } from '../numbers/limbs';

/** 1 if a row beats its key's best, 0 if it ties and -1 if it loses; or else `UNORDERED`, of either sign. */
// @inline
export function gainOver(best: NumberColumn, id: usize, values: NumberColumn, row: usize, direction: i32): i32 {
  const gain = isNaN(unitsAt(best, id)) ? 1 : orderOfRows(values, row, best, id) * direction;
  // Only TypeScript can keep a decimal.
  return gain >= 0 && unitsAt(values, row) == HUGE && !findLimbs(values, row) ? UNORDERED : gain;
}

/** For a row that is no decimal, of a column of the same scale. */
// @inline
export function keepRow(best: NumberColumn, id: usize, values: NumberColumn, row: usize): void {
  const units = unitsAt(values, row);
  setUnits(best, id, units);
  if (abs(units) == Infinity) copyLimbs(limbsAt(best, id), limbsAt(values, row));
  if (units == HUGE) keepWideLimbs(best, id);
}

function keepWideLimbs(best: NumberColumn, id: usize): void {
  const wide = changetype<Wide>(limbsAt(best, id));
  const slot = best.pool + (id << 2);
  const size = wide.count << 2;
  const room = load<usize>(slot) == 0 ? heap.alloc(size) : heap.realloc(load<usize>(slot), size);
  memory.copy(room, wide.address, size);
  store<usize>(slot, room);
  wide.address = room;
}

export function freeWideLimbs(pool: usize, count: usize): void {
  for (let slot = pool; slot < pool + (count << 2); slot += 4) if (load<usize>(slot) != 0) heap.free(load<usize>(slot));
}
