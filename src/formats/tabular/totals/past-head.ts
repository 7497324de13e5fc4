// The totals among later rows. Their figures cannot be checked, so each is judged by itself and by what the head showed.
import { decide, type Decision, type Rule } from '../../rule.js';
import { looksOf } from './looks.js';
import type { Roles, Sheet } from './sheet.js';
import { outweighs, weightsOf, type Weights } from './weights.js';
import { eachOnce, markedRows, suspectAt, suspectsAt, type Suspect, type Total } from './suspects.js';

/** What the head showed, as plain data. */
export interface Precedents {
  roles: Roles;
  /** The forms of its totals, and of the suspects that were data. */
  totalForms: string[];
  dataForms: string[];
  /** Whether it has subtotals with no label. */
  isRollup: boolean;
  /** Every label in it. */
  labels: string[];
  weights: Weights;
}

interface Evidence extends Suspect {
  precedent?: 'total' | 'data';
  outweighs: boolean;
  closesLongGroup: boolean;
  /** Whether an ordinary row has more to its name than the label's column. */
  hasOtherNames: boolean;
}

export type LaterVerdict = 'total' | 'data' | 'doubt';

/** From this share of the rows on, it pays to read all the figures at once. */
const MANY_ROWS = 1 / 200;

const RULES: Rule<Evidence, LaterVerdict>[] = [
  { verdict: 'data', because: 'it has no figures', holds: ({ figures }) => figures.length === 0 },
  {
    verdict: 'total',
    because: 'its figure is more than all those of the head',
    holds: ({ outweighs, label, hasGaps }) => outweighs && (label !== undefined || hasGaps),
  },
  {
    verdict: 'doubt',
    because: 'it lacks a name, and its figures are more than all those of the head',
    holds: ({ closesLongGroup, precedent }) => closesLongGroup && precedent === undefined,
  },
  { verdict: 'data', because: 'rows like it are data in the head', holds: ({ precedent }) => precedent === 'data' },
  { verdict: 'total', because: 'rows like it are totals in the head', holds: ({ precedent }) => precedent === 'total' },
  { verdict: 'data', because: 'it has no label', holds: ({ label }) => label === undefined },
  {
    verdict: 'total',
    because: 'it has that label in place of what other rows have',
    holds: ({ label, hasGaps, isAmongValues }) => label!.kind === 'plain' || hasGaps || isAmongValues,
  },
  {
    verdict: 'data',
    because: 'it is named as fully as other rows',
    holds: ({ label, hasOtherNames }) => hasOtherNames || label!.kind === 'statistic',
  },
  {
    verdict: 'total',
    because: 'it is labelled as the total of a group',
    holds: ({ label }) => label!.kind === 'group',
  },
];

export function precedentsOf(head: Sheet, totals: Total[]): Precedents {
  const rows = new Set(totals.map(({ row }) => row));
  const isRollup =
    totals.filter(({ row }) => !head.labels.has(row) && head.cells(row).some((cell) => /\d/.test(cell))).length > 1;
  const suspects = suspectsAt(head, head.roles, [...markedRows(head, head.roles, isRollup), ...rows]);
  const formsOf = (isTotal: boolean): string[] => [
    ...new Set(suspects.filter(({ row }) => rows.has(row) === isTotal).map(({ form }) => form)),
  ];
  const [totalForms, dataForms] = [formsOf(true), formsOf(false)];
  return {
    roles: head.roles,
    totalForms,
    isRollup,
    dataForms: dataForms.filter((form) => !totalForms.includes(form)),
    labels: [...new Set(suspects.flatMap(({ label }) => label?.text ?? []))],
    weights: weightsOf(head, totals),
  };
}

export function judgeLaterRows(sheet: Sheet, known: Precedents): (Suspect & Decision<LaterVerdict>)[] {
  return Array.from(laterRowsOf(sheet, known), (row) => judgeLaterRow(sheet, row, known));
}

/**
 * As `judgeLaterRows`, for just the verdicts. One row in a few may be a subtotal, so those that look alike are judged
 * once.
 */
export function visitVerdicts(
  sheet: Sheet,
  known: Precedents,
  visit: (row: number, verdict: LaterVerdict) => void,
): void {
  const rows = laterRowsOf(sheet, known);
  const looks = rows.length > sheet.length * MANY_ROWS ? looksOf(sheet, rows, known) : undefined;
  const verdicts: (LaterVerdict | undefined)[] = [];
  rows.forEach((row, index) =>
    visit(row, (verdicts[looks?.[index] ?? index] ??= judgeLaterRow(sheet, row, known).verdict)),
  );
}

function laterRowsOf(sheet: Sheet, known: Precedents): Int32Array {
  const { roles, isRollup } = known;
  // A rollup writes NULL for its total's name, which only the last row is looked at for.
  const namelessEnd = sheet.length > 0 && sheet.isVoid(sheet.length - 1, 0) ? [sheet.length - 1] : [];
  return eachOnce(markedRows(sheet, roles, isRollup).concat(namelessEnd, isRollup ? [] : heavyGaps(sheet, known)));
}

/** Where a group is longer than the head, its subtotal is the first sign of a rollup. That lacks the last name. */
function heavyGaps(sheet: Sheet, known: Precedents): number[] {
  const innermost = known.roles.filled.at(-1);
  return innermost === undefined ? [] : sheet.gapsIn(innermost).filter((row) => isHeavy(sheet, row, known));
}

/** Whether each figure of a row outweighs the head. */
function isHeavy(sheet: Sheet, row: number, { roles, weights }: Precedents): boolean {
  const filled = roles.figures.filter((column) => weights.sums[column] > 0 && sheet.figure(row, column) !== 0);
  // A total may have a count where the rows have their ids.
  const columns = filled.length > 1 ? filled.filter((column) => !roles.naming.includes(column)) : filled;
  const outweighsHead = (column: number): boolean => Math.abs(sheet.figure(row, column)) >= weights.sums[column];
  return columns.length > 0 && columns.every(outweighsHead);
}

function judgeLaterRow(sheet: Sheet, row: number, known: Precedents): Suspect & Decision<LaterVerdict> {
  const { roles, totalForms, dataForms, weights } = known;
  const suspect = suspectAt(sheet, roles, row);
  const { form, label } = suspect;
  const decision = decide(RULES, {
    ...suspect,
    precedent: totalForms.includes(form) ? 'total' : dataForms.includes(form) ? 'data' : undefined,
    outweighs: outweighs(sheet, suspect, weights),
    closesLongGroup: suspect.blanks.some((column) => roles.filled.includes(column)) && isHeavy(sheet, row, known),
    hasOtherNames: roles.filled.some((column) => column !== label?.column),
  });
  return { ...suspect, ...(decision ?? { verdict: 'doubt', because: 'only its label says so' }) };
}
