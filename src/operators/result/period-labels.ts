// Finds out whether a key of text holds nothing but labels such as `2024-03`, which step as they did where they were made.
import type { Texts } from '../../columns/texts/texts.js';
import { Grain } from '../../scalars/dates.js';
import { Markers } from '../../scalars/markers.js';
import { readPeriodLabel } from '../../scalars/period-labels.js';
import type { Survey } from './contract.js';

/** The function that makes all the labels. It is false if there is none, and null while there is no label. */
type Maker = string | false | null;

/** `2008-09` and `2009-10` are seasons or fiscal years, unless another label is a month for sure. */
const SEASON = 'season';

const MAKERS: Partial<Record<number, string>> = {
  [Grain.Month]: 'month',
  [Grain.Quarter]: 'quarter',
  [Grain.Week]: 'week',
};
const markers = new Markers();

export const labelMaker: Survey<number, Maker> = {
  of({ columns }, key) {
    const cells = columns[key] as Texts;
    const seen = new Set(['']);
    let maker: Maker = null;
    for (let row = 0; row < cells.length && maker !== false; row++) {
      const text = cells.at(row);
      if (!seen.has(text) && !markers.has(text)) maker = agreed(maker, makerOf(text));
      seen.add(text);
    }
    return maker;
  },
  merge: agreed,
};

/** Whether the labels that gave this step by the calendar. */
export function isCalendar(maker: Maker | undefined): maker is string {
  return typeof maker === 'string' && maker !== SEASON;
}

function makerOf(text: string): Maker {
  const maker = MAKERS[readPeriodLabel(text)?.grain ?? -1] ?? false;
  const [year, rest] = text.split('-').map(Number);
  return maker === 'month' && rest === (year + 1) % 100 ? SEASON : maker;
}

function agreed(a: Maker, b: Maker): Maker {
  if (a === null || b === null) return a ?? b;
  return [a, b].includes(SEASON) && [a, b].includes('month') ? 'month' : a === b && a;
}
