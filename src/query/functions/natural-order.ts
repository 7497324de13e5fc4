// As text, `9:00` comes after `10:15`, `9%` after `10%` and `Jan` after `Feb`. Sorting goes by what they mean. So does a
// comparison where that is plain, and elsewhere it is refused in a row where the two orders give different answers.
import { quoted } from '../../base/wording.js';
import { fromDoubles } from '../../columns/numbers/doubles.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import { ColumnRegex } from '../../columns/texts/regex.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Truths } from '../../columns/truths.js';
import { trueRows, type Doubt } from '../../columns/vector.js';
import { heap } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { isMeasure, MAY_HAVE_PLACE, placesOf, type Places } from '../../scalars/natural-order.js';
import { readNumber } from '../../scalars/number-text.js';
import { constantAt, type Operation } from './contract.js';

const LONGEST = 24;
const [DASH, ZERO, NINE, COLON] = Buffer.from('-09:');
/** `May` may be a person, and a unit's number may have either decimal mark. These forms can mean nothing else. */
const PLAIN_FORMS = new Set(['time of day', 'stopwatch', 'month and year', 'quarter and year']);

/** Each text's place among those of one form, or nothing. */
export const NATURAL_PLACE: Operation = {
  takes: 1,
  create(site) {
    const form = constantAt(site, 1)!;
    const { mark = 'unsettled' } = site.rules;
    function placeOf(text: string): number {
      const bare = isMeasure(form) ? readNumber(text, mark) : undefined;
      return bare && 'value' in bare ? bare.value.toNumber() : (placesOf(text, mark).get(form) ?? NaN);
    }
    return ([cells]: Texts[]) => {
      const { codes, values } = distinctOf(cells);
      return fromDoubles(Float64Array.from(values, placeOf)).take(codes);
    };
  },
};

/** Mends the truths that the order of text gave, or doubts their rows. */
export type OrderWatcher = (sides: Texts[], byText: Truths, doubts: Doubt[]) => void;

/** `truths` are those for less, equal and greater, and `name` is how the query spells a side that is no constant. */
export function orderWatcher(name: string, truths: readonly number[]): OrderWatcher {
  const likely = new ColumnRegex(MAY_HAVE_PLACE);
  function narrowed(rows: Int32Array, side: Texts): Int32Array {
    if (rows.length === 0) return rows;
    return gatherIntegers(rows, trueRows(likely.test(side.take(rows)), range(0, rows.length)));
  }
  return (sides, byText, doubts) => {
    const rows = sides.reduce(narrowed, rowsInDoubt(sides));
    if (rows.length === 0) return;
    const [left, right] = sides.map((side) => distinctOf(side.take(rows)));
    const [leftPlaces, rightPlaces] = [left, right].map(({ values }) => values.map((text) => placesOf(text)));
    rows.forEach((row, index) => {
      const [a, b] = [left.codes[index], right.codes[index]];
      const form = sharedForm(leftPlaces[a], rightPlaces[b]);
      if (form === undefined || left.values[a] === right.values[b]) return;
      const truth = truths[Math.sign(leftPlaces[a].get(form)! - rightPlaces[b].get(form)!) + 1];
      if (PLAIN_FORMS.has(form)) byText.values[row] = truth;
      if (byText.values[row] === truth) return;
      const reason = `${quoted(left.values[a])} and ${quoted(right.values[b])} would be ordered as text, and not as they read`;
      doubts.push({ row, fault: { reason, hint: hintFor(form, name), isFatal: true } });
    });
  };
}

function sharedForm(a: Places, b: Places): string | undefined {
  for (const form of a.keys()) if (b.has(form)) return form;
  return undefined;
}

function hintFor(form: string, name: string): string {
  const way = isMeasure(form)
    ? `on each side, number(${name}) reads past a unit, and bytes(${name}) and duration(${name}) convert theirs`
    : `${name} in (…) takes a list of names`;
  return `${way}; text(${name}) is ordered as text`;
}

/** The rows whose texts are both short, but for those that are plainly in order as text: `09:00`, and `2024-03`. */
function rowsInDoubt([left, right]: Texts[]): Int32Array {
  const [a, b, bytes] = [left.spans(), right.spans(), heap()];
  const hoursAt = (start: number): number => 10 * (bytes[start] - ZERO) + bytes[start + 1] - ZERO;
  const isClock = (start: number, length: number): boolean =>
    bytes[start + 2] === COLON && hoursAt(start) <= 24 && bytes[start + length - 1] <= NINE;
  const rows = scratch.integers(left.length);
  let count = 0;
  for (let at = 0; at < a.length; at += 2) {
    const first = a[at];
    const second = b[at];
    if (a[at + 1] === 0 || b[at + 1] === 0 || a[at + 1] > LONGEST || b[at + 1] > LONGEST) continue;
    const isAsLong = a[at + 1] === b[at + 1];
    if (isAsLong && a[at + 1] > 5 && bytes[first + 4] === DASH && bytes[second + 4] === DASH) continue;
    // `09:00:00` equals `09:00`, so where the lengths differ the minutes must too.
    const areClocks = isClock(first, a[at + 1]) && isClock(second, b[at + 1]);
    if (!areClocks || (!isAsLong && bytes[first + 4] === bytes[second + 4])) rows[count++] = at / 2;
  }
  return rows.subarray(0, count);
}
