// Times that are written as a count from the start of 1970.
import { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { operand } from '../../columns/numbers/results.js';
import type { Doubt } from '../../columns/vector.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { DAY, startOfDay } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import type { QueryFunction } from './contract.js';

const EARLIEST = startOfDay(1, 1, 1);
const TOO_LATE = startOfDay(9999, 12, 31) + DAY;
const HINT = 'epoch() reads seconds; epoch_ms(), epoch_us() and epoch_ns() read finer units';

/** `places` is how many of the number's digits before the point are already fractions of a second. */
function epoch(name: string, unit: string, places: number): QueryFunction {
  function run([numbers]: Numbers[], doubts: Doubt[]): Dates {
    const { length } = numbers;
    const dates = new Dates(scratch.doubles(length), scratch.integers(length), scratch.integers(length).fill(0));
    const list = scratch.address(4 * length);
    const out = [dates.clocks.byteOffset, dates.nanos.byteOffset, list] as const;
    for (const row of integersAt(list, kernel.cutEpochs(operand(numbers), places, EARLIEST, TOO_LATE, ...out))) {
      setTime(dates, row, numbers.at(row)!.times(new Decimal(1n, places)));
      if (dates.clocks[row] >= EARLIEST && dates.clocks[row] < TOO_LATE) continue;
      const reason = `${numbers.at(row)!.toString()} ${unit} from 1970 is not within the years 1 to 9999`;
      doubts.push({ row, fault: { reason, hint: HINT, maybeSound: true } });
      dates.set(row, null);
    }
    return dates;
  }
  return {
    usage: `${name}(x)`,
    help: `the time, in UTC, x ${unit} after 1970 began`,
    parameters: ['number'],
    returns: 'date',
    create: () => run,
  };
}

function setTime(dates: Dates, row: number, seconds: Decimal): void {
  const whole = seconds.rounded(0, 'floor');
  dates.clocks[row] = whole.toNumber();
  dates.nanos[row] = Number(seconds.minus(whole).rounded(9, 'floor').unitsAt(9));
}

export const EPOCHS: Record<string, QueryFunction> = {
  epoch: epoch('epoch', 'seconds', 0),
  epoch_ms: epoch('epoch_ms', 'milliseconds', 3),
  epoch_us: epoch('epoch_us', 'microseconds', 6),
  epoch_ns: epoch('epoch_ns', 'nanoseconds', 9),
};
