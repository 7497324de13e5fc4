import { itemAt } from '../selection/selection';
import { isShort } from './arithmetic';
import { leave, limbsAt, LONG, NumberColumn, setUnits, unitsAt } from './column';
import { keepSum } from './eight-limbs';
import { copyLimbs } from './limbs';
import { operate, Operator } from './long-arithmetic';
import { carryTotal, keepTotal } from './total';

/**
 * The sum up to each row, which starts afresh where the id changes. A missing number adds nothing. A sum that it cannot
 * work out is left, and so are the rest of its id.
 */
export function runningSums(a: NumberColumn, ids: usize, result: NumberColumn): void {
  for (let row: usize = 0; row < a.rows; row++) {
    if (row == 0 || itemAt(ids, row) != itemAt(ids, row - 1)) setUnits(result, row, 0);
    else if (isShort(unitsAt(result, row - 1))) setUnits(result, row, unitsAt(result, row - 1));
    else {
      setUnits(result, row, unitsAt(result, row - 1));
      copyLimbs(limbsAt(result, row), limbsAt(result, row - 1));
    }
    if (isNaN(unitsAt(result, row)) || !addRow(a, row, result)) leave(result, row);
  }
}

// @inline
function addRow(a: NumberColumn, row: usize, result: NumberColumn): bool {
  const before = unitsAt(result, row);
  const units = unitsAt(a, row);
  if (isNaN(units)) return true;
  if (isShort(before + units)) {
    setUnits(result, row, before + units);
    return true;
  }
  if (min(before, units) == LONG && keepSum(limbsAt(result, row), limbsAt(a, row), 1, result, row)) return true;
  return operate(Operator.Add, result, a, row) && keepTotal(result, row, carryTotal());
}
