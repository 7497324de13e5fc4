// A row's place under `--sort`.
import { rowsInDoubtOf } from '../../columns/reading/natural-places.js';
import { ranksOf, ranksOfDoubles, strayRanks } from '../../columns/rows/ranks.js';
import type { Texts } from '../../columns/texts/texts.js';
import { FEWEST_VERSION_NUMBERS, numbersInVersions, versionRanks } from '../../columns/texts/versions.js';
import { presentRows, type Vector } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { stepsOf } from '../../query/functions/steps.js';
import type { SortKey } from '../../query/result/plan.js';
import { splitDate } from '../../scalars/date-text.js';
import { Markers } from '../../scalars/markers.js';
import { isClock, isSure, placesOf } from '../../scalars/natural-order.js';
import { looksLikeNumber } from '../../scalars/number-parts.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { Survey } from './contract.js';
import { Expressions } from './expressions.js';
import { keep, type Rows } from './rows.js';

/** Most columns of text show it in so many rows, which spares reading them all as numbers. */
const FIRST_ROWS = 16;
const markers = new Markers();
/** The name of a last category leaves the others their order. */
const REST = /^\(?(?:unknown|others?|unspecified|none|blank|missing|not (?:set|stated|known)|tb[dc])\)?$/i;

/** Ranks for all rows. A stray word among numbers or dates goes after them, but one that reads two ways is refused. */
export function sortRanks(key: SortKey, expressions: Expressions): Texts {
  const { expr, written, madeBy, isDescending } = key;
  if (key.hasVersions) return ranksOf(versionRanks(expressions.value<Texts>(expr), isDescending), isDescending);
  if (madeBy) return ranksOfDoubles(stepsOf(madeBy)!.toSteps(expressions.value<Texts>(expr)), isDescending);
  if (!written) return ranksOf(expressions.value(expr), isDescending);

  const cells = expressions.value<Texts>(written);
  const looksRight = expr.type === 'date' ? looksLikeDate : looksLikeNumber;
  const values = expressions.value(expr, (row) => looksRight(cells.at(row)));
  const ranks = ranksOf(values, isDescending);
  const read = presentRows(values, range(0, values.length));
  if (read.length === values.length) return ranks;

  const mixed = values.type === 'date' ? strayRanks(cells, isDescending) : ranksOf(cells, isDescending);
  const [from, to] = [ranks.spans(), mixed.spans()];
  for (const row of read) {
    to[2 * row] = from[2 * row];
    to[2 * row + 1] = from[2 * row + 1];
  }
  return mixed;
}

/** The natural forms that all of a key's texts have, but for its numbers; null if it has no other texts. */
export type Forms = string[] | null;

export const sharedForms: Survey<SortKey[], Forms[]> = {
  of(rows, keys, { ignoresCase }) {
    const first = keep(rows, range(0, Math.min(rows.positions.length, FIRST_ROWS)));
    const formsOf = (some: Rows, key: SortKey): Forms =>
      withScratch(() => formsIn(new Expressions(ignoresCase).begin(some), key));
    return keys.map((key) => (!key.isTentative || formsOf(first, key)?.length === 0 ? [] : formsOf(rows, key)));
  },
  merge: (a, b) => a.map((forms, index) => common(forms, b[index])),
};

function formsIn(expressions: Expressions, key: SortKey): Forms {
  const cells = expressions.value<Texts>(key.written!, () => false);
  const mark = rulesOf(key)?.mark;
  // Reading cells as numbers is slow where they are none, so it waits for a cell that has no natural form.
  let numbers: Vector | undefined;
  function isNumberOrMissing(row: number, text: string): boolean {
    numbers ??= expressions.value(key.expr, () => false);
    return (
      !numbers.isMissing(row) ||
      markers.has(text) ||
      (!key.isText && REST.test(text)) ||
      (!key.isLenient && looksLikeNumber(text))
    );
  }

  let forms: Forms = null;
  let rows = presentRows(cells, range(0, cells.length));
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (numbers && !numbers.isMissing(row)) continue;
    const text = cells.at(row);
    const places = placesOf(text, mark);
    if (places.size === 0 && isNumberOrMissing(row, text)) continue;
    if (places.size === 0 || key.isText || key.isLenient) return [];
    if (forms?.every((form) => places.has(form))) continue;
    forms = common(
      forms,
      [...places.keys()].filter((form) => isSure(form) || !isClock(form)),
    )!;
    // Only the rows that may lack one of these can change them again.
    const later = rows.subarray(index + 1);
    rows = Int32Array.from(new Set(forms.flatMap((form) => [...rowsInDoubtOf(form, cells, later, mark)])));
    index = -1;
  }
  return forms;
}

/** How many of a key's texts are surely versions, as `1.9` is not. It is false if one can be none, and is no last category. */
export const versions: Survey<SortKey, number | false> = {
  of(rows, { written, mayBeVersions }, { ignoresCase }) {
    const cells = new Expressions(ignoresCase).begin(rows).value<Texts>(written!, () => false);
    const numbers = numbersInVersions(cells);
    // So a glance settles a key of whole numbers.
    const fewest = mayBeVersions ? 2 : 1;
    let sure = 0;
    for (const row of presentRows(cells, range(0, cells.length))) {
      if (numbers[row] === FEWEST_VERSION_NUMBERS) sure++;
      else if (numbers[row] < fewest && !markers.has(cells.at(row)) && !REST.test(cells.at(row))) return false;
    }
    return sure;
  },
  merge: (a, b) => a !== false && b !== false && a + b,
};

/** How a tentative key's numbers are written. */
export function rulesOf({ expr }: SortKey): ReadingRules | undefined {
  return expr.op === 'call' ? expr.rules : undefined;
}

function common(a: Forms, b: Forms): Forms {
  return a && b ? a.filter((form) => b.includes(form)) : (a ?? b);
}

function looksLikeDate(text: string): boolean {
  return splitDate(text) !== undefined;
}
