import { countOrders } from '../columns/reading/parse.js';
import type { Texts } from '../columns/texts/texts.js';
import { presentRows } from '../columns/vector.js';
import { range } from '../kernel/ranges.js';
import { DATE_ORDERS, type DateOrder } from '../scalars/date-text.js';

/** An order that fits so many more of the first cells than any other needs no more evidence. */
const FIRST = { rows: 400, lead: 100 };

/** The order of day, month and year that more of a column's cells fit than fit any other. */
export function dateOrderShown(cells: Texts): DateOrder | undefined {
  return orderOfCounts(countsOf(cells));
}

/** The same, from how many cells fit each of `DATE_ORDERS`. */
export function orderOfCounts(counts: readonly number[]): DateOrder | undefined {
  const leading = ordersLeading(counts);
  return leading.length === 1 ? leading[0] : undefined;
}

/** Such dates next to never have their month first, so they do not take that order from others. */
export function hasDottedDates(cells: Texts): boolean {
  const first = presentRows(cells, range(0, cells.length)).at(0);
  return first !== undefined && /^\s*\d\d?\.\d\d?\./.test(cells.at(first));
}

/** The orders that most of a column's cells fit. It is all three if the column says nothing. */
export function likeliestOrders(cells: Texts): DateOrder[] {
  return ordersLeading(countsOf(cells));
}

function countsOf(cells: Texts): number[] {
  return decisiveCounts(cells) ?? countOrders(cells);
}

function ordersLeading(counts: readonly number[]): DateOrder[] {
  const most = Math.max(...counts);
  return DATE_ORDERS.filter((_, index) => counts[index] === most);
}

function decisiveCounts(cells: Texts): number[] | undefined {
  if (cells.length < 2 * FIRST.rows) return undefined;
  const counts = countOrders(cells.take(range(0, FIRST.rows)));
  const [most, next] = counts.toSorted((a, b) => b - a);
  return most - next >= FIRST.lead ? counts : undefined;
}
