import { bytesAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import type { Entered } from '../keys/key-table.js';
import { repeatsIn, UNTRIED_BATCHES } from '../texts/repeats.js';
import { Texts } from '../texts/texts.js';
import type { Vector } from '../vector.js';
import { gatherBytes, gatherIntegers } from './selection.js';
import { takeRows } from './stacking.js';

/** A batch is searched if its first rows have some repeats. */
const TRIAL = { rows: 512, mostValues: 500 };
/** Repeats are of use if a batch has no more values than this share of its rows. */
const DISTINCT_SHARE = 1 / 3;

/** Finds the repeats in one column's batches, for as long as there are many. */
export class RepeatFinder {
  private untried = 0;

  among(vector: Vector): Entered | undefined {
    if (vector.length < TRIAL.rows || this.untried-- > 0) return undefined;
    const tried = repeatedValues(takeRows(vector, range(0, TRIAL.rows)));
    const repeats = tried && tried.firstRows.length <= TRIAL.mostValues ? repeatedValues(vector) : undefined;
    if (repeats && repeats.firstRows.length <= DISTINCT_SHARE * vector.length) return repeats;
    this.untried = UNTRIED_BATCHES;
    return undefined;
  }
}

/** Which rows have the same value, where their bytes alone tell that: for short numbers, and texts of one type each. */
function repeatedValues(vector: Vector): Entered | undefined {
  const { length } = vector;
  if (vector.type === 'number' && vector.isShort) {
    const spans = scratch.integers(2 * length);
    kernel.strideSpans(scratch.place(vector.units), 8, 8, length, spans.byteOffset);
    return repeatsIn(Texts.ofSpans(spans));
  }
  if (vector.type !== 'text') return undefined;
  const repeats = repeatsIn(vector);
  if (!vector.types) return repeats;
  const typesOfFirsts = gatherBytes(vector.types, gatherIntegers(repeats.firstRows, repeats.ids));
  return bytesAt(scratch.place(vector.types), length).equals(typesOfFirsts) ? repeats : undefined;
}
