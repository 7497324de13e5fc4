// Whether a row of the head is a total.
import { decide, type Decision, type Rule } from '../../rule.js';
import { BALANCE, CLOSING_BALANCES, isBare, opensAsTotal } from './labels.js';
import type { Fit } from './sums.js';
import type { Suspect } from './suspects.js';

export interface Evidence extends Suspect {
  fit?: Fit;
  /** Its fit, if it is the first or last row and that is to all the others. */
  endFit?: Fit;
  isAtEnd: boolean;
  /** For the last row: whether a rule or a blank line is above it, and whether other rows are totals. */
  isSetOff: boolean;
  followsTotals: boolean;
  /** The size of its largest figure. */
  size: number;
  /** Whether its rows may go on, and one of its figures is more than the rest of its column so far. */
  outweighs: boolean;
  /** Whether most rows of its form are sums. */
  isOfSummingForm: boolean;
  closesOwnRun: boolean;
  isOfRollup: boolean;
  /** Whether it opens a whole input, whose other rows add up to nearly its figures, or to a multiple of them. */
  coversRest: boolean;
  /** Whether it is the last, and the only one with no name, and the others add up to nearly its figures. */
  closesNearly: boolean;
  /** Whether it is at an end or next to one, and no other row has its label. */
  isLoneNearEnd: boolean;
  /** For a row at an end: see `lacksName`. */
  lacksName: boolean;
}

const RULES: Rule<Evidence, 'total' | 'data'>[] = [
  {
    verdict: 'total',
    because: 'it lacks a name, and is the sum of the rows that have its other names',
    holds: ({ isOfRollup }) => isOfRollup,
  },
  { verdict: 'data', because: 'it has no figures', holds: ({ figures }) => figures.length === 0 },
  {
    verdict: 'total',
    because: 'it has the mean of the other rows',
    holds: ({ label, endFit, row, isLoneNearEnd }) =>
      label?.kind === 'statistic' && (row > 0 || isLoneNearEnd) && !!endFit && endFit.addends >= 3,
  },
  { verdict: 'data', because: 'it names another statistic', holds: ({ label }) => label?.kind === 'statistic' },
  {
    verdict: 'total',
    because: 'its label and its figures say so',
    holds: ({ label, fit, hasGaps, isOfSummingForm }) =>
      !!label && !!fit && (hasGaps || isOfSummingForm || isStriking(fit)),
  },
  {
    verdict: 'total',
    because: 'it is labelled so, and is the sum of all the others',
    holds: ({ label, endFit }) =>
      !!label &&
      !!endFit &&
      (endFit.share === 1 ? isBare(label) || isSolid(endFit) : label.kind !== 'phrase' && isSolid(endFit)),
  },
  {
    verdict: 'total',
    because: 'it is labelled so, and one of its figures is the sum of all the others',
    holds: ({ label, endFit }) => isBare(label) && !!endFit && endFit.addends >= 2 && endFit.digits >= 2,
  },
  {
    verdict: 'total',
    because: 'it is labelled so, and the rows below bear that out',
    holds: ({ coversRest }) => coversRest,
  },
  {
    verdict: 'total',
    because: 'it is named as a total, and all its figures are sums',
    holds: ({ label, fit, isOnlyName }) =>
      !!label && opensAsTotal(label) && fit?.share === 1 && isSolid(fit) && (isOnlyName || fit.digits >= 2),
  },
  { verdict: 'total', because: 'nothing else is labelled so', holds: ({ label }) => label?.kind === 'plain' },
  {
    verdict: 'total',
    because: 'it has that label in place of what other rows have',
    holds: ({ label, hasGaps, isAmongValues }) => isBare(label) && (hasGaps || isAmongValues),
  },
  {
    verdict: 'total',
    because: 'it has a balance, in place of a date',
    holds: ({ label, isAmongValues }) => !!label && BALANCE.test(label.text) && isAmongValues,
  },
  {
    verdict: 'total',
    because: 'it has the closing balance',
    holds: ({ label, isLoneNearEnd }) => isLoneNearEnd && CLOSING_BALANCES.includes(label!.text),
  },
  {
    verdict: 'total',
    because: 'it is labelled as other totals are',
    holds: ({ label, isOfSummingForm, hasGaps }) => !!label && isOfSummingForm && (label.kind !== 'phrase' || hasGaps),
  },
  {
    verdict: 'total',
    because: 'it lacks a name, and rows that do are sums of others',
    holds: ({ fit, closesOwnRun, blanks, isOfSummingForm }) =>
      (!!fit || closesOwnRun) && blanks.length > 0 && isOfSummingForm,
  },
  {
    verdict: 'total',
    because: 'it lacks a name, and is the sum of the other rows',
    holds: ({ endFit, hasGaps, blanks, lacksName }) =>
      !!endFit &&
      endFit.addends >= 2 &&
      (hasGaps || (blanks.length > 0 && endFit.digits >= 3) || (lacksName && isTelling(endFit))),
  },
  {
    verdict: 'total',
    because: 'it has no name, and is nearly the sum of the other rows',
    holds: ({ closesNearly }) => closesNearly,
  },
  {
    verdict: 'total',
    because: 'it has only figures, and they are the sums of the other rows',
    // Rows that are numbered 1, 2 and 3 fit by chance.
    holds: ({ endFit, isAllFigures, size }) =>
      isAllFigures && endFit?.share === 1 && (endFit.addends >= 3 || (endFit.addends === 2 && size >= 10)),
  },
  {
    verdict: 'total',
    because: 'it is the sum of the other rows',
    // At the top of a short ranking, a figure is often near the sum of the rest.
    holds: ({ endFit, row }) =>
      !!endFit && isStriking(endFit) && (row > 0 || endFit.digits >= 3 || endFit.addends >= 7),
  },
  {
    verdict: 'total',
    because: 'it has no name, and is the sum of the other rows',
    holds: ({ endFit, figures }) =>
      !!endFit &&
      figures.includes(0) &&
      (figures.length > 1 ? isWhole(endFit, 3) : isWhole(endFit, 4) && endFit.digits >= 2),
  },
  {
    verdict: 'total',
    because: 'it closes the table with the sum of the other rows',
    holds: ({ endFit, isSetOff, followsTotals }) =>
      !!endFit && isSolid(endFit) && (followsTotals || (isSetOff && endFit.addends >= 3)),
  },
  {
    verdict: 'total',
    because: 'its figure is more than all the others so far',
    holds: ({ outweighs, label, blanks, isAtEnd }) => outweighs && (!!label || (blanks.length > 0 && isAtEnd)),
  },
];

