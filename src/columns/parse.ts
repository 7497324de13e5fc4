// The kernel's parsers of whole columns. Each leaves missing, and lists, the cells that it is not sure of.
import { readStruct, writeStruct } from '../kernel/structs.js';
import { DayOrder, MarkRule as KernelMark, ParseStruct } from '../kernel/bindings.generated.js';
import type { DateOrder } from '../scalars/date-text.js';
import { Dates } from './dates.js';
import type { MarkRule } from '../scalars/number-text.js';
import { LIMB_STRIDE, Numbers } from './numbers.js';
import { integersAt, kernel } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';
import { Texts } from './texts.js';

const MARK_RULES = {
  point: KernelMark.Point,
  comma: KernelMark.Comma,
  unsettled: KernelMark.Unsettled,
  doubtful: KernelMark.Doubtful,
};
const DAY_ORDERS = { dmy: DayOrder.DayFirst, mdy: DayOrder.MonthFirst };

export interface Parsed<T> {
  vector: T;
  unparsed: Int32Array;
}

/** `scale` is the least that the result may have; `currency` is a symbol that needs no second look. */
export function parseNumbers(cells: Texts, rule: MarkRule, scale = 0, currency = ''): Parsed<Numbers> {
  const rows = cells.length;
  const spans = cells.spans().byteOffset;
  const types = cells.types ? scratch.place(cells.types) : 0;
  const units = scratch.doubles(rows);
  const limbs = scratch.address(rows * LIMB_STRIDE * 4);
  const unparsed = scratch.address(rows * 4);
  const buffers = { spans, types, rows, units: units.byteOffset, limbs, list: unparsed, scale };
  const parse = writeStruct(ParseStruct, scratch.address(ParseStruct.bytes), buffers);
  kernel.prepareNumbers(MARK_RULES[rule], Texts.of([currency]).spans().byteOffset);
  while (!kernel.parseNumbers(parse));

  const {
    scale: finalScale,
    listed: unparsedCount,
    empty: emptyCount,
    long: longCount,
  } = readStruct(ParseStruct, parse);
  const vector = new Numbers(units, finalScale, longCount > 0 ? integersAt(limbs, rows * LIMB_STRIDE) : undefined);
  vector.isComplete = unparsedCount + emptyCount === 0;
  return { vector, unparsed: integersAt(unparsed, unparsedCount) };
}

export function parseDates(cells: Texts, order?: DateOrder): Parsed<Dates> {
  const rows = cells.length;
  const vector = new Dates(scratch.doubles(rows), scratch.integers(rows), scratch.integers(rows));
  const columns = [vector.clocks.byteOffset, vector.nanos.byteOffset, vector.offsets.byteOffset] as const;
  const dayOrder = order ? DAY_ORDERS[order] : DayOrder.Unsettled;
  const unparsed = scratch.address(rows * 4);
  const count = kernel.parseDates(cells.spans().byteOffset, rows, dayOrder, ...columns, unparsed);
  return { vector, unparsed: integersAt(unparsed, count) };
}
