// Which suspects' figures are sums of other rows.
import { ByteSet } from '../../../columns/texts/spans.js';
import { exactDigits, isExactly, isNearly, minus, NO_SUM, plus, type Sum } from './figures.js';
import { BALANCE, isMean } from './labels.js';
import type { Sheet } from './sheet.js';
import type { Suspect } from './suspects.js';

/** How well a row's figures fit the sums of some other rows. */
export interface Fit {
  /** The part of its figures that do. */
  share: number;
  addends: number;
  /** The most significant digits of a figure that fits exactly. The more there are, the less it is chance. */
  digits: number;
  /** Whether those are all the rows on one side of it. */
  reachesEnd: boolean;
}

/** A total of totals reaches back over so many suspects, or else to the table's end. */
const MOST_RUNS = 32;
const NET_DIGITS = 4;
const LEAST_SENTINEL = 1e9;
const NEGATIVES = new ByteSet(/[-(]/);

/** The best fit of each suspect that has one: to a run of rows above it, to one below it, or to the rows named like it. */
export function fitsOf(sheet: Sheet, suspects: Suspect[]): Map<number, Fit> {
  const fits = new Map<number, Fit>();
  // A total is the sum of the rows that are no totals, so what one pass finds lets the next find more.
  for (const isDownward of [true, false, true]) fitRuns(sheet, suspects, isDownward, fits);
  const unfit = suspects.filter(({ row, label }) => label && label.kind !== 'statistic' && !fits.has(row));
  for (const column of new Set(unfit.map(({ label }) => label!.column))) {
    const own = unfit.filter(({ label }) => label!.column === column);
    if (own.length > 1) fitNamesakes(sheet, column, own, fits);
  }
  return fits;
}

function fitRuns(sheet: Sheet, suspects: Suspect[], isDownward: boolean, fits: Map<number, Fit>): void {
  const { figures, length } = sheet;
  const columns = [...new Set(suspects.flatMap((suspect) => suspect.figures))];
  /** The sums of the rows that have been passed, by column, less those rows that are sums themselves. */
  const leftOut = new Map(columns.map((column) => [column, NO_SUM]));
  const passedAt = (edge: number): Map<number, Sum> =>
    new Map(
      columns.map((column) => {
        const before = figures[column].sumBefore(edge);
        return [
          column,
          minus(isDownward ? before : minus(figures[column].sumBefore(length), before), leftOut.get(column)!),
        ];
      }),
    );

  const starts = [passedAt(isDownward ? 0 : length)];
  for (const suspect of isDownward ? suspects : suspects.toReversed()) {
    const { row, label, blanks } = suspect;
    if (!isLikelySum(suspect, fits.get(row))) {
      const passed = passedAt(isDownward ? row : row + 1);
      for (const start of [starts[0], ...(label || blanks.length > 0 ? starts.slice(-MOST_RUNS) : [])]) {
        const fit = fitOf(
          sheet,
          suspect,
          (column) => minus(passed.get(column)!, start.get(column)!),
          start === starts[0],
        );
        if (fit && strengthOf(fit) > strengthOf(fits.get(row))) fits.set(row, fit);
      }
    }
    for (const column of isLikelySum(suspect, fits.get(row)) ? columns : [])
      leftOut.set(column, plus(leftOut.get(column)!, sheet.figure(row, column)));
    starts.push(passedAt(isDownward ? row + 1 : row));
  }
}

/** An ordinary row often shares a figure with its neighbour. */
function isLikelySum({ label, hasGaps }: Suspect, fit: Fit | undefined): boolean {
  return !!fit && (fit.addends >= 2 || fit.share === 1 || !!label || hasGaps);
}

/** The suspects that are sums, if a grand total is the sum of the other rows only without them. */
export function partsOfGrand(sheet: Sheet, grand: Suspect, others: Suspect[], fits: Map<number, Fit>): Suspect[] {
  const parts = others.filter((suspect) => isLikelySum(suspect, fits.get(suspect.row)));
  const addsUp = (column: number): boolean => {
    const { value } = sheet.figures[column].sumBefore(sheet.length);
    const rest = [grand, ...parts].reduce((sum, { row }) => sum - sheet.figure(row, column), value);
    const figure = sheet.figure(grand.row, column);
    return isExactly(figure, rest) && !isExactly(2 * figure, value);
  };
  return grand.figures.some(addsUp) ? parts : [];
}

/** Where signs are mixed a total is no larger than other figures, so only its digits give it away. */
export function isNetOfOthers(sheet: Sheet, row: number): boolean {
  const digits = sheet.cells(row).some((cell) => BALANCE.test(cell)) ? 1 : NET_DIGITS;
  return sheet.figures.some((figures, column) => {
    const figure = figures.at(row);
    if (exactDigits(figure, figure) < digits || NEGATIVES.find(sheet.columns[column]).length === 0) return false;
    const { value, addends } = figures.sumBefore(sheet.length);
    // A charge, its refund and the same charge again are no total.
    const isAlone = (): boolean =>
      figures.all().every((other, at) => at === row || Math.abs(other) !== Math.abs(figure));
    return addends > 3 && isExactly(2 * figure, value) && isAlone();
  });
}

/** In a long table, the total of a year and a place may stand far from its parts. */
function fitNamesakes(sheet: Sheet, column: number, suspects: Suspect[], fits: Map<number, Fit>): void {
  const others = sheet.roles.naming.filter((other) => other !== column);
  if (others.length === 0) return;
  const names = sheet.hashesIn(others);
  const parts = new Map(suspects.map(({ row }) => [names[row], [] as number[]]));
  names.forEach((name, row) => sheet.labels.get(row)?.column !== column && parts.get(name)?.push(row));
  // Where many totals share a name, none is the sum of all that have it.
  if (2 * parts.size < suspects.length) return;
  for (const suspect of suspects) {
    const rows = parts.get(names[suspect.row])!;
    const fit = fitOf(
      sheet,
      suspect,
      (figures) => rows.reduce((sum, row) => plus(sum, sheet.figure(row, figures)), NO_SUM),
      false,
    );
    if (fit) fits.set(suspect.row, fit);
  }
}

function fitOf(sheet: Sheet, suspect: Suspect, sumOf: (column: number) => Sum, reachesEnd: boolean): Fit | undefined {
  const { row, label, blanks, figures, quantities } = suspect;
  const fitting = figures.filter((column) => {
    const [figure, { value, addends }] = [sheet.figure(row, column), sumOf(column)];
    if (label?.kind === 'statistic') return isMean(label) && isNearly(figure, value / addends, 1);
    if (!label && blanks.length > 0) return isNearly(figure, value, addends);
    if (!label) return isExactly(figure, value) && !isSentinel(sheet, row, column);
    return isNearly(figure, value, addends) || Math.abs(figure - value) < sheet.figures[column].slackAt(row);
  });
  if (fitting.length === 0) return undefined;
  const digitsIn = (column: number): number =>
    isExactly(sheet.figure(row, column), sumOf(column).value) ? sheet.figures[column].digitsAt(row) : 0;
  // Amounts at one price show no more than their quantities do.
  const ownDigitsIn = (column: number): number =>
    Math.min(
      ...fitting.filter((other) => other === column || (!label && areInStep(sheet, column, other))).map(digitsIn),
    );
  return {
    share: fitting.length / (figures.length - quantities.filter((column) => !fitting.includes(column)).length),
    addends: Math.max(...fitting.map((column) => sumOf(column).addends)),
    digits: Math.max(...fitting.map(ownDigitsIn)),
    reachesEnd,
  };
}

/** An instrument writes such as 9.9E37 for an overload. Beside another of them, no other figure shows in a sum. */
function isSentinel({ figures }: Sheet, row: number, column: number): boolean {
  const figure = figures[column].at(row);
  if (Math.abs(figure) < LEAST_SENTINEL) return false;
  const all = figures[column].all();
  return all.indexOf(figure) !== all.lastIndexOf(figure);
}

/** Whether one column is the other times a constant. */
function areInStep({ figures }: Sheet, column: number, other: number): boolean {
  const [own, others] = [figures[column].all(), figures[other].all()];
  return own[0] !== 0 && own.every((figure, row) => isExactly(figure * others[0], others[row] * own[0]));
}

function strengthOf(fit: Fit | undefined): number {
  return fit ? fit.share * fit.addends : 0;
}