export function judgeSuspect(evidence: Evidence): Decision<'total' | 'data'> | undefined {
  return decide(RULES, evidence);
}

/** The forms whose rows are mostly sums. One of many that share a label may be by chance, and without a label so may one alone. */
export function summingForms(suspects: Suspect[], fits: Map<number, Fit>, ownRuns: Set<number>): Set<string> {
  const forms = new Map(suspects.map(({ form }) => [form, [] as Suspect[]]));
  for (const suspect of suspects) forms.get(suspect.form)!.push(suspect);
  const isSumming = (own: Suspect[]): boolean =>
    own[0].label ? sumWithLabel(own, fits) : sumUnnamed(own, fits, ownRuns);
  return new Set([...forms].filter(([, own]) => isSumming(own)).map(([form]) => form));
}

function sumWithLabel(own: Suspect[], fits: Map<number, Fit>): boolean {
  const found = own.flatMap(({ row }) => fits.get(row) ?? []);
  if (!found.some(isSolid)) return false;
  if (own[0].hasGaps || own[0].label!.kind !== 'phrase') return 2 * found.length > own.length;
  return own.length > 1 && found.filter(({ share }) => share === 1).length === own.length;
}

function sumUnnamed(own: Suspect[], fits: Map<number, Fit>, ownRuns: Set<number>): boolean {
  const filled = own.filter(({ figures }) => figures.length > 0);
  const closing = filled.filter(({ row }) => ownRuns.has(row)).flatMap(({ row }) => fits.get(row) ?? []);
  // Rows that keep a name have less against them, so more of them must fit.
  const areEnough = own[0].hasGaps ? 2 * closing.length > filled.length : 4 * closing.length >= 3 * filled.length;
  return areEnough && areTelling(closing);
}

/** A group may have one row, and its subtotal then tells by its digits. */
function areTelling(fits: Fit[]): boolean {
  return fits.some(isSolid) && fits.filter((fit) => isSolid(fit) || fit.digits >= 3).length >= 2;
}

function isSolid({ addends, share }: Fit): boolean {
  return addends >= 2 && share >= 0.5;
}

/** Beside the sums, a row may have a count. */
function isTelling(fit: Fit): boolean {
  return isWhole(fit, 3) || (isSolid(fit) && fit.addends >= 3 && fit.digits >= 2);
}

/** Whether all its figures fit, to so many rows or more. */
function isWhole({ addends, share }: Fit, fewest: number): boolean {
  return share === 1 && addends >= fewest;
}

/** Whether such a fit is rare by chance. */
function isStriking({ addends, digits, share }: Fit): boolean {
  if (addends < 2) return false;
  return digits >= 4 || (share >= 0.5 && digits >= (addends >= 5 ? 2 : addends >= 3 ? 3 : 4));
}
