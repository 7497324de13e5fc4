// Long row groups are cut up, so that threads can share a file that has few.
import { grouped } from '../../base/wording.js';
import type { RowGroup } from './file.js';

/** Some rows of one group, counted from its first. */
export interface Piece {
  group: RowGroup;
  start: number;
  end: number;
}

/** Each of two threads unpacks the page that their pieces share, so a piece should have many. */
const PIECE = { rows: 2 ** 18, bytes: 32 * 2 ** 20 };
const MOST_PIECES = 1024;
const BATCH = { rows: 2 ** 15, bytes: 32 * 2 ** 20 };

/** The rows of a list cannot be passed over unread, so a file that has one keeps its groups whole. */
export function piecesOf(groups: readonly RowGroup[], hasLists: boolean): Piece[] {
  return groups.flatMap((group) => {
    const { rows, bytes } = group;
    const wanted = Math.round(Math.max(rows / PIECE.rows, bytes / PIECE.bytes));
    const count = hasLists ? 1 : Math.max(Math.min(wanted, rows, MOST_PIECES), 1);
    const cut = (index: number): number => Math.floor((rows * index) / count);
    return Array.from({ length: count }, (_, index) => ({ group, start: cut(index), end: cut(index + 1) }));
  });
}

export function batchRows({ rows, bytes }: RowGroup): number {
  return Math.min(rows, BATCH.rows, Math.ceil((rows * BATCH.bytes) / Math.max(bytes, 1)));
}

export function labelOf(pieces: readonly Piece[]): string {
  if (pieces.length === 0) return 'no row group';
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (first.start > 0 || last.end < last.group.rows)
    return `rows ${grouped(first.group.firstRow + first.start + 1)}–${grouped(last.group.firstRow + last.end)}`;
  const [from, to] = [first.group.index + 1, last.group.index + 1];
  return from < to ? `row groups ${from}–${to}` : `row group ${to}`;
}
