// Ranks: bytes that compare as their values do, so that rows can be put in order anywhere, in pieces. Missing values
// come last, and texts after numbers, in either direction. Results are in scratch memory.
import { LONG_RANK_BYTES, RANK_OVERHEAD, RankClass, SORT_ROOM } from '../../kernel/bindings.generated.js';
import { bytesAt, kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Dates } from '../dates/dates.js';
import { printNumbers } from '../numbers/print.js';
import { parseNumbers } from '../reading/parse.js';
import { concatenated } from '../texts/operations.js';
import { totalLength } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { asTexts, type Vector } from '../vector.js';
import { choose, missingIn } from './choices.js';

export function ranksOf(values: Vector, isDescending = false): Texts {
  if (values.type === 'date') return ranksOfDates(values, isDescending);
  const spans = (values.type === 'number' ? printNumbers(values) : asTexts(values)).spans();
  const text = scratch.address(totalLength(spans) + values.length * RANK_OVERHEAD);
  const out = scratch.integers(spans.length);
  const encode = values.type === 'number' ? kernel.rankNumbers : kernel.rankTexts;
  encode(spans.byteOffset, values.length, isDescending, text, out.byteOffset);
  return Texts.ofSpans(out);
}

/** For texts among dates. They all come after those: first the numbers in their own order, and then the words. */
export function strayRanks(texts: Texts, isDescending: boolean): Texts {
  const { vector: numbers } = parseNumbers(texts, 'unsettled');
  // No text's rank goes on with a zero.
  const opening = Texts.filled(texts.length, String.fromCharCode(RankClass.Text, 0));
  const ofNumbers = concatenated([opening, ranksOf(numbers, isDescending)]);
  return choose(missingIn(numbers), ranksOf(texts, isDescending), ofNumbers) as Texts;
}

function ranksOfDates({ clocks, nanos, offsets, length }: Dates, isDescending: boolean): Texts {
  const columns = [scratch.place(clocks), scratch.place(nanos), scratch.place(offsets)] as const;
  const out = scratch.integers(length * 2);
  kernel.rankMoments(...columns, length, isDescending, scratch.address(length * LONG_RANK_BYTES), out.byteOffset);
  return Texts.ofSpans(out);
}

/** NaN is missing. They are quicker to make than those of numbers, and do not compare with them. */
export function ranksOfDoubles(doubles: Float64Array, isDescending = false): Texts {
  const { length } = doubles;
  const out = scratch.integers(length * 2);
  kernel.rankDoubles(
    scratch.place(doubles),
    length,
    isDescending,
    scratch.address(length * LONG_RANK_BYTES),
    out.byteOffset,
  );
  return Texts.ofSpans(out);
}

export function ranksOfPositions(positions: Float64Array): Texts {
  const out = scratch.integers(positions.length * 2);
  kernel.rankPositions(
    scratch.place(positions),
    positions.length,
    scratch.address(positions.byteLength),
    out.byteOffset,
  );
  return Texts.ofSpans(out);
}

/** The first `limit` rows in order. Those of equal rank stay as they are. */
export function inOrder(ranks: Texts, limit = Infinity): Int32Array {
  const spans = ranks.spans().byteOffset;
  const rows = scratch.integers(Math.min(ranks.length, limit));
  if (rows.length === 0) return rows;
  withScratch(() =>
    kernel.sortRanks(spans, ranks.length, rows.length, scratch.address(ranks.length * SORT_ROOM), rows.byteOffset),
  );
  return rows;
}

/** As `inOrder`, for the ranks of these positions. */
export function inOrderOfPositions(positions: Float64Array, limit = Infinity): Int32Array {
  const { length } = positions;
  const rows = scratch.integers(length);
  const sort = (): number =>
    kernel.sortPositions(scratch.place(positions), length, scratch.address(16 * length), rows.byteOffset);
  return length > 1 && withScratch(sort)
    ? rows.subarray(0, Math.min(length, limit))
    : inOrder(ranksOfPositions(positions), limit);
}

/** A rank outside the kernel: a character for each byte, so that `<` still orders it. */
export function portableRank(ranks: Texts, row: number): string {
  const spans = ranks.spans();
  return bytesAt(spans[2 * row], spans[2 * row + 1]).toString('latin1');
}

/** For each rank, how many of the ordered, portable `bounds` are at or before it. */
export function slicesOf(ranks: Texts, bounds: readonly string[]): Int32Array {
  const lengths = Int32Array.from(bounds, (bound) => bound.length);
  const text = scratch.place(Buffer.from(bounds.join(''), 'latin1'));
  const boundSpans = scratch.address(bounds.length * 8);
  kernel.layOutSpans(scratch.place(lengths), bounds.length, text, boundSpans);
  const slices = scratch.integers(ranks.length);
  kernel.findSlices(ranks.spans().byteOffset, ranks.length, boundSpans, bounds.length, slices.byteOffset);
  return slices;
}
