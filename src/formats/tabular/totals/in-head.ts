// The totals among an input's first rows, where their figures can be checked.
import { once } from '../../../base/once.js';
import { range } from '../../../kernel/ranges.js';
import { isBare, opensAsTotal } from './labels.js';
import { MOST_NOTES } from './notes.js';
import { closingOwnRuns, withoutCommonGaps } from './own-runs.js';
import { grandTotalOf, groupsOfOutline, rowsOfRollup } from './rollups.js';
import { judgeSuspect, summingForms } from './rules.js';
import type { Sheet } from './sheet.js';
import { closingStatistics } from './statistics.js';
import { fitsOf, isNetOfOthers, partsOfGrand } from './sums.js';
import { lacksName, ownNamesOf, suspectsAt, totalOf, wordingOf, type Suspect, type Total } from './suspects.js';
import { findTrailer } from './trailers.js';
import { hidesSubtotals, isNearlyAll, outdoesNeighbours, outweighs, weightsOf } from './weights.js';

/** So many statistics may close a table. */
const CLOSING_ROWS = 8;
/** So many rows, such as a tax and a discount, may stand between a subtotal and what is due. */
const ADJUSTMENTS = [1, 2, 3];
/** If none of so many rows that are worded alike is a total, the others are not looked at. */
const PROBED_ROWS = 40;

/** The totals in these rows, in order. `isWhole` says that they are all the input's. */
export function findTotals(sheet: Sheet, isWhole: boolean): Total[] {
  if (sheet.length < 2) return [];
  const last = lastWithFigures(sheet);
  const sums = findSums(sheet, last, isWhole);
  if (!isWhole) return sums;
  const found = new Map([...closingStatistics(sheet, last), ...sums].map((total) => [total.row, total]));
  const trailer = found.has(last) ? undefined : findTrailer(sheet, last, last - found.size);
  if (trailer) found.set(last, trailer);
  return [...found.values()].sort((a, b) => a.row - b.row);
}

function findSums(sheet: Sheet, last: number, isWhole: boolean): Total[] {
  const ends = isWhole ? [0, last] : [0];
  const isGappy = (row: number): boolean => sheet.columns.some((_, column) => sheet.isVoid(row, column));
  const standing = ends.filter(
    (row) => sheet.isVoid(row, 0) || ((isWhole || isGappy(row)) && outdoesNeighbours(sheet, row, last)),
  );
  if (isWhole && !standing.includes(last) && isNetOfOthers(sheet, last)) standing.push(last);
  // A rollup shows in its last row or, where that is out of sight, in its first subtotal. That may come first of all.
  const gap = !isWhole ? sheet.firstGap() : isGappy(last) ? last : 0;
  const hasGap = gap !== undefined && isGappy(gap) && (isWhole || outdoesNeighbours(sheet, gap, last));
  if (sheet.labels.size === 0 && standing.length === 0 && !hasGap && !sheet.hasBlanks(0)) return [];

  const { roles, labels } = sheet;
  const groups = hasGap ? groupsOfOutline(sheet) : [];
  const ofGroups = groups.length > 0 ? totalsAmong(sheet, suspectsAt(sheet, roles, groups), ends) : [];
  if (ofGroups.length > 1) return ofGroups;
  const isClosingRow = (row: number): boolean => isWhole && row > last - CLOSING_ROWS;
  const labelled = [...labels.keys()].filter((row) => labels.get(row)!.kind !== 'statistic' || isClosingRow(row));
  const grand = isWhole ? grandTotalOf(sheet) : undefined;
  if (grand !== undefined) standing.push(grand);
  const isRollup = grand !== undefined || (hasGap && roles.naming.some((column) => sheet.isVoid(gap, column)));
  const unnamed = (most?: number): number[] =>
    isRollup ? sheet.rowsVoidInAny(roles.naming, most) : sheet.rowsBlankIn(roles.naming, most);
  const judge = (rows: number[]): Total[] => totalsAmong(sheet, suspectsAt(sheet, roles, [...rows, ...standing]), ends);

  const probe = new Set([
    ...firstOfEachWording(sheet, labelled),
    ...labelled.filter(isClosingRow),
    ...unnamed(PROBED_ROWS),
  ]);
  const probed = judge([...probe]);
  const all = new Set(probed.length > 0 ? [...labelled, ...unnamed()] : []);
  return all.size > probe.size ? judge([...all]) : probed;
}

