// Finds out whether a key of text holds nothing but labels such as `2024-03`, which step as they did where they were made.
import type { Texts } from '../../columns/texts/texts.js';
import { Grain } from '../../scalars/dates.js';
import { Markers } from '../../scalars/markers.js';
import { readPeriodLabel } from '../../scalars/period-labels.js';
import type { Survey } from './contract.js';

interface Labels {
  /** The function that makes them all. */
  maker: string;
  /** The distinct ones, if each may be a season or a fiscal year as well as a month, as `2008-09` may. */
  seasons?: string[];
}

/** It is false if no function makes all the labels, and null while there is no label. */
type Found = Labels | false | null;

const MAKERS: Partial<Record<number, string>> = {
  [Grain.Month]: 'month',
  [Grain.Quarter]: 'quarter',
  [Grain.Week]: 'week',
};
const markers = new Markers();

export const periodLabels: Survey<number, Found> = {
  of({ columns }, key) {
    const cells = columns[key] as Texts;
    const seen = new Set(['']);
    let found: Found = null;
    for (let row = 0; row < cells.length && found !== false; row++) {
      const text = cells.at(row);
      if (!seen.has(text) && !markers.has(text)) found = agreed(found, labelOf(text));
      seen.add(text);
    }
    return found;
  },
  merge: agreed,
};

/** The function by whose periods the labels step. Several that may all be seasons are no months. */
export function makerOf(found: Found | undefined): string | undefined {
  return found && (found.seasons?.length ?? 0) < 2 ? found.maker : undefined;
}

function labelOf(text: string): Found {
  const maker = MAKERS[readPeriodLabel(text)?.grain ?? -1];
  if (maker === undefined) return false;
  const [year, rest] = text.split('-').map(Number);
  return { maker, seasons: rest === (year + 1) % 100 ? [text] : undefined };
}

function agreed(a: Found, b: Found): Found {
  if (a === null || b === null) return a ?? b;
  if (!a || !b || a.maker !== b.maker) return false;
  return { maker: a.maker, seasons: a.seasons && b.seasons && [...new Set([...a.seasons, ...b.seasons])] };
}
