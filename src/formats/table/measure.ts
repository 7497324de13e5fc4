// What a table must know of each column before it can print a line.
import type { Texts } from '../../columns/texts/texts.js';
import { shown } from './shown.js';

export interface Measure {
  /** How many cells of groups are not empty, and how many of those are numbers. */
  filled: number;
  numbers: number;
  widest: number;
  /** The most that stands before a fraction's point, and from it on. */
  widestHead: number;
  widestTail: number;
  /** The range of the groups' numbers and zero. */
  lowest: number;
  highest: number;
}

export const NO_CELLS: Measure = {
  filled: 0,
  numbers: 0,
  widest: 0,
  widestHead: 0,
  widestTail: 0,
  lowest: 0,
  highest: 0,
};

export function measureColumn(cells: Texts, totals: Int32Array, shortensFractions: boolean): Measure {
  const { widths, tails, values } = shown(cells, shortensFractions);
  let { filled, numbers, widest, widestHead, widestTail, lowest, highest } = NO_CELLS;
  let nextTotal = 0;
  for (let row = 0; row < widths.length; row++) {
    widest = Math.max(widest, widths[row]);
    widestHead = Math.max(widestHead, widths[row] - tails[row]);
    widestTail = Math.max(widestTail, tails[row]);
    if (nextTotal < totals.length && totals[nextTotal] === row) {
      nextTotal++;
      continue;
    }
    if (widths[row] > 0) filled++;
    if (!Number.isNaN(values[row])) numbers++;
    if (!Number.isFinite(values[row])) continue;
    lowest = Math.min(lowest, values[row]);
    highest = Math.max(highest, values[row]);
  }
  return { filled, numbers, widest, widestHead, widestTail, lowest, highest };
}

export function mergeMeasures(a: Measure, b: Measure): Measure {
  return {
    filled: a.filled + b.filled,
    numbers: a.numbers + b.numbers,
    widest: Math.max(a.widest, b.widest),
    widestHead: Math.max(a.widestHead, b.widestHead),
    widestTail: Math.max(a.widestTail, b.widestTail),
    lowest: Math.min(a.lowest, b.lowest),
    highest: Math.max(a.highest, b.highest),
  };
}
