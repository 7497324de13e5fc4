// When the clocks go back, an hour's labels come twice, and have an offset only the second time. These put them in order.
import { Dates } from '../../columns/dates/dates.js';
import { ByteSet } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { HOUR, NO_ZONE } from '../../scalars/dates.js';
import { Zone } from '../../scalars/zone.js';
import { constantAt, type Operation } from './contract.js';

export const WITH_OFFSET: Operation = {
  create(site) {
    const zone = new Zone(constantAt(site, 1)!);
    return ([{ clocks, nanos, offsets, grains }]: Dates[]) => {
      const offsetOf = (clock: number): number => (Number.isNaN(clock) ? NO_ZONE : clock - zone.instantOf(clock));
      const known = offsets.map((offset, row) => (offset === NO_ZONE ? offsetOf(clocks[row]) : offset));
      return new Dates(clocks, nanos, known, grains);
    };
  },
};

/** Moments that rank as the labels of one clock do: within each hour, those with an offset come after the others. */
function clockRanks([{ clocks, offsets, length }]: Dates[]): Dates {
  const ranks = new Dates(scratch.doubles(length), scratch.integers(length), scratch.integers(length).fill(NO_ZONE));
  for (let row = 0; row < length; row++) {
    ranks.clocks[row] = Math.floor(clocks[row] / HOUR) * HOUR;
    ranks.nanos[row] = clocks[row] - ranks.clocks[row] + (offsets[row] < NO_ZONE ? HOUR : 0);
  }
  return ranks;
}

export const CLOCK_RANK: Operation = { create: () => clockRanks };

/** As text, the labels of an hour's second pass come after those of its first once they have this behind the hour. */
const SECOND_PASS = '~';
const SECOND_PASSES = new ByteSet(/~/);
const HOUR_END = '2024-11-03T01'.length;
const OFFSET_LENGTH = '-05:00'.length;
const [PLUS, MINUS, ZULU] = Buffer.from('+-Z');

function inClockOrder([labels]: Texts[]): Texts {
  const [spans, bytes] = [labels.spans(), heap()];
  const marked: number[] = [];
  for (let row = 0; row < labels.length; row++) {
    const length = spans[2 * row + 1];
    const end = spans[2 * row] + length;
    const sign = length >= HOUR_END + OFFSET_LENGTH ? bytes[end - OFFSET_LENGTH] : 0;
    if (sign === PLUS || sign === MINUS || (length > HOUR_END && bytes[end - 1] === ZULU)) marked.push(row);
  }
  return labels.patched(marked, (row) => labels.at(row).replace(/T\d\d/, `$&${SECOND_PASS}`));
}

function asLabels([texts]: Texts[]): Texts {
  return texts.patched(SECOND_PASSES.find(texts), (row) => texts.at(row).replace(SECOND_PASS, ''));
}

export const IN_CLOCK_ORDER: Operation = { create: () => inClockOrder };
export const AS_LABEL: Operation = { create: () => asLabels };
