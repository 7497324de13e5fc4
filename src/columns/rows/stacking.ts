// Taking rows from vectors of any type, and putting vectors end to end. Results may be in scratch memory.
import { copyInto, taken } from '../../base/arrays.js';
import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { canSpare } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { Dates } from '../dates/dates.js';
import { LIMB_STRIDE, Numbers } from '../numbers/numbers.js';
import { gatherDoubles, gatherIntegers, gatherNumbers, putNumbers, scatter } from './selection.js';
import { Texts } from '../texts/texts.js';
import { Truths, UNKNOWN } from '../truths.js';
import { asTexts, type ValueType, type Vector } from '../vector.js';

export function takeRows(vector: Vector, rows: Int32Array): Vector {
  if (vector.type === 'date') return gatherDates(vector, rows);
  return vector.type === 'number' ? gatherNumbers(vector, rows) : vector.take(rows);
}

function gatherDates({ clocks, nanos, offsets, grains }: Dates, rows: Int32Array): Dates {
  const [ownNanos, ownOffsets] = [gatherIntegers(nanos, rows), gatherIntegers(offsets, rows)];
  return new Dates(gatherDoubles(clocks, rows), ownNanos, ownOffsets, grains && taken(grains, rows));
}

/** Some rows as they print. */
export function textsAt(vector: Vector, rows: Int32Array): Texts {
  return asTexts(takeRows(vector, rows));
}

export function missingVector(type: ValueType, length: number): Vector {
  if (type === 'number') return Numbers.missing(length);
  if (type === 'date') return Dates.from(length, () => null);
  return type === 'text' ? Texts.filled(length, '') : new Truths(new Uint8Array(length).fill(UNKNOWN));
}

/** The vector with one more row, which is missing: taking that row stands for having none to take. */
export function withMissingRow(vector: Vector): Vector {
  return stacked([vector, missingVector(vector.type, 1)]);
}

/** A vector of `length` that has these values in `rows`, and is missing elsewhere. */
export function spreadRows(values: Vector, rows: Int32Array, length: number): Vector {
  return takeRows(withMissingRow(values), scatter(range(0, rows.length), rows, length, rows.length));
}

/** Vectors of one type, end to end. */
export function stacked<T extends Vector>(vectors: readonly T[]): T;
export function stacked(vectors: readonly Vector[]): Vector {
  const [first] = vectors;
  if (vectors.length === 1) return first;
  const length = vectors.reduce((sum, vector) => sum + vector.length, 0);
  switch (first.type) {
    case 'text':
      return stackedTexts(vectors as Texts[], length);
    case 'number':
      return stackedNumbers(vectors as Numbers[], length);
    case 'condition':
      return new Truths(
        filledWith(
          new Uint8Array(length),
          (vectors as Truths[]).map(({ values }) => values),
        ),
      );
    case 'date':
      return stackedDates(vectors as Dates[], length);
  }
}

/** Copies the arrays into `target`, end to end. */
export function filledWith<T extends Float64Array | Int32Array | Uint8Array>(target: T, arrays: readonly T[]): T {
  let filled = 0;
  for (const array of arrays) {
    copyInto(target, array, filled);
    filled += array.length;
  }
  return target;
}

function stackedTexts(columns: readonly Texts[], length: number): Texts {
  const spans = filledWith(
    scratch.integers(2 * length),
    columns.map((column) => column.spans()),
  );
  return Texts.ofSpans(
    spans,
    stackedMarks(columns, length, ({ types }) => types),
  );
}

function stackedDates(columns: readonly Dates[], length: number): Dates {
  return new Dates(
    filledWith(
      scratch.doubles(length),
      columns.map(({ clocks }) => clocks),
    ),
    filledWith(
      scratch.integers(length),
      columns.map(({ nanos }) => nanos),
    ),
    filledWith(
      scratch.integers(length),
      columns.map(({ offsets }) => offsets),
    ),
    stackedMarks(columns, length, ({ grains }) => grains),
  );
}

/** For a byte that a column has for each row, or for none if all would be zero. */
function stackedMarks<T extends Vector>(
  columns: readonly T[],
  length: number,
  marksOf: (column: T) => Uint8Array | undefined,
): Uint8Array | undefined {
  if (!columns.some(marksOf)) return undefined;
  return filledWith<Uint8Array>(
    new Uint8Array(length),
    columns.map((column) => marksOf(column) ?? new Uint8Array(column.length)),
  );
}

function stackedNumbers(columns: readonly Numbers[], length: number): Numbers {
  const numbers = new Numbers(
    scratch.doubles(length),
    columns.reduce((most, { scale }) => Math.max(most, scale), 0),
  );
  if (canSpare(length * LIMB_BYTES) && columns.some(({ isShort }) => !isShort))
    numbers.limbs = scratch.integers(length * LIMB_STRIDE);
  let filled = 0;
  for (const column of columns) {
    putNumbers(numbers, filled, column, true);
    filled += column.length;
  }
  return numbers;
}
