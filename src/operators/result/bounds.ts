// Bounds that cut a result into slices of a like size, so that each can be put in order by itself.
import { portableRank } from '../../columns/rows/ranks.js';
import type { Survey } from './contract.js';
import { rowRanks, sizeOf, take } from './rows.js';

/** Some rows' ranks, and how many bytes of result each stands for. */
export type Sample = { rank: string; weight: number }[];

/** Takes a row for about every so many bytes. */
export const sample: Survey<number, Sample> = {
  of(rows, bytesPerRow) {
    const [size, count] = [sizeOf(rows), rows.positions.length];
    const length = Math.min(Math.ceil(size / bytesPerRow), count);
    const picked = Int32Array.from({ length }, (_, index) => ((index + 0.5) * count) / length);
    const ranks = rowRanks(take({ ...rows, columns: [] }, picked));
    return Array.from(picked, (_, index) => ({ rank: portableRank(ranks, index), weight: size / length }));
  },
  merge(all, others) {
    for (const other of others) all.push(other);
    return all;
  },
};

export function boundsOf(rows: Sample, sliceWeight: number): string[] {
  const bounds: string[] = [];
  let filled = 0;
  for (const { rank, weight } of rows.toSorted((a, b) => (a.rank < b.rank ? -1 : +(a.rank > b.rank)))) {
    if (filled >= sliceWeight) {
      bounds.push(rank);
      filled = 0;
    }
    filled += weight;
  }
  return bounds;
}
