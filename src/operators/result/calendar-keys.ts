// Finds out whether a key of text holds nothing but names from the calendar, such as `2024-03` or `Mar`.
import type { Texts } from '../../columns/texts/texts.js';
import { call } from '../../query/expr.js';
import type { Axis } from '../../query/result/plan.js';
import { LABEL_FORMS, readCalendarName, type CalendarName } from '../../scalars/calendar-names.js';
import { Markers } from '../../scalars/markers.js';
import type { Survey } from './contract.js';

/** By their text. It is false if some key is no such name. */
type Names = Map<string, CalendarName> | false;

const markers = new Markers();

export const calendarNames: Survey<number, Names> = {
  of({ columns }, key) {
    const cells = columns[key] as Texts;
    const names = new Map<string, CalendarName>();
    for (let row = 0; row < cells.length; row++) {
      const text = cells.at(row);
      if (names.has(text) || text === '' || markers.has(text)) continue;
      const name = readCalendarName(text);
      if (!name) return false;
      names.set(text, name);
    }
    return names;
  },
  merge(all, others) {
    if (!all || !others) return false;
    for (const [text, name] of others) all.set(text, name);
    return all;
  },
};

/** The axis along names that are all of one form. Labels step as they did in the run that made them. */
export function alongCalendar(axis: Axis, names: Names | undefined): Axis | undefined {
  if (!names) return undefined;
  const [form, ...others] = new Set([...names.values()].map((name) => name.form));
  if (form === undefined || others.length > 0) return undefined;
  if (Object.values<string>(LABEL_FORMS).includes(form)) return { ...axis, madeBy: call(form, 'text') };
  return { ...axis, places: axis.places ?? [...names].map(([text, { place }]) => [text, place]) };
}
