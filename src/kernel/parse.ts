// The kernel's parsers of whole columns. Each leaves missing, and lists, the cells that it is not sure of.
import type { DateOrder } from '../values/date-text.js';
import { Dates } from '../values/dates.js';
import type { MarkRule } from '../values/number-text.js';
import { LIMB_STRIDE, Numbers } from '../values/numbers.js';
import { integersAt, kernel } from './instance.js';
import { scratch } from './scratch.js';
import { Texts } from './texts.js';

const MARK_RULES: MarkRule[] = ['point', 'comma', 'unsettled', 'doubtful'];
const DATE_ORDERS = [undefined, 'dmy', 'mdy'];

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
  const parse = scratch.integers(10);
  parse.set([spans, types, rows, units.byteOffset, limbs, unparsed, scale]);
  kernel.prepareNumbers(MARK_RULES.indexOf(rule), Texts.of([currency]).spans().byteOffset);
  while (!kernel.parseNumbers(parse.byteOffset));

  const [finalScale, unparsedCount, emptyCount, longCount] = parse.subarray(6);
  const vector = new Numbers(units, finalScale, longCount > 0 ? integersAt(limbs, rows * LIMB_STRIDE) : undefined);
  vector.isComplete = unparsedCount + emptyCount === 0;
  return { vector, unparsed: integersAt(unparsed, unparsedCount) };
}

export function parseDates(cells: Texts, order?: DateOrder): Parsed<Dates> {
  const rows = cells.length;
  const vector = new Dates(scratch.doubles(rows), scratch.integers(rows), scratch.integers(rows));
  const columns = [vector.clocks, vector.nanos, vector.offsets].map((column) => column.byteOffset);
  const unparsed = scratch.address(rows * 4);
  const count = kernel.parseDates(cells.spans().byteOffset, rows, DATE_ORDERS.indexOf(order), ...columns, unparsed);
  return { vector, unparsed: integersAt(unparsed, count) };
}
