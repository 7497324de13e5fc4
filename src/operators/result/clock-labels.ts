// When the clocks go back, the labels of hours and minutes that come a second time carry an offset, and no others do.
// Read back as a key, such labels are all on one clock, and cannot be put in order as instants.
import type { Dates } from '../../columns/dates/dates.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { SortKey } from '../../query/result/plan.js';
import { NO_ZONE } from '../../scalars/dates.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';

/** The offsets of a key's dates, with `NO_ZONE` for those that have none. It is false if one is no such label. */
export type ClockLabels = Set<number> | false;

const BARE_LENGTHS = ['2024-11-03T01'.length, '2024-11-03T01:30'.length];
const OFFSET_LENGTHS = BARE_LENGTHS.flatMap((length) => [length + 'Z'.length, length + '-05:00'.length]);

export const clockLabels: Survey<SortKey, ClockLabels> = {
  of(rows, { expr, written }, { ignoresCase }) {
    const expressions = new Expressions(ignoresCase).begin(rows);
    const spans = expressions.value<Texts>(written!, () => false).spans();
    const dates = expressions.value<Dates>(expr, () => false);
    const found = new Set<number>();
    for (let row = 0; row < dates.length; row++) {
      if (dates.isMissing(row)) continue;
      const hasOffset = dates.offsets[row] < NO_ZONE;
      if (!(hasOffset ? OFFSET_LENGTHS : BARE_LENGTHS).includes(spans[2 * row + 1])) return false;
      found.add(hasOffset ? dates.offsets[row] : NO_ZONE);
    }
    return found;
  },
  merge: (a, b) => a && b && new Set([...a, ...b]),
};

/** A place's repeated hours all have one offset. */
export function areOfOneClock(labels: ClockLabels = false): boolean {
  return labels && labels.size === 2 && labels.has(NO_ZONE);
}
