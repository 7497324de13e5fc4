// The totals among an input's first rows, where their figures can be checked.
import { range } from '../../../base/arrays.js';
import { decide, type Rule } from '../../rule.js';
import { isExactly } from './figures.js';
import { isBare } from './labels.js';
import type { Sheet } from './sheet.js';
import { fitsOf, weightsOf, type Fit } from './sums.js';
import { suspectsIn, totalOf, type Suspect, type Total } from './suspects.js';

interface Evidence extends Suspect {
  fit?: Fit;
  isAtEnd: boolean;
  /** Whether the input goes on, and one of its figures is more than the rest of its column so far. */
  outweighs: boolean;
  /** Whether most rows of its form are sums. */
  isOfSummingForm: boolean;
}

const NEIGHBOURS = 8;
/** Over fewer rows, an ordinary figure may outweigh the others. */
export const ROWS_TO_OUTWEIGH = 20;

const RULES: Rule<Evidence, 'total' | 'data'>[] = [
  { verdict: 'data', because: 'it has no figures', holds: ({ figures }) => figures.length === 0 },
  {
    verdict: 'total',
    because: 'it has the mean of the other rows',
    holds: ({ label, fit, isAtEnd }) =>
      label?.kind === 'statistic' && isAtEnd && fit?.reachesEnd === true && fit.addends >= 3,
  },
  { verdict: 'data', because: 'it names another statistic', holds: ({ label }) => label?.kind === 'statistic' },
  {
    verdict: 'total',
    because: 'its label and its figures say so',
    holds: ({ label, fit, hasGaps, isAtEnd, isOfSummingForm }) =>
      label !== undefined &&
      fit !== undefined &&
      (hasGaps ||
        fit.isStriking ||
        isOfSummingForm ||
        (isAtEnd && fit.reachesEnd && isSolid(fit) && (label.kind !== 'phrase' || fit.share === 1))),
  },
  { verdict: 'total', because: 'nothing else is labelled so', holds: ({ label }) => label?.kind === 'plain' },
  {
    verdict: 'total',
    because: 'it has that label in place of what other rows have',
    holds: ({ label, hasGaps, isAmongValues }) => isBare(label) && (hasGaps || isAmongValues),
  },
  {
    verdict: 'total',
    because: 'it is labelled as other totals are',
    holds: ({ label, isOfSummingForm, hasGaps }) =>
      label !== undefined && isOfSummingForm && (label.kind !== 'phrase' || hasGaps),
  },
  {
    verdict: 'total',
    because: 'it has no name, and is the sum of other rows',
    holds: ({ fit, hasGaps, isAtEnd, isOfSummingForm }) =>
      fit !== undefined && hasGaps && (isOfSummingForm || (isAtEnd && fit.reachesEnd && fit.addends >= 2)),
  },
  {
    verdict: 'total',
    because: 'it is the sum of the other rows',
    holds: ({ fit, isAtEnd }) => isAtEnd && fit !== undefined && fit.reachesEnd && fit.isStriking,
  },
  {
    verdict: 'total',
    because: 'its figure is more than all the others so far',
    holds: ({ outweighs, label, hasGaps, isAtEnd }) => outweighs && (label !== undefined || (hasGaps && isAtEnd)),
  },
];

/** The totals in these rows, in order. `isWhole` says that they are all the input's. */
export function findTotals(sheet: Sheet, isWhole: boolean): Total[] {
  if (sheet.length < 2) return [];
  const last = lastWithFigures(sheet);
  const ends = isWhole ? [0, last] : [0];
  const standing = ends.filter(
    (row) => sheet.cells(row).includes('') || (isWhole && outdoesNeighbours(sheet, row, last)),
  );
  if (sheet.labels.size === 0 && standing.length === 0 && !sheet.hasBlanks(0)) return [];

  const all = suspectsIn(sheet, sheet.roles, standing);
  const suspects = all.filter(({ row, label, hasGaps }) =>
    label
      ? label.kind !== 'statistic' || (isWhole && row > last - NEIGHBOURS)
      : hasGaps || (isWhole && ends.includes(row) && outdoesNeighbours(sheet, row, last)),
  );
  if (suspects.length === 0) return [];
  const fits = fitsOf(sheet, suspects);
  const summing = summingForms(suspects, fits);
  const weights = isWhole || sheet.length < ROWS_TO_OUTWEIGH ? undefined : weightsOf(sheet, suspects);
  const totals = new Map<number, Total>();
  for (const suspect of suspects) {
    const { row, form } = suspect;
    const evidence = { fit: fits.get(row), isAtEnd: ends.includes(row), isOfSummingForm: summing.has(form) };
    const decision = decide(RULES, { ...suspect, ...evidence, outweighs: outweighs(sheet, suspect, weights) });
    if (decision?.verdict === 'total') totals.set(row, totalOf(suspect, decision.because, sheet.roles));
  }

  const closing = isWhole
    ? closingTotal(sheet, last, (text) => suspects.filter(({ label }) => label?.text === text).length > 1)
    : undefined;
  if (closing) totals.set(last, { ...closing, ...totals.get(last), isClosing: true });
  for (const suspect of totals.size > 0 ? suspects : []) {
    const { row, label, hasGaps, isAmongValues } = suspect;
    const follows = label !== undefined && totals.has(row - 1) && (label.kind === 'statistic' || row === last);
    if (!totals.has(row) && (follows || (label && (hasGaps || isAmongValues))))
      totals.set(row, totalOf(suspect, 'it is labelled so, in a table with totals', sheet.roles));
  }
  return [...totals.values()].sort((a, b) => a.row - b.row);
}

