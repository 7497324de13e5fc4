// Times that are written as a count from the start of 1970.
import { Dates } from '../../columns/dates/dates.js';
import { LIMB_STRIDE, LONG, LONG_LIMBS, type Numbers } from '../../columns/numbers/numbers.js';
import type { Doubt } from '../../columns/vector.js';
import { LIMB_DIGITS } from '../../kernel/bindings.generated.js';
import { scratch } from '../../kernel/scratch.js';
import { DAY, startOfDay } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import { POWERS } from '../../scalars/powers.js';
import type { QueryFunction } from './contract.js';

const EARLIEST = startOfDay(1, 1, 1);
const TOO_LATE = startOfDay(9999, 12, 31) + DAY;
const HINT = 'epoch() reads seconds; epoch_ms(), epoch_us() and epoch_ns() read finer units';

/** `places` is how many of the number's digits before the point are already fractions of a second. */
function epoch(name: string, unit: string, places: number): QueryFunction {
  function run([numbers]: Numbers[], doubts: Doubt[]): Dates {
    const { length } = numbers;
    const dates = new Dates(scratch.doubles(length), scratch.integers(length), new Int32Array(length));
    for (let row = 0; row < length; row++) {
      setTime(dates, row, numbers, places);
      if (numbers.isMissing(row) || (dates.clocks[row] >= EARLIEST && dates.clocks[row] < TOO_LATE)) continue;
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

function setTime(dates: Dates, row: number, numbers: Numbers, places: number): void {
  const { limbs, scale } = numbers;
  const units = numbers.units[row];
  const at = row * LIMB_STRIDE;
  if (Number.isNaN(units) || (Number.isFinite(units) && scale + places <= 9)) {
    setCount(dates, row, units, scale + places);
  } else if (units === LONG && isPlain(limbs, at)) {
    setLimbs(dates, row, limbs, LIMB_DIGITS * limbs[at + 4] - places);
  } else {
    const seconds = numbers.at(row)!.times(new Decimal(1n, places));
    const whole = seconds.rounded(0, 'floor');
    dates.clocks[row] = whole.toNumber();
    dates.nanos[row] = Number(seconds.minus(whole).rounded(9, 'floor').unitsAt(9));
  }
}

/** Sets a row to `units / 10^scale` seconds. */
function setCount(dates: Dates, row: number, units: number, scale: number): void {
  const whole = Math.floor(units / POWERS[scale]);
  dates.clocks[row] = whole;
  dates.nanos[row] = (units - whole * POWERS[scale]) * POWERS[9 - scale];
}

/** Whether a long number is not below zero, and not far from 1. */
function isPlain(limbs: Int32Array, at: number): boolean {
  return (limbs[at] | limbs[at + 1] | limbs[at + 2] | limbs[at + 3]) >= 0 && Math.abs(limbs[at + 4]) <= LONG_LIMBS;
}

/** For such a number, whose lowest digit is worth `10^exponent` seconds. Digits below a nanosecond are dropped. */
function setLimbs(dates: Dates, row: number, limbs: Int32Array, exponent: number): void {
  let [seconds, nanos] = [0, 0];
  for (let index = 0; index < LONG_LIMBS; index++, exponent += LIMB_DIGITS) {
    const limb = limbs[row * LIMB_STRIDE + index];
    seconds += shifted(limb, exponent);
    if (exponent < 0) nanos += shifted(limb - shifted(limb, exponent) * POWERS[-exponent], exponent + 9);
  }
  dates.clocks[row] = seconds;
  dates.nanos[row] = nanos;
}

/** `digits * 10^exponent`, rounded down. */
function shifted(digits: number, exponent: number): number {
  return exponent >= 0 ? digits * POWERS[exponent] : Math.floor(digits / POWERS[-exponent]);
}

export const EPOCHS: Record<string, QueryFunction> = {
  epoch: epoch('epoch', 'seconds', 0),
  epoch_ms: epoch('epoch_ms', 'milliseconds', 3),
  epoch_us: epoch('epoch_us', 'microseconds', 6),
  epoch_ns: epoch('epoch_ns', 'nanoseconds', 9),
};
