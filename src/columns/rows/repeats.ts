import { bytesAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Entered } from '../keys/key-table.js';
import { repeatsIn } from '../texts/repeats.js';
import { Texts } from '../texts/texts.js';
import type { Vector } from '../vector.js';
import { gatherBytes, gatherIntegers } from './selection.js';

/** Which rows have the same value, where their bytes alone tell that: for short numbers, and texts of one type each. */
export function repeatedValues(vector: Vector): Entered | undefined {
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
