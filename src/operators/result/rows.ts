// A batch of a result's rows: what every result operator takes and gives.
import { inOrder, inOrderOfPositions, ranksOfPositions } from '../../columns/rows/ranks.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { joinFields, totalLength } from '../../columns/texts/spans.js';
import { filledWith, stacked, takeRows } from '../../columns/rows/stacking.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Vector } from '../../columns/vector.js';
import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

/** It lives no longer than its scratch memory. Rows go by their `order` if they have one, and then by position. */
export interface Rows {
  /** The keys come first. */
  columns: Vector[];
  /** Where in the input each row's group began, or its number in an order that has been settled. */
  positions: Float64Array;
  order?: Texts;
}

/** The position of every total, which puts it after the rows that it covers. */
export const TOTAL_POSITION = Number.MAX_SAFE_INTEGER;

export function take({ columns, positions, order }: Rows, rows: Int32Array): Rows {
  return {
    columns: columns.map((column) => takeRows(column, rows)),
    positions: gatherDoubles(positions, rows),
    order: order?.take(rows),
  };
}

/** As `take`, for rows that are listed in rising order. */
export function keep(rows: Rows, kept: Int32Array): Rows {
  return kept.length === rows.positions.length ? rows : take(rows, kept);
}

export function stack(batches: readonly Rows[]): Rows {
  const [first] = batches;
  if (batches.length === 1) return first;
  const positions = batches.map((batch) => batch.positions);
  return {
    columns: first.columns.map((_, index) => stacked(batches.map(({ columns }) => columns[index]))),
    positions: filledWith(scratch.doubles(positions.reduce((sum, { length }) => sum + length, 0)), positions),
    order: first.order && stacked(batches.map(({ order }) => order!)),
  };
}

/** Ranks that go by the first of these, then by the second, and so on. */
export function joinRanks(...fields: (Texts | undefined)[]): Texts {
  return Texts.ofSpans(joinFields(fields.filter((field) => field !== undefined)));
}

export function rowRanks({ order, positions }: Rows): Texts {
  return joinRanks(order, ranksOfPositions(positions));
}

/** Which the first `limit` rows are, in order. */
export function orderOf(rows: Rows, limit?: number): Int32Array {
  return rows.order ? inOrder(rowRanks(rows), limit) : inOrderOfPositions(rows.positions, limit);
}

export function sorted(rows: Rows, limit?: number): Rows {
  return take(rows, orderOf(rows, limit));
}

/** The rows of groups, and those of totals. */
export function splitTotals(rows: Rows): { details: Rows; totals?: Rows } {
  const { positions } = rows;
  if (!positions.includes(TOTAL_POSITION)) return { details: rows };
  const details: number[] = [];
  const totals: number[] = [];
  for (let row = 0; row < positions.length; row++) (positions[row] === TOTAL_POSITION ? totals : details).push(row);
  return { details: take(rows, Int32Array.from(details)), totals: keep(rows, Int32Array.from(totals)) };
}

/** About how many bytes the rows take. */
export function sizeOf({ columns, positions, order }: Rows): number {
  const extraBytes = (column?: Vector): number => {
    if (column?.type === 'text') return totalLength(column.spans());
    return column?.type === 'number' && !column.isShort ? column.length * LIMB_BYTES : 0;
  };
  return columns.reduce(
    (sum, column) => sum + extraBytes(column) + positions.byteLength,
    extraBytes(order) + positions.byteLength,
  );
}

/** How many rows of so many columns to work on at once. At a power of two, columns would compete for the same cache lines. */
export function batchLength(width: number): number {
  return Math.min(Math.ceil(250_000 / (width + 1)), 16_000);
}

/** The numbers below `count`, cut into the batches of so many columns. */
export function* batchesOf(count: number, width: number): Generator<Int32Array> {
  const step = batchLength(width);
  for (let start = 0; start < count; start += step) yield range(start, Math.min(start + step, count));
}

export function emitInBatches(rows: Rows, emit: (batch: Rows) => void): void {
  for (const batch of batchesOf(rows.positions.length, rows.columns.length)) withScratch(() => emit(keep(rows, batch)));
}