/** A last row that is labelled as a total and nothing else needs no figures to bear it out, unless the label is a category. */
export function closingTotal(sheet: Sheet, row: number, isCategory: (label: string) => boolean): Total | undefined {
  const label = sheet.labels.get(row);
  if (!label || !isBare(label) || isCategory(label.text)) return undefined;
  if (!sheet.cells(row).some((cell, column) => column !== label.column && /\d/.test(cell))) return undefined;
  return { row, because: 'it is the last, and labelled so', columns: [label.column], isClosing: true };
}

/** Whether the other rows add up to a multiple of a closing total, as they do where subtotals have only a group's name. */
export function hidesSubtotals(sheet: Sheet, totals: Total[]): boolean {
  const closing = totals.find(({ isClosing }) => isClosing);
  if (!closing || sheet.length - totals.length < 4) return false;
  const weights = weightsOf(sheet, totals);
  const figures = sheet.roles.figures.filter((column) => sheet.figure(closing.row, column) !== 0);
  const isMultiple = (times: number): boolean =>
    figures.every((column) => isExactly(times * sheet.figure(closing.row, column), weights[column]));
  return figures.length > 0 && [2, 3].some(isMultiple);
}

export function outweighs(sheet: Sheet, { row, figures }: Suspect, weights: number[] | undefined): boolean {
  return (
    weights !== undefined &&
    figures.some((column) => weights[column] > 0 && Math.abs(sheet.figure(row, column)) >= weights[column])
  );
}

/** Notes may follow a table's last row. */
export function lastWithFigures(sheet: Sheet): number {
  const rows = [...range(Math.max(sheet.length - NEIGHBOURS, 0), sheet.length)];
  return (
    rows.findLast(
      (row) =>
        sheet.cells(row).filter(Boolean).length > 1 ||
        sheet.columns.some((_, column) => sheet.figure(row, column) !== 0),
    ) ?? sheet.length - 1
  );
}

/** Whether the first or last row has a figure as large as the sum of those next to it. Few do, and so few need more. */
function outdoesNeighbours(sheet: Sheet, row: number, last: number): boolean {
  const near = [...(row === 0 ? range(1, Math.min(last, NEIGHBOURS) + 1) : range(Math.max(row - NEIGHBOURS, 0), row))];
  return sheet.columns.some((_, column) => {
    let rest = Math.abs(sheet.figure(row, column)) * (1 + 1e-9);
    return rest > 0 && near.length > 2 && near.every((other) => (rest -= Math.abs(sheet.figure(other, column))) >= 0);
  });
}

function isSolid({ addends, share }: Fit): boolean {
  return addends >= 2 && share >= 0.5;
}

/** One row of many that share a label may be a sum by chance. Without a label, so may one alone. */
function summingForms(suspects: Suspect[], fits: Map<number, Fit>): Set<string> {
  const forms = new Map(suspects.map(({ form }) => [form, [] as Suspect[]]));
  for (const suspect of suspects) forms.get(suspect.form)!.push(suspect);
  const isSumming = (own: Suspect[]): boolean => {
    const found = own.flatMap(({ row }) => fits.get(row) ?? []);
    if (own[0].label?.kind === 'phrase' && !own[0].hasGaps)
      return own.length > 1 && found.filter(({ share }) => share === 1).length === own.length && found.some(isSolid);
    return 2 * found.length > own.length && found.filter(isSolid).length >= (own[0].label ? 1 : 2);
  };
  return new Set([...forms].filter(([, own]) => isSumming(own)).map(([form]) => form));
}
