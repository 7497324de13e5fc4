// Gives dates the labels of their periods, where they have just one.
import { quoted } from '../../base/wording.js';
import { labelClocks, printDates, type Period } from '../../columns/dates/calendar.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Doubt, Unit } from '../../columns/vector.js';
import { DAY, FIRST_MONDAY, Grain, HOUR, NO_ZONE, WEEK, zoneText } from '../../scalars/dates.js';
import type { Zone } from '../../scalars/zone.js';
import { exprText, subjectOf } from '../expr-text.js';
import type { CallExpr, Expr } from '../expr.js';
import type { Run } from './contract.js';
import { zoneOf } from './zones.js';

const GRAIN_NAMES: Partial<Record<number, string>> = {
  [Grain.Hour]: 'an hour',
  [Grain.Week]: 'a week',
  [Grain.Month]: 'a month',
  [Grain.Quarter]: 'a quarter',
};

export function labeller(expr: CallExpr, period: Period): Run {
  const zone = zoneOf(expr);
  const watch = !zone && period.width < DAY ? offsetWatcher(expr.args[0]) : undefined;
  return ([dates]: Dates[], doubts) => {
    watch?.(dates, doubts);
    return labelsOf(dates, period, zone, doubts);
  };
}

/** Written clocks of several offsets would put one hour under several labels, so each new offset is a doubt. */
function offsetWatcher(subject: Expr): (dates: Dates, doubts: Doubt[]) => void {
  const column = subject.op === 'column' ? subject.column.name : (subjectOf(subject) ?? exprText(subject));
  const notes = new Map<number, { unit: Unit; accept: () => void }>();
  let known = NO_ZONE;
  const noteOf = (offset: number): { unit: Unit; accept: () => void } => {
    const unit = (): Unit => ({ column, currency: zoneText(offset), kind: 'offset' });
    if (!notes.has(offset)) notes.set(offset, { unit: unit(), accept: () => (known = offset) });
    return notes.get(offset)!;
  };
  return ({ clocks, offsets }, doubts) => {
    for (let row = 0; row < offsets.length; row++) {
      if (offsets[row] === known || offsets[row] >= NO_ZONE || Number.isNaN(clocks[row])) continue;
      const { unit, accept } = noteOf(offsets[row]);
      doubts.push({ row, unit, accept });
    }
  };
}

/** A period of up to an hour comes twice when the clocks go back. The second one's label carries its offset. */
export function labelsOf(dates: Dates, period: Period, zone: Zone | undefined, doubts: Doubt[]): Texts {
  const { width } = period;
  const { offsets } = dates;
  const clocks = clocksFor(dates, period, doubts);
  const labels = labelClocks(clocks, period);
  if (!zone || width > HOUR) return labels;

  const repeats: number[] = [];
  for (let row = 0; row < clocks.length; row++) {
    if (offsets[row] >= NO_ZONE || Number.isNaN(clocks[row])) continue;
    if (zone.isRepeat(Math.floor(clocks[row] / width) * width - offsets[row])) repeats.push(row);
  }
  return labels.patched(repeats, (row) => labels.at(row) + zoneText(offsets[row]));
}

/** The clocks by which dates fall in a period. A label that spans several such periods has none, and is a doubt. */
export function clocksFor(dates: Dates, period: Period, doubts: Doubt[]): Float64Array {
  if (!dates.grains) return dates.clocks;
  let labels: Texts | undefined;
  return dates.clocks.map((clock, row) => {
    const grain = dates.grainAt(row);
    // A week belongs to the month and the year of its Thursday.
    if (liesWithin(grain, period)) return grain === Grain.Week ? clock + 3 * DAY : clock;
    const label = (labels ??= printDates(dates)).at(row).replace(/:00:00/, '');
    const reason = `${quoted(label)} is the label of ${GRAIN_NAMES[grain]}, and gives no finer period`;
    doubts.push({ row, fault: { reason, hint: 'take a period that is as long, or longer', maybeSound: true } });
    return NaN;
  });
}

function liesWithin(grain: Grain, period: Period): boolean {
  if (grain === Grain.Hour) return period.width % HOUR === 0;
  const isOfWeeks = period.width % WEEK === 0 && period.origin === FIRST_MONDAY;
  return grain <= period.grain || (grain === Grain.Week && isOfWeeks);
}
