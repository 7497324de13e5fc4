import { MAX_UNITS } from '../../kernel/bindings.generated.js';
import { Decimal } from '../../scalars/decimal.js';
import { Numbers } from './numbers.js';

/** The exact sum up to each row, which starts afresh where the id changes. A missing number adds nothing. */
export function runningSums(values: Numbers, ids: Int32Array): Numbers {
  const { units, scale } = values;
  const sums = new Numbers(new Float64Array(units.length), scale);
  let short = 0;
  /** Takes over once the sum is no short number. */
  let exact: Decimal | undefined;
  for (let row = 0; row < units.length; row++) {
    if (row > 0 && ids[row] !== ids[row - 1]) {
      short = 0;
      exact = undefined;
    }
    const next = Number.isNaN(units[row]) ? short : short + units[row];
    if (!exact && Math.abs(next) <= MAX_UNITS) {
      sums.units[row] = short = next;
    } else {
      exact = (exact ?? new Decimal(BigInt(short), scale)).plus(values.at(row) ?? Decimal.ZERO);
      sums.set(row, exact);
    }
  }
  return sums;
}
