import type { Texts } from '../columns/texts/texts.js';
import { presentRows } from '../columns/vector.js';
import { range } from '../kernel/ranges.js';
import type { Markers } from '../scalars/markers.js';
import { readTruth } from '../scalars/truth-text.js';

const SAMPLE = 200;
/** The look ends when the other cells outnumber the truth values by this many. */
const LEAD = 3;

/** Whether most of a column's first cells are truth values, with a word among them. */
export function holdsTruths(cells: Texts, markers: Markers): boolean {
  let balance = 0;
  let hasWord = false;
  for (const row of presentRows(cells, range(0, cells.length)).subarray(0, SAMPLE)) {
    const text = cells.at(row);
    if (markers.has(text)) continue;
    const isTruth = readTruth(text) !== undefined;
    hasWord ||= isTruth && !/\d/.test(text);
    balance += isTruth ? 1 : -1;
    if (balance <= -LEAD) break;
  }
  return hasWord && balance > 0;
}
