// Comparing, subtracting and ranking columns of dates. Results are in scratch memory.
import { DateColumnStruct, LIMB } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { writeStruct } from '../../kernel/structs.js';
import { NO_ZONE, WHOLE_DAY } from '../../scalars/dates.js';
import { Numbers } from '../numbers/numbers.js';
import { filled } from '../numbers/results.js';
import { packedTruths, Truths, UNKNOWN } from '../truths.js';
import type { Dates } from './dates.js';

function placed({ clocks, nanos, offsets }: Dates): number {
  const fields = { clocks: scratch.place(clocks), nanos: scratch.place(nanos), offsets: scratch.place(offsets) };
  return writeStruct(DateColumnStruct, scratch.address(DateColumnStruct.bytes), fields);
}

/** `truths` has the truth for when `a` is earlier, equal and later. */
export function compareDates(a: Dates, b: Dates, truths: readonly number[]): Truths {
  const packed = packedTruths(truths);
  const result = Truths.written(a.length, (out) => kernel.compareDates(placed(a), placed(b), a.length, packed, out));
  for (let row = 0; (a.grains || b.grains) && row < a.length; row++) {
    const order = a.compare(b, row);
    result.values[row] = Number.isNaN(order) ? UNKNOWN : truths[1 + Math.sign(order)];
  }
  return result;
}

/** What a column ranks by: its numbers, or for dates the seconds since 1970. A time with no zone counts as UTC. */
export function ranksBy(column: Numbers | Dates): Numbers {
  if (column.type === 'number') return column;
  const { length, clocks, nanos, offsets } = column;
  const room = { units: scratch.doubles(length), scale: 6 };
  const { numbers: instants, left } = filled(room, (result) => kernel.countSeconds(placed(column), result));
  for (const row of left)
    setSeconds(instants, row, clocks[row] - (offsets[row] < NO_ZONE ? offsets[row] : 0), nanos[row]);
  return instants;
}

/** b − a in seconds. A date with no time is its midnight, unless against such a date `onlyDays` count. */
export function secondsBetween(a: Dates, b: Dates, onlyDays: boolean): Numbers {
  const { length } = a;
  const [from, to] = [placed(a), placed(b)];
  const places = Math.max(kernel.placesOfSeconds(from, length), kernel.placesOfSeconds(to, length));
  const result = new Numbers(scratch.doubles(length), places);
  const list = scratch.address(length * 4);
  const count = kernel.subtractDates(from, to, length, onlyDays, places, result.units.byteOffset, list);
  for (const row of integersAt(list, count)) {
    const goesByDays = onlyDays && (a.offsets[row] === WHOLE_DAY || b.offsets[row] === WHOLE_DAY);
    setSeconds(result, row, result.units[row], goesByDays ? 0 : b.nanos[row] - a.nanos[row]);
  }
  return result;
}

/** Sets a row to whole seconds and less than a second's nanoseconds, of either sign. */
export function setSeconds(numbers: Numbers, row: number, seconds: number, nanos: number): void {
  const borrowed = seconds * nanos < 0 ? Math.sign(seconds) : 0;
  const fraction = nanos + borrowed * 1e9;
  const hundredths = Math.trunc(fraction / LIMB);
  numbers.setLong(row, (seconds - borrowed) * 100 + hundredths, fraction - hundredths * LIMB, 9);
}
