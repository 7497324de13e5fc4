// Finds out whether a key of text holds nothing but labels such as `2024-03`, which step as they did where they were made.
import type { Texts } from '../../columns/texts/texts.js';
import { Grain } from '../../scalars/dates.js';
import { Markers } from '../../scalars/markers.js';
import { readPeriodLabel } from '../../scalars/period-labels.js';
import type { Survey } from './contract.js';

/** The function that makes all the labels. It is false if there is none, and null while there is no label. */
type Maker = string | false | null;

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
      if (!seen.has(text) && !markers.has(text))
        maker = agreed(maker, MAKERS[readPeriodLabel(text)?.grain ?? -1] ?? false);
      seen.add(text);
    }
    return maker;
  },
  merge: agreed,
};

function agreed(a: Maker, b: Maker): Maker {
  return a === null || b === null ? (a ?? b) : a === b && a;
}
