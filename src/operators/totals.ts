import { TOTAL, type Cell, type Row } from '../columns/grid.js';
import { canonical } from '../base/text.js';

/** Equal for the cells of one group. */
export function identityOf(cells: readonly Cell[], ignoresCase: boolean): string {
  return JSON.stringify(
    cells.map((cell) => (cell === TOTAL ? null : ignoresCase ? canonical(cell.text, true) : cell.text)),
  );
}

/**
 * Which keys each set of totals keeps. They are the leading keys, in every number; with a pivot, each set comes with
 * and without the pivoted key, for the totals' rows and their column.
 */
export function groupingsOf(keyCount: number, pivot?: number): number[][] {
  const rowKeys = Array.from({ length: keyCount }, (_, key) => key).filter((key) => key !== pivot);
  const prefixes = rowKeys.map((_, length) => rowKeys.slice(0, length));
  return pivot === undefined ? prefixes : [...prefixes, rowKeys, ...prefixes.map((prefix) => [...prefix, pivot])];
}

/** Brings together the rows that share leading keys, and follows each such run with its total. */
export function withTotals(rows: Row[], totals: Row[], keyCount: number, ignoresCase: boolean): Row[] {
  const totalOf = new Map(totals.map((row) => [identityOf(row.slice(0, keyCount), ignoresCase), row]));

  function arrange(members: Row[], depth: number): Row[] {
    const labels = members[0].slice(0, keyCount).fill(TOTAL, depth);
    const total = totalOf.get(identityOf(labels, ignoresCase))!;
    if (depth === keyCount - 1) return [...members, total];
    const runs = new Map<string, Row[]>();
    for (const row of members) {
      const identity = identityOf([row[depth]], ignoresCase);
      if (!runs.get(identity)?.push(row)) runs.set(identity, [row]);
    }
    return [...[...runs.values()].flatMap((run) => arrange(run, depth + 1)), total];
  }
  return rows.length === 0 || keyCount === 0 ? rows : arrange(rows, 0);
}
