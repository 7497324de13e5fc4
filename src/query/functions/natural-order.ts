// As text, `9:00` comes after `10:15`, `9%` after `10%` and `Jan` after `Feb`. Sorting goes by what they mean. So does a
// comparison where that is plain, and elsewhere it is refused in a row where the two orders give different answers.
import { quoted } from '../../base/wording.js';
import type { RowFault } from '../../columns/batch.js';
import { fromDoubles } from '../../columns/numbers/doubles.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import { ColumnRegex } from '../../columns/texts/regex.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Truths } from '../../columns/truths.js';
import { trueRows, type Doubt } from '../../columns/vector.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { isMeasure, MAY_HAVE_PLACE, NAME_STARTS, placesOf, type Places } from '../../scalars/natural-order.js';
import { readNumber } from '../../scalars/number-text.js';
import { constantAt, type Operation } from './contract.js';

const CLOCKS = new Set(['clock', 'stopwatch', 'time of day']);
/** These are also the names of people and places, so they count only beside one that the query spells out. */
const BARE_NAMES = new Set(['month', 'weekday']);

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
export function orderWatcher(name: string, truths: readonly number[], hasConstant: boolean): OrderWatcher {
  const likely = new ColumnRegex(MAY_HAVE_PLACE);
  const initials = initialsOfNames();
  function narrowed(rows: Int32Array, side: Texts): Int32Array {
    if (rows.length === 0) return rows;
    return gatherIntegers(rows, trueRows(likely.test(side.take(rows)), range(0, rows.length)));
  }
  return (sides, byText, doubts) => {
    const rows = sides.reduce(narrowed, rowsInDoubt(sides, initials));
    if (rows.length === 0) return;
    const [left, right] = sides.map((side) => distinctOf(side.take(rows)));
    const [leftPlaces, rightPlaces] = [left, right].map(({ values }) => values.map((text) => placesOf(text)));
    rows.forEach((row, index) => {
      const [a, b] = [left.codes[index], right.codes[index]];
      const forms = sharedForms(leftPlaces[a], rightPlaces[b]);
      if (forms.length === 0 || (BARE_NAMES.has(forms[0]) && !hasConstant)) return;
      const truthAs = (form: string): number =>
        truths[Math.sign(leftPlaces[a].get(form)! - rightPlaces[b].get(form)!) + 1];
      const truth = truthAs(forms[0]);
      const isAgreed = forms.every((form) => truthAs(form) === truth);
      if (isAgreed && truth === byText.values[row]) return;
      const texts = [left.values[a], right.values[b]];
      if (isAgreed && isUnmistakable(forms[0], texts)) byText.values[row] = truth;
      else doubts.push({ row, fault: faultOf(forms[0], texts, name) });
    });
  };
}

/** The ways in which both may be read. Two times on a clock are nothing else. */
function sharedForms(a: Places, b: Places): string[] {
  const forms = [...a.keys()].filter((form) => b.has(form));
  return forms[0] === 'clock' ? ['clock'] : forms;
}

/** A unit's number may have either decimal mark, and `11-2021` may be a code. */
function isUnmistakable(form: string, texts: string[]): boolean {
  return CLOCKS.has(form) || (form.endsWith('and year') && texts.some((text) => /[a-z]/i.test(text)));
}

function faultOf(form: string, texts: string[], name: string): RowFault {
  const pair = texts.map((text) => quoted(text)).join(' and ');
  if (CLOCKS.has(form)) {
    const reason = `${pair} read two ways: two fields may be hours and minutes, or minutes and seconds`;
    return {
      reason,
      hint: `write both with as many fields, or compare duration(${name}), which says how to read two`,
      isFatal: true,
    };
  }
  const way = isMeasure(form)
    ? `on each side, number(${name}) reads past a unit, and bytes(${name}) and duration(${name}) convert theirs`
    : `date(${name}, format) reads a date, and ${name} in (…) takes a list of names`;
  const hint = `${way}; text(${name}) is ordered as text`;
  return { reason: `${pair} would be ordered as text, and not as they read`, hint, isFatal: true };
}

function rowsInDoubt([left, right]: Texts[], initials: Int32Array): Int32Array {
  const sides = [left.spans().byteOffset, right.spans().byteOffset, left.length] as const;
  const list = scratch.address(4 * left.length);
  return integersAt(list, kernel.listOddlyOrdered(...sides, scratch.place(initials), list));
}

/** In the form that the kernel takes. */
function initialsOfNames(): Int32Array {
  const initials = new Int32Array(32);
  for (const name of NAME_STARTS) initials[name.charCodeAt(0) & 31] |= 1 << (name.charCodeAt(1) & 31);
  return initials;
}
