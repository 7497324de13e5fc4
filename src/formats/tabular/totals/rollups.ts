// A database gives the rows of a rollup or a cube in any order, so they are told by their names and not by their places.
import { range } from '../../../kernel/ranges.js';
import { exactDigits, isExactly } from './figures.js';
import type { Sheet } from './sheet.js';
import type { Suspect } from './suspects.js';

/** A cube of five columns leaves them blank in so many ways. */
const MOST_LEVELS = 31;
/** With no subtotal to bear it out, a grand total needs so many digits not to be chance. */
const LONE_DIGITS = 3;

/** The one row that has no name, if it has the largest figure of some column. */
export function grandTotalOf(sheet: Sheet): number | undefined {
  const { naming, figures } = sheet.roles;
  const isFirstVoid = naming.length > 0 && naming.every((column) => sheet.isVoid(0, column));
  const [row, other] = new Set([...(isFirstVoid ? [0] : []), ...sheet.rowsBlankIn(naming, 2)]);
  if (row === undefined || other !== undefined) return undefined;
  const outdoesAll = (all: Float64Array): boolean =>
    all[row] !== 0 && all.every((figure) => Math.abs(figure) <= Math.abs(all[row]));
  return figures.some((column) => outdoesAll(sheet.figures[column].all())) ? row : undefined;
}

/**
 * The suspects that lack a name, if in some column each is the sum of the full rows that have the names that it keeps.
 * No two full rows of a rollup have the same names.
 */
export function rowsOfRollup(sheet: Sheet, suspects: Suspect[]): Set<number> {
  const { naming } = sheet.roles;
  const unnamed = suspects.filter(({ label, blanks }) => !label && blanks.length > 0);
  const [grand, other] = unnamed.filter(({ blanks }) => blanks.length === naming.length);
  const forms = [...new Set(unnamed.map(({ form }) => form))];
  if (!grand || other || forms.length > MOST_LEVELS) return new Set();

  const partial = new Set(sheet.rowsVoidInAny(naming));
  const full = [...range(0, sheet.length)].filter((row) => !partial.has(row));
  const fullNames = sheet.hashesIn(naming);
  if (full.length < 2 || new Set(full.map((row) => fullNames[row])).size < full.length) return new Set();

  const levels = forms.map((form) => unnamed.filter((suspect) => suspect.form === form));
  const addsUp = (column: number): boolean => {
    const figure = sheet.figure(grand.row, column);
    if (unnamed.length === 1 && exactDigits(figure, figure) < LONE_DIGITS) return false;
    return levels.every((level) => areSums(sheet, level, full, column));
  };
  return new Set(grand.figures.some(addsUp) ? unnamed.map(({ row }) => row) : []);
}

/** The suspects of one level leave the same columns blank. */
function areSums(sheet: Sheet, level: Suspect[], full: number[], column: number): boolean {
  const kept = sheet.roles.naming.filter((own) => !level[0].blanks.includes(own));
  const [names, figures] = [sheet.hashesIn(kept), sheet.figures[column].all()];
  const sums = new Map<number, number>();
  for (const row of full) sums.set(names[row], (sums.get(names[row]) ?? 0) + figures[row]);
  return level.every(({ row }) => isExactly(figures[row], sums.get(names[row]) ?? NaN));
}

/** In an outline a group's name stands on a row of its own, above rows that have only their own names. */
export function groupsOfOutline(sheet: Sheet): number[] {
  const [outer, inner] = sheet.roles.naming;
  const groups: number[] = [];
  if (inner === undefined || sheet.isVoid(0, outer)) return groups;
  for (let row = 0; row < sheet.length; row++) {
    if (sheet.isVoid(row, outer) === sheet.isVoid(row, inner)) return [];
    if (sheet.isVoid(row, inner)) groups.push(row);
  }
  return groups;
}
