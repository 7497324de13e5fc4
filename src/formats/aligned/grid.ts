// Sets the words of a header against the places at which every row has a blank.
import { range } from '../../kernel/ranges.js';

/** Where something stands in a line, in characters. */
export interface Extent {
  start: number;
  end: number;
}

const ENDS_IN_NUMBER = /(?:^| )(?:-?\d[\d.,]*|NaN?) $/;
const WITHIN_TIMESTAMP = /\d-\d\d \d\d:/;

/** A word of the header starts a column if every row has a blank before it, and else goes on the name before. */
export function gridOf(header: string, rows: readonly string[]): { extents: Extent[]; cuts: number[] } | undefined {
  const extents: Extent[] = [];
  const cuts: number[] = [];
  for (const { 0: word, index: start } of header.matchAll(/\S+/g)) {
    const last = extents.at(-1);
    const own = { start, end: start + word.length };
    const cut = cutWithin(rows, { start: last?.end ?? 0, end: start });
    if (last && start === last.end + 1 && (cut === undefined || areOneName(rows, last, own))) {
      last.end = own.end;
      continue;
    }
    if (last && cut === undefined) return undefined;
    // Row names may stand to the left of the first name, as `free` has them.
    if (!last && cut !== undefined && hasRowNames(rows, cut)) extents.push({ start: 0, end: 0 });
    if (extents.length > 0) cuts.push(cut!);
    extents.push(own);
  }
  return { extents, cuts };
}

function isBlank(rows: readonly string[], { start, end }: Extent): boolean {
  return rows.every((row) => row.slice(start, end).trim() === '');
}

/**
 * The last place of the gap that parts two columns. Rows may have others in common, within cells such as `Item 1` and
 * `Item 2`, so it is the widest. But where a number ends with one name and the text runs on to the next, it is the first.
 */
function cutWithin(rows: readonly string[], within: Extent): number | undefined {
  const widthOf = ({ start, end }: Extent): number => (start === 0 || partsTimestamps(rows, start) ? 0 : end - start);
  const gaps = gapsWithin(rows, within).filter(({ start }) => within.start > 0 || !partsTimestamps(rows, start));
  const last = gaps.at(-1);
  if (!last) return undefined;
  const runsOn = gaps.length > 1 && last.end < within.end && widthOf(last) < 2;
  if (runsOn && rows.every((row) => ENDS_IN_NUMBER.test(row.slice(0, within.start + 1)))) return gaps[0].end - 1;
  return gaps.toSorted((a, b) => widthOf(a) - widthOf(b)).at(-1)!.end - 1;
}

export function gapsWithin(rows: readonly string[], { start, end }: Extent): Extent[] {
  const gaps: Extent[] = [];
  for (const place of range(start, end)) {
    const gap = { start: place, end: place + 1 };
    if (!isBlank(rows, gap)) continue;
    if (gaps.at(-1)?.end === place) gap.start = gaps.pop()!.start;
    gaps.push(gap);
  }
  return gaps;
}

function partsTimestamps(rows: readonly string[], place: number): boolean {
  return rows.some((row) => WITHIN_TIMESTAMP.test(row.slice(Math.max(place - 4, 0), place + 4)));
}

/** Two words are one name if the cells stand under one of them alone: the first, or aligned to the right the second. */
function areOneName(rows: readonly string[], first: Extent, second: Extent): boolean {
  const endsWithSecond = (row: string): boolean => /^\S ?$/.test(row.slice(second.end - 1, second.end + 1));
  return isBlank(rows, second) || (isBlank(rows, first) && rows.every(endsWithSecond));
}

/** Text before a cut may instead be the first word of a cell that is aligned to the right, as in `San Jose`. */
function hasRowNames(rows: readonly string[], cut: number): boolean {
  const named = rows.filter((row) => row.slice(0, cut).trim() !== '');
  const isOneCell = (row: string): boolean => /\S \p{L}/u.test(row.slice(cut - 1, cut + 2));
  return named.length > 0 && (named.length === rows.length || !named.every(isOneCell));
}