/** `ends` has the first row, and the last if the input ends here. */
function totalsAmong(sheet: Sheet, all: Suspect[], ends: number[]): Total[] {
  if (all.length === 0) return [];
  const last = ends.at(1);
  const ownRuns = closingOwnRuns(sheet, all, last !== undefined);
  const suspects = withoutCommonGaps(sheet, all, ownRuns);
  const fits = fitsOf(sheet, suspects);
  const summing = summingForms(suspects, fits, ownRuns);
  const rollup = rowsOfRollup(sheet, suspects);
  const weights = once(() => weightsOf(sheet, suspects));
  const isCategory = (text: string): boolean => suspects.filter(({ label }) => label?.text === text).length > 1;
  const totals = new Map<number, Total>();
  for (const suspect of suspects) {
    const { row, form, label } = suspect;
    const [fit, isAtEnd] = [fits.get(row), ends.includes(row)];
    const isNameless = isAtEnd && lacksName(sheet, row);
    const decision = judgeSuspect({
      fit,
      endFit: isAtEnd && fit?.reachesEnd ? fit : undefined,
      isAtEnd,
      isSetOff: row === last && sheet.isSetOff(row),
      followsTotals: row === last && totals.size > 0,
      size: Math.max(...suspect.figures.map((column) => Math.abs(sheet.figure(row, column)))),
      outweighs: (last === undefined || opensReport(suspect)) && outweighs(sheet, suspect, weights()),
      isOfSummingForm: summing.has(form),
      closesOwnRun: ownRuns.has(row),
      isOfRollup: rollup.has(row),
      coversRest: last !== undefined && opensReport(suspect) && coversRest(sheet),
      closesNearly: row === last && suspect.hasGaps && isNameless && isNearlyAll(sheet, row),
      isLoneNearEnd: !!label && ends.some((end) => Math.abs(end - row) <= 1) && !isCategory(label.text),
      lacksName: isNameless,
      // Members that follow a spread are slow to add.
      ...suspect,
    });
    if (decision?.verdict !== 'total') continue;
    const { because, columns } = totalOf(suspect, decision.because, sheet.roles);
    totals.set(row, { row, because, columns: [...columns, ...ownNamesOf(sheet, suspect)] });
  }

  const grand = last === undefined ? undefined : suspects.findLast(({ row }) => ends.includes(row) && totals.has(row));
  const others = suspects.filter((suspect) => suspect !== grand);
  for (const part of grand ? partsOfGrand(sheet, grand, others, fits) : []) {
    if (!totals.has(part.row))
      totals.set(part.row, totalOf(part, 'the grand total adds up only without it', sheet.roles));
  }

  const closing = last === undefined ? undefined : closingTotal(sheet, last, isCategory);
  if (closing) totals.set(closing.row, { ...closing, ...totals.get(closing.row), isClosing: true });
  if (totals.size > 0) addCompanions(sheet, suspects, totals, last);
  return [...totals.values()].sort((a, b) => a.row - b.row);
}

/** Such a row may take in more rows than follow it: those of other inputs, or past where the report was cut off. */
function opensReport({ row, label, isOnlyName }: Suspect): boolean {
  return row === 0 && isBare(label) && isOnlyName;
}

function coversRest(sheet: Sheet): boolean {
  return isNearlyAll(sheet, 0) || hidesSubtotals(sheet, 0, [{ row: 0 }]);
}

/** Where a table has totals, less shows that a row is one of them, or is the rule above one. */
function addCompanions(sheet: Sheet, suspects: Suspect[], totals: Map<number, Total>, last?: number): void {
  for (const suspect of suspects) {
    const { row, label, hasGaps, isAmongValues } = suspect;
    const isBalance =
      row === last && !!label && opensAsTotal(label) && ADJUSTMENTS.some((up) => totals.has(row - up - 1));
    const follows = isBalance || (totals.has(row - 1) && (label?.kind === 'statistic' || row === last));
    if (label && !totals.has(row) && (follows || label.kind === 'plain' || hasGaps || isAmongValues))
      totals.set(row, totalOf(suspect, 'it is labelled so, in a table with totals', sheet.roles));
  }
  for (const { row: next, columns } of [...totals.values()]) {
    const rules = [next - 1, next + 1].filter((row) => sheet.isRule(row));
    for (const row of rules) totals.set(row, { row, because: 'it is the rule beside one', columns });
  }
}

/** A last row that is labelled as a total and nothing else needs no figures to bear it out, unless the label is a category. */
export function closingTotal(sheet: Sheet, row: number, isCategory: (label: string) => boolean): Total | undefined {
  const label = sheet.labels.get(row);
  if (!label || !isBare(label) || isCategory(label.text)) return undefined;
  if (!sheet.cells(row).some((cell, column) => column !== label.column && /\d/.test(cell))) return undefined;
  return { row, because: 'it is the last, and labelled so', columns: [label.column], isClosing: true };
}

export function lastWithFigures(sheet: Sheet): number {
  const isRow = (row: number): boolean =>
    sheet.cells(row).filter((cell) => /[^-=_]/.test(cell)).length > 1 ||
    sheet.columns.some((_, column) => sheet.figure(row, column) !== 0);
  return [...range(Math.max(sheet.length - MOST_NOTES, 0), sheet.length)].findLast(isRow) ?? sheet.length - 1;
}

function firstOfEachWording({ labels }: Sheet, rows: number[]): number[] {
  const counts = new Map<string, number>();
  return rows.filter((row) => {
    const wording = wordingOf(labels.get(row));
    return counts.set(wording, (counts.get(wording) ?? 0) + 1).get(wording)! <= PROBED_ROWS;
  });
}
