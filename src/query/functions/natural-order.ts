// As text, `9:00` comes after `10:15`, `9%` after `10%` and `Jan` after `Feb`. Sorting goes by what they mean, and a
// comparison is refused in a row where the two orders give different answers.
import { quoted } from '../../base/wording.js';
import { fromDoubles } from '../../columns/numbers/doubles.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import { ColumnRegex } from '../../columns/texts/regex.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Truths } from '../../columns/truths.js';
import { trueRows, type Doubt } from '../../columns/vector.js';
import { heap } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { MAY_HAVE_PLACE, placesOf, UNKNOWN_MEASURE, type Places } from '../../scalars/natural-order.js';
import { constantAt, type Operation } from './contract.js';

const LONGEST = 24;
const COLON = 0x3a;
const NINE = 0x39;

/** How to compare texts of each form as what they are. */
const WAYS: [RegExp, (name: string) => string][] = [
  [/^unit /, (name) => `number(${name}) is the number before the unit`],
  [/^(bytes|duration)$/, (name) => `bytes(${name}) reads a size, and duration(${name}) a time`],
  [/^measure$/, (name) => `number(${name}) reads the rows of one unit`],
  [/^time of day$/, (name) => `date(concat('2000-01-01 ', ${name})) reads a time of day`],
  [/^stopwatch$/, (name) => `duration(${name}) reads 1:30:00, and duration(concat(${name}, ':00')) reads 1:30`],
  [/^month and year$/, (name) => `date(${name}, '%b %Y') and date(${name}, '%m/%Y') read months`],
];

/** Each text's place among those of one form, or nothing. */
export const NATURAL_PLACE: Operation = {
  takes: 1,
  create(site) {
    const form = constantAt(site, 1)!;
    return ([cells]: Texts[]) => {
      const { codes, values } = distinctOf(cells);
      return fromDoubles(Float64Array.from(values, (text) => placesOf(text).get(form) ?? NaN)).take(codes);
    };
  },
};

export type OrderWatcher = (sides: Texts[], byText: Truths, doubts: Doubt[]) => void;

/** `truths` are those for less, equal and greater, and `name` is how the query spells a side that is no constant. */
export function orderWatcher(name: string, truths: readonly number[]): OrderWatcher {
  const likely = new ColumnRegex(MAY_HAVE_PLACE);
  const narrowed = (rows: Int32Array, side: Texts): Int32Array =>
    rows.length === 0
      ? rows
      : trueRows(likely.test(side.take(rows)), range(0, rows.length)).map((index) => rows[index]);
  return (sides, byText, doubts) => {
    const rows = sides.reduce(narrowed, rowsInDoubt(sides));
    if (rows.length === 0) return;
    const [left, right] = sides.map((side) => distinctOf(side.take(rows)));
    const [leftPlaces, rightPlaces] = [left, right].map(({ values }) => values.map(placesOf));
    rows.forEach((row, index) => {
      const [a, b] = [left.codes[index], right.codes[index]];
      const form = formAgainst(leftPlaces[a], rightPlaces[b], (order) => truths[order + 1] === byText.values[row]);
      if (form === undefined) return;
      const reason = `${quoted(left.values[a])} and ${quoted(right.values[b])} would be ordered as text, and not as they read`;
      doubts.push({ row, fault: { reason, hint: hintFor(form, name), isFatal: true } });
    });
  };
}

function hintFor(form: string, name: string): string {
  const reading = WAYS.find(([forms]) => forms.test(form))?.[1](name);
  const way = reading ? `on each side, ${reading}` : `${name} in (…) takes a list of names`;
  return `${way}; text(${name}) is ordered as text`;
}

/** A form that both have, if they have any and none of them gives an order that agrees. */
function formAgainst(a: Places, b: Places, agrees: (order: number) => boolean): string | undefined {
  let against: string | undefined;
  for (const [form, place] of a) {
    if (!b.has(form)) continue;
    if (form !== UNKNOWN_MEASURE && agrees(Math.sign(place - b.get(form)!))) return undefined;
    against ??= form;
  }
  return against;
}

/** The rows whose texts are both short, but for clocks with two digits of hours, which are in order as text. */
function rowsInDoubt([left, right]: Texts[]): Int32Array {
  const [a, b, bytes] = [left.spans(), right.spans(), heap()];
  const isClock = (start: number, length: number): boolean =>
    bytes[start + 2] === COLON && bytes[start + length - 1] <= NINE;
  const rows = scratch.integers(left.length);
  let count = 0;
  for (let at = 0; at < a.length; at += 2) {
    if (a[at + 1] === 0 || b[at + 1] === 0 || a[at + 1] > LONGEST || b[at + 1] > LONGEST) continue;
    if (!isClock(a[at], a[at + 1]) || !isClock(b[at], b[at + 1])) rows[count++] = at / 2;
  }
  return rows.subarray(0, count);
}
