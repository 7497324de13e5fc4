// A row's place under `--sort`.
import { Numbers } from '../../columns/numbers/numbers.js';
import { ranksOf } from '../../columns/rows/ranks.js';
import type { Texts } from '../../columns/texts/texts.js';
import { presentRows } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { stepsOf } from '../../query/functions/steps.js';
import type { SortKey } from '../../query/result/plan.js';
import { splitDate } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import { marksThatFit, splitNumber } from '../../scalars/number-text.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';
import { keep, type Rows } from './rows.js';

/** Most columns of text show it in so many rows, which spares reading them all as numbers. */
const FIRST_ROWS = 16;
const markers = new Markers();

/** Ranks for all rows. A stray word among numbers or dates goes after them, but one that reads two ways is refused. */
export function sortRanks({ expr, written, madeBy, isDescending }: SortKey, expressions: Expressions): Texts {
  if (madeBy) return ranksOf(new Numbers(stepsOf(madeBy)!.toSteps(expressions.value<Texts>(expr))), isDescending);
  if (!written) return ranksOf(expressions.value(expr), isDescending);

  const cells = expressions.value<Texts>(written);
  const looksRight = expr.type === 'date' ? looksLikeDate : looksLikeNumber;
  const values = expressions.value(expr, (row) => looksRight(cells.at(row)));
  const ranks = ranksOf(values, isDescending);
  const read = presentRows(values, range(0, values.length));
  if (read.length === values.length) return ranks;

  const mixed = ranksOf(cells, isDescending);
  const [from, to] = [ranks.spans(), mixed.spans()];
  for (const row of read) {
    to[2 * row] = from[2 * row];
    to[2 * row + 1] = from[2 * row + 1];
  }
  return mixed;
}

/** Whether each tentative key's texts are all numbers. */
export const allNumbers: Survey<SortKey[], boolean[]> = {
  of(rows, keys, { ignoresCase }) {
    const areNumbers = (some: Rows, { expr, written, isLenient }: SortKey): boolean => {
      const expressions = new Expressions(ignoresCase).begin(some);
      const cells = expressions.value<Texts>(written!, () => false);
      const values = expressions.value(expr, () => false);
      const isStray = (row: number): boolean =>
        !markers.has(cells.at(row)) && (isLenient || !looksLikeNumber(cells.at(row)));
      return !presentRows(cells, range(0, cells.length)).some((row) => values.isMissing(row) && isStray(row));
    };
    const first = keep(rows, range(0, Math.min(rows.positions.length, FIRST_ROWS)));
    return keys.map((key) => !key.isTentative || withScratch(() => areNumbers(first, key) && areNumbers(rows, key)));
  },
  merge: (a, b) => a.map((holds, index) => holds && b[index]),
};

function looksLikeDate(text: string): boolean {
  return splitDate(text) !== undefined;
}

function looksLikeNumber(text: string): boolean {
  const parts = splitNumber(text);
  return parts !== undefined && !parts.hasUnit && marksThatFit(parts.digits).length > 0;
}
