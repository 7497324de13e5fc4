import { countOrders } from '../columns/reading/parse.js';
import type { Texts } from '../columns/texts/texts.js';
import { DATE_ORDERS, type DateOrder } from '../scalars/date-text.js';

/** The order of day, month and year that more of a column's cells fit than fit any other. */
export function dateOrderShown(cells: Texts): DateOrder | undefined {
  const likeliest = likeliestOrders(cells);
  return likeliest.length === 1 ? likeliest[0] : undefined;
}

/** The orders that most of a column's cells fit. It is all three if the column says nothing. */
export function likeliestOrders(cells: Texts): DateOrder[] {
  const counts = countOrders(cells);
  const most = Math.max(...counts);
  return DATE_ORDERS.filter((_, index) => counts[index] === most);
}
