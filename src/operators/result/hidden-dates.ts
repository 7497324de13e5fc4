// Keys that are dates, though their column's kind does not say so.
import type { Texts } from '../../columns/texts/texts.js';
import type { SortKey } from '../../query/result/plan.js';
import { isDottedMonth } from '../../scalars/calendar-names.js';
import { orderShown, splitDate, type DateOrder } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';

/**
 * `11.2023` and `01.2024` pass for numbers, and as such the later month would come first. This is how many of a key's texts
 * start with a zero, as no number does. It is false if one is no such month.
 */
export const dottedMonths: Survey<SortKey, number | false> = {
  of(rows, { written }, { ignoresCase }) {
    const cells = new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false);
    let padded = 0;
    for (let row = 0; row < cells.length; row++) {
      const text = cells.at(row);
      if (text !== '' && !isDottedMonth(text)) return false;
      if (text.startsWith('0')) padded++;
    }
    return padded;
  },
  merge: (a, b) => a !== false && b !== false && a + b,
};

/** How many of a key's texts are dates, and the orders of day and month that they show. */
export interface LateDates {
  count: number;
  orders: DateOrder[];
}

/** For a column that had no value in the head. It is false if a text with a digit is no date. */
export const lateDates: Survey<SortKey, LateDates | false> = {
  of(rows, { written, lateDates: rules }, { ignoresCase }) {
    const cells = new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false);
    const markers = new Markers(rules!.markers);
    const texts = cells.strings().filter((text) => /\d/.test(text) && !markers.has(text));
    const orders = new Set<DateOrder>();
    for (const text of texts) {
      const fields = splitDate(text);
      if (!fields) return false;
      const order = orderShown(fields);
      if (order) orders.add(order);
    }
    return { count: texts.length, orders: [...orders] };
  },
  merge: (a, b) => a && b && { count: a.count + b.count, orders: [...new Set([...a.orders, ...b.orders])] },
};
