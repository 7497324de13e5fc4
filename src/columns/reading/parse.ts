// The kernel's parsers of whole columns. Each leaves missing, and lists, the cells that it is not sure of.
import { readStruct, writeStruct } from '../../kernel/structs.js';
import {
  DateParseStruct,
  DayOrder,
  MarkRule as KernelMark,
  NumberColumnStruct,
  ParseStruct,
  UNIT_BYTES,
} from '../../kernel/bindings.generated.js';
import type { DateFormat } from '../../scalars/date-format.js';
import { DATE_ORDERS, type DateOrder } from '../../scalars/date-text.js';
import type { Quantity } from '../../scalars/quantities.js';
import { Dates } from '../dates/dates.js';
import type { MarkRule } from '../../scalars/number-text.js';
import { LIMB_STRIDE, LONG_LIMBS, Numbers } from '../numbers/numbers.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherSpans } from '../rows/selection.js';
import { totalLength } from '../texts/spans.js';
import type { Texts } from '../texts/texts.js';

const MARK_RULES = {
  point: KernelMark.Point,
  comma: KernelMark.Comma,
  unsettled: KernelMark.Unsettled,
  doubtful: KernelMark.Doubtful,
};
const DAY_ORDERS = { dmy: DayOrder.DayFirst, mdy: DayOrder.MonthFirst, ymd: DayOrder.YearFirst };

export interface Parsed<T> {
  vector: T;
  unparsed: Int32Array;
}

/** `scale` is the least that the result may have. */
export function parseNumbers(cells: Texts, rule: MarkRule, scale = 0): Parsed<Numbers> {
  kernel.prepareNumbers(MARK_RULES[rule]);
  return parsedNumbers(cells, scale, kernel.parseNumbers, true);
}

const UNIT_TABLES = new WeakMap<Quantity, Buffer>();

export function parseQuantities(cells: Texts, quantity: Quantity, rule: MarkRule, scale = 0): Parsed<Numbers> {
  if (!UNIT_TABLES.has(quantity)) UNIT_TABLES.set(quantity, unitTable(quantity));
  const table = UNIT_TABLES.get(quantity)!;
  const units = [scratch.place(table), table.length / UNIT_BYTES] as const;
  kernel.prepareNumbers(MARK_RULES[rule]);
  return parsedNumbers(cells, scale, (parse) => kernel.parseQuantities(parse, ...units, quantity.isTime));
}

function unitTable({ units }: Quantity): Buffer {
  const table = Buffer.alloc(units().size * UNIT_BYTES);
  [...units()].forEach(([name, worth], index) => {
    table.write(name, index * UNIT_BYTES);
    // Without its zeros, a factor leaves more room for a cell's digits.
    const zeros = /0*$/.exec(String(worth.units))![0].length;
    table.writeDoubleLE(Number(worth.units / 10n ** BigInt(zeros)), index * UNIT_BYTES + 16);
    table.writeDoubleLE(worth.scale - zeros, index * UNIT_BYTES + 24);
  });
  return table;
}

/** Calls `run` on the cells until it has settled their scale. With `takesWide`, the last tier gets what it leaves. */
export function parsedNumbers(
  cells: Texts,
  leastScale: number,
  run: (parse: number) => number,
  takesWide = false,
): Parsed<Numbers> {
  const rows = cells.length;
  const spans = cells.spans().byteOffset;
  const types = cells.types ? scratch.place(cells.types) : 0;
  const units = scratch.doubles(rows);
  const [limbs, list] = [scratch.address(rows * LIMB_STRIDE * 4), scratch.address(rows * 4)];
  const buffers = { rows, units: units.byteOffset, limbs, list };
  const parse = writeStruct(ParseStruct, scratch.address(ParseStruct.bytes), {
    ...buffers,
    spans,
    types,
    scale: leastScale,
  });
  while (!run(parse));

  const first = readStruct(ParseStruct, parse);
  const { scale, empty } = first;
  const { listed, long, widest } =
    takesWide && first.listed > 0 ? afterWide(cells, first) : { ...first, widest: LONG_LIMBS };
  const vector = new Numbers(units, scale, long > 0 ? integersAt(limbs, rows * LIMB_STRIDE) : undefined);
  vector.widest = widest;
  vector.isComplete = listed + empty === 0;
  return { vector, unparsed: integersAt(list, listed) };
}

function afterWide(
  cells: Texts,
  parse: Record<keyof typeof ParseStruct.offsets, number>,
): Record<'listed' | 'long' | 'widest', number> {
  // A limb has fewer bytes than digits, and the cells that are taken have enough to pay for the two at their ends.
  const size = totalLength(gatherSpans(cells.spans(), integersAt(parse.list, parse.listed)));
  const address = scratch.address(NumberColumnStruct.bytes);
  const pool = scratch.address(size);
  writeStruct(NumberColumnStruct, address, { ...parse, listed: 0, widest: LONG_LIMBS, pool, poolEnd: pool + size });
  kernel.parseWide(parse.spans, parse.types, parse.listed, address);
  const result = readStruct(NumberColumnStruct, address);
  scratch.trim(pool, result.pool);
  return result;
}

export function parseDates(cells: Texts, order?: DateOrder): Parsed<Dates> {
  return parsedDates(cells, (parse) => kernel.parseDates(parse, order ? DAY_ORDERS[order] : DayOrder.Unsettled));
}

/** Goes on with the cells that `parseDates` has left, of which it takes the labels of periods. */
export function parseLabels(cells: Texts, earlier: Parsed<Dates>): Parsed<Dates> {
  if (earlier.unparsed.length === 0) return earlier;
  const grains = scratch.bytes(cells.length).fill(0);
  const parsed = parsedDates(cells, (parse) => kernel.parseLabels(parse, grains.byteOffset), earlier);
  if (parsed.unparsed.length < earlier.unparsed.length) parsed.vector.grains = new Uint8Array(grains);
  return parsed;
}

export function parseFormat(cells: Texts, format: DateFormat): Parsed<Dates> {
  return parsedDates(cells, (parse) => kernel.parseFormat(parse, scratch.place(format.steps)));
}

/** For each of `DATE_ORDERS`, how many cells start with three numbers that fit it. */
export function countOrders(cells: Texts): number[] {
  const counts = scratch.integers(DATE_ORDERS.length).fill(0);
  kernel.countOrders(cells.spans().byteOffset, cells.length, counts.byteOffset);
  return [...counts];
}

function parsedDates(cells: Texts, run: (parse: number) => void, earlier?: Parsed<Dates>): Parsed<Dates> {
  const rows = cells.length;
  const vector = earlier?.vector ?? new Dates(scratch.doubles(rows), scratch.integers(rows), scratch.integers(rows));
  const parse = writeStruct(DateParseStruct, scratch.address(DateParseStruct.bytes), {
    spans: cells.spans().byteOffset,
    rows,
    clocks: vector.clocks.byteOffset,
    nanos: vector.nanos.byteOffset,
    offsets: vector.offsets.byteOffset,
    list: earlier?.unparsed.byteOffset ?? scratch.address(rows * 4),
    listed: earlier?.unparsed.length ?? 0,
  });
  run(parse);
  const { list, listed } = readStruct(DateParseStruct, parse);
  return { vector, unparsed: integersAt(list, listed) };
}
