// The number in a key such as `Mar-24` may be a year or a day, and only all the keys together show which.
import { distinctOf } from '../../columns/texts/dictionary.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { SortKey } from '../../query/result/plan.js';
import { readCalendarName, SHORT_MONTHS } from '../../scalars/calendar-names.js';
import { placesOf } from '../../scalars/natural-order.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';

/** A close series has this share of its days, as working days do, or of its months. */
const [CLOSE_DAYS, CLOSE_MONTHS] = [0.6, 0.75];
/** The steps between weeks or months differ by no more days, where every month is given 31. */
const EVEN_DAYS = 6;
/** The least densities of a day in each month, and of a month in each quarter. */
const [MONTHLY, QUARTERLY] = [1 / 33, 0.3];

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
