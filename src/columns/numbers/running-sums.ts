import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Numbers } from './numbers.js';
import { filled, operand } from './results.js';

/** A sum may need so many more limbs than its terms, whose places differ. */
const SPARE_LIMBS = 4;

/** The exact sum up to each row, which starts afresh where the id changes. A missing number adds nothing. */
export function runningSums(values: Numbers, ids: Int32Array): Numbers {
  const { length, scale, isShort, widest } = values;
  const room = { units: scratch.doubles(length), scale, wideLimbs: isShort ? 0 : widest + SPARE_LIMBS };
  const { numbers: sums, left } = filled(room, (result) =>
    kernel.runningSums(operand(values), scratch.place(ids), result),
  );
  for (const row of left) {
    const before = row > 0 && ids[row] === ids[row - 1] ? sums.at(row - 1)! : Decimal.ZERO;
    sums.set(row, before.plus(values.at(row) ?? Decimal.ZERO));
  }
  return sums;
}
