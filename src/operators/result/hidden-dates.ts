// Keys that are dates, though their column's kind does not say so.
import { countOrders, parseDates } from '../../columns/reading/parse.js';
import { ByteSet } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { SortKey } from '../../query/result/plan.js';
import { isDottedMonth } from '../../scalars/calendar-names.js';
import { DATE_ORDERS, readDate, splitDate } from '../../scalars/date-text.js';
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

/** How many of a key's texts are dates, and how many fit each of `DATE_ORDERS`. */
export interface LateDates {
  count: number;
  fitting: number[];
}

const NOT_DIGITS = new ByteSet(/\D/);
const DOTS = new ByteSet(/\./);

/** It is false if a text is no date, nor a word where those are allowed. Where they are not, `2.1.10` is a version. */
export const lateDates: Survey<SortKey, LateDates | false> = {
  of(rows, { written, lateDates: reading }, { ignoresCase }) {
    const { rules, allowsWords } = reading!;
    const cells = new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false);
    if (!allowsWords && DOTS.find(cells).some((row) => !/\d{4}/.test(cells.at(row)))) return false;
    const markers = new Markers(rules.markers);
    const left = DATE_ORDERS.reduce((some, order) => some.take(parseDates(some, order).unparsed), cells);
    // Digits alone are in order as numbers, whether or not they are dates, so they do not count.
    let count = NOT_DIGITS.find(cells).length;
    for (let row = 0; row < left.length; row++) {
      const text = left.at(row);
      const isStray = (allowsWords && !/\d/.test(text)) || markers.has(text);
      if (!isStray && !splitDate(text)) return false;
      if (/\D/.test(text) && (isStray || DATE_ORDERS.every((order) => 'reason' in readDate(text, order)))) count--;
    }
    return { count, fitting: countOrders(cells) };
  },
  merge: (a, b) =>
    a && b && { count: a.count + b.count, fitting: a.fitting.map((count, order) => count + b.fitting[order]) },
};
