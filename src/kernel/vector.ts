import { isoText, type Dates } from '../values/dates.js';
import type { Fault } from '../values/errors.js';
import type { Numbers } from '../values/numbers.js';
import type { Truths } from '../values/truths.js';
import { printNumbers } from './print.js';
import { CellType, Texts } from './texts.js';

/** One value for each row of a batch. */
export type Vector = Numbers | Texts | Dates | Truths;
export type ValueType = Vector['type'];

/**
 * Something about one cell that matters only if the query reaches it: it cannot be read, or it has a currency that
 * its column has not had yet.
 */
export type Doubt = { row: number; fault: Fault & { isFatal?: boolean } } | { row: number; accept: () => void };

const TRUTH_TEXTS = ['false', '', 'true'];

/** Any vector as it prints. */
export function asTexts(vector: Vector): Texts {
  switch (vector.type) {
    case 'text':
      return vector;
    case 'number':
      return printNumbers(vector);
    case 'condition':
      return Texts.ofCodes(Int32Array.from(vector.values), TRUTH_TEXTS).typed(CellType.Json);
    case 'date':
      return Texts.of(Array.from(vector.clocks, (clock, row) => (Number.isNaN(clock) ? '' : isoText(vector.at(row)!))));
  }
}

/** Those of `rows` that are not missing. It is `rows` itself if none is. */
export function presentRows(vector: Vector, rows: Int32Array): Int32Array {
  if (vector.type === 'number' && vector.isComplete) return rows;
  let count = 0;
  while (count < rows.length && !vector.isMissing(rows[count])) count++;
  if (count === rows.length) return rows;
  const kept = rows.slice();
  for (let i = count; i < rows.length; i++) if (!vector.isMissing(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** Marks the empty cells as null, which JSON tells from an empty string. */
export function nullWhereEmpty(texts: Texts): Texts {
  let types: Uint8Array | undefined;
  for (let row = 0; row < texts.length; row++) {
    if (!texts.isMissing(row)) continue;
    types ??= texts.types?.slice() ?? new Uint8Array(texts.length);
    types[row] = CellType.Null;
  }
  return types ? texts.typed(types) : texts;
}
