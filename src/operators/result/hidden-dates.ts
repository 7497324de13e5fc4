// Keys that are dates, though their column's kind does not say so.
import { countOrders, parseDates } from '../../columns/reading/parse.js';
import { ByteSet } from '../../columns/texts/spans.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import type { Texts } from '../../columns/texts/texts.js';
import { presentRows } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import type { SortKey } from '../../query/result/plan.js';
import { isDottedMonth, readCalendarName, SHORT_MONTHS } from '../../scalars/calendar-names.js';
import { DATE_ORDERS, splitDate } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import { placesOf } from '../../scalars/natural-order.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';

/** A close series has this share of its days, as working days do, or of its months. */
const [CLOSE_DAYS, CLOSE_MONTHS] = [0.6, 0.75];
/** The steps between weeks or months differ by no more days, where every month is given 31. */
const EVEN_DAYS = 6;
/** The least densities of a day in each month, and of a month in each quarter. */
const [MONTHLY, QUARTERLY] = [1 / 33, 0.3];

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

/** The distinct texts of a key that are months such as `Mar-24`, of which there can be few. */
export const shortMonths: Survey<SortKey, string[]> = {
  of(rows, { written }, { ignoresCase }) {
    const { values } = distinctOf(new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false));
    return values.filter((text) => readCalendarName(text)?.readings);
  },
  merge: (a, b) => [...new Set([...a, ...b])],
};

/** As years or as days, whichever makes a close or an even series of them. Nothing if their order stays in doubt. */
export function likelierReading(texts: string[]): string | undefined {
  const [years, days] = Object.values(SHORT_MONTHS).map((form) => seriesOf(texts, form));
  if (days.density >= CLOSE_DAYS) return days.form;
  if (years.density >= CLOSE_MONTHS || years.unevenness === 0) return years.form;
  if (days.unevenness <= EVEN_DAYS && days.density >= MONTHLY) return days.form;
  const [closer, other] = years.density > days.density ? [years, days] : [days, years];
  if (closer.density >= QUARTERLY && closer.density >= 1.5 * other.density) return closer.form;
  // Days that run over New Year start in December.
  const mayWrap = [/^dec/i, /^jan/i].every((month) => texts.some((text) => month.test(text)));
  return years.order === days.order && !mayWrap ? years.form : undefined;
}

function seriesOf(texts: string[], form: string): { form: string; order: string; density: number; unevenness: number } {
  const placeOf = (text: string): number => placesOf(text).get(form)!;
  const ordered = texts.toSorted((a, b) => placeOf(a) - placeOf(b));
  const places = [...new Set(ordered.map(placeOf))];
  const steps = places.slice(1).map((place, index) => place - places[index]);
  return {
    form,
    order: ordered.join(),
    density: places.length / (places.at(-1)! - places[0] + 1),
    unevenness: steps.length > 1 ? Math.max(...steps) - Math.min(...steps) : Infinity,
  };
}

/** How many of a key's texts are dates, and how many fit each of `DATE_ORDERS`. */
export interface LateDates {
  count: number;
  fitting: number[];
}

const DOTS = new ByteSet(/\./);

/** It is false if a text is no date, nor a word where those are allowed. Where they are not, `2.1.10` is a version. */
export const lateDates: Survey<SortKey, LateDates | false> = {
  of(rows, { written, lateDates: reading }, { ignoresCase }) {
    const { rules, allowsWords } = reading!;
    const cells = new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false);
    if (!allowsWords && DOTS.find(cells).some((row) => !/\d{4}/.test(cells.at(row)))) return false;
    const markers = new Markers(rules.markers);
    const left = DATE_ORDERS.reduce((some, order) => some.take(parseDates(some, order).unparsed), cells);
    let count = presentRows(cells, range(0, cells.length)).length;
    for (let row = 0; row < left.length; row++) {
      const text = left.at(row);
      if ((allowsWords && !/\d/.test(text)) || markers.has(text)) count--;
      else if (!splitDate(text)) return false;
    }
    return { count, fitting: countOrders(cells) };
  },
  merge: (a, b) =>
    a && b && { count: a.count + b.count, fitting: a.fitting.map((count, order) => count + b.fitting[order]) },
};
