// The periods that a column of dates falls in, and its printed form. Results are in scratch memory.
import { DATE_ROOM } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Grain } from '../../scalars/dates.js';
import type { Dates } from './dates.js';
import { Texts } from '../texts/texts.js';

/** Time cut into buckets of `width` seconds, one of which starts at `origin`. Each is labelled by its start. */
export interface Period {
  grain: Grain;
  width: number;
  origin: number;
}

export function labelClocks(clocks: Float64Array, { grain, width, origin }: Period): Texts {
  const rows = clocks.length;
  const spans = scratch.integers(2 * rows);
  const text = scratch.address(rows * DATE_ROOM);
  kernel.labelClocks(scratch.place(clocks), rows, grain, width, origin, text, spans.byteOffset);
  return Texts.ofSpans(spans);
}

/** ISO 8601. */
export function printDates({ clocks, nanos, offsets, grains, length }: Dates): Texts {
  const spans = scratch.integers(2 * length);
  const columns = [scratch.place(clocks), scratch.place(nanos), scratch.place(offsets)] as const;
  const text = scratch.address(length * DATE_ROOM);
  kernel.printDates(...columns, grains ? scratch.place(grains) : 0, length, text, spans.byteOffset);
  return Texts.ofSpans(spans);
}

/** The month of each clock, counted from the first of the year 0. */
export function countMonths(clocks: Float64Array): Float64Array {
  const months = scratch.doubles(clocks.length);
  kernel.countMonths(scratch.place(clocks), clocks.length, months.byteOffset);
  return months;
}
