// As text, `9:00` comes after `10:15`, `9%` after `10%` and `Jan` after `Feb`. Sorting goes by what they mean. So does a
// comparison where that is plain, and elsewhere it is refused in a row where the two orders give different answers.
import type { Fault } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { compare } from '../../columns/numbers/arithmetic.js';
import { parseNumbers } from '../../columns/reading/parse.js';
import { placeReader } from '../../columns/reading/natural-places.js';
import { gatherIntegers, rowsWithByte } from '../../columns/rows/selection.js';
import { distinctOf } from '../../columns/texts/dictionary.js';
import { ColumnRegex } from '../../columns/regex/column-regex.js';
import { perDistinct } from '../../columns/texts/repeats.js';
import { ByteSet } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { packedTruths, UNKNOWN, type Truths } from '../../columns/truths.js';
import { trueRows, type Doubt } from '../../columns/vector.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { isBand } from '../../scalars/bands.js';
import { Markers } from '../../scalars/markers.js';
import {
  isClock,
  isMeasure,
  isSure,
  MAY_HAVE_PLACE,
  NAME_STARTS,
  placesOf,
  type Places,
} from '../../scalars/natural-order.js';
import { constantAt, type Operation } from './contract.js';

/** These are also the names of people, so two of them are months only if the query spells one out. */
const GIVEN_NAME = /^(?:Jan|Marc|April|May|June?|August)$/i;

const WORDS = new ByteSet(undefined, /[A-Za-z\x80-\xff]/);

/** Each text's place among those of one form, or nothing. */
export const NATURAL_PLACE: Operation = {
  takes: 1,
  create(site) {
    const read = placeReader(constantAt(site, 1)!, site.rules.mark ?? 'unsettled');
    return ([cells]: Texts[]) => read(cells);
  },
};

/** A comparison of texts that may have a natural order. */
export interface Watched {
  /** For less, equal and greater. */
  truths: readonly number[];
  /** How the query spells a side that is no constant. */
  name: string;
  hasConstant: boolean;
  /** Whether a constant has no natural order but that of versions, which the kernel settles. */
  hasPlaceless: boolean;
  /** The side that is compared with a constant clock time, if one is. */
  timed?: number;
}

/** Mends the truths that the order of text gave, which are in scratch memory, or doubts their rows. */
export type OrderWatcher = (sides: Texts[], byText: Truths, doubts: Doubt[]) => void;

export function orderWatcher(watched: Watched): OrderWatcher {
  const likely = new ColumnRegex(MAY_HAVE_PLACE);
  const isLikely = perDistinct((texts) => likely.test(texts));
  const initials = initialsOfNames();
  function narrowed(rows: Int32Array, side: Texts): Int32Array {
    if (rows.length === 0) return rows;
    return gatherIntegers(rows, trueRows(isLikely(side.take(rows)), range(0, rows.length)));
  }
  return (sides, { values: truths }, doubts) => {
    if (watched.timed !== undefined) doubtWords(sides[watched.timed], truths, watched.name, doubts);
    const odd = rowsInDoubt(sides, truths, watched, initials);
    if (watched.hasPlaceless) return;
    const rows = sides.reduce(narrowed, watched.hasConstant ? odd : settleNumbers(odd, sides, truths, watched));
    if (rows.length === 0) return;
    const [left, right] = sides.map((side) => distinctOf(side.take(rows)));
    const places = [left, right].map(({ values }) => values.map((text) => placesOf(text)));
    const verdicts = new Map<number, number | Fault>();
    rows.forEach((row, index) => {
      const a = left.codes[index];
      const b = right.codes[index];
      const pair = a * right.values.length + b;
      if (!verdicts.has(pair))
        verdicts.set(
          pair,
          verdictOn([left.values[a], right.values[b]], [places[0][a], places[1][b]], truths[row], watched),
        );
      const verdict = verdicts.get(pair)!;
      if (typeof verdict === 'number') truths[row] = verdict;
      else doubts.push({ row, fault: verdict });
    });
  };
}

/** As text, `DNF` would be later than every time. A marker is missing, as it is among numbers. */
function doubtWords(cells: Texts, byText: Uint8Array, column: string, doubts: Doubt[]): void {
  const markers = new Markers();
  for (const row of WORDS.find(cells)) {
    const word = cells.at(row);
    byText[row] = UNKNOWN;
    if (!markers.has(word)) doubts.push({ row, fault: { column, reason: `${quoted(word)} is not a time`, word } });
  }
}

/** Two cells that are unequal numbers compare as such, whatever else their columns hold. It gives the rows that are left. */
function settleNumbers(rows: Int32Array, sides: Texts[], byText: Uint8Array, { truths }: Watched): Int32Array {
  if (rows.length === 0) return rows;
  const [left, right] = sides.map((side) => parseNumbers(side.take(rows), 'unsettled').vector);
  const { values } = compare(left, right, [truths[0], UNKNOWN, truths[2]]);
  for (let index = 0; index < rows.length; index++) if (values[index] !== UNKNOWN) byText[rows[index]] = values[index];
  return gatherIntegers(rows, rowsWithByte(values, UNKNOWN, range(0, rows.length)));
}

/** The truth for two texts, or why they have none. */
function verdictOn(texts: string[], [a, b]: Places[], byText: number, watched: Watched): number | Fault {
  const forms = formsOfBoth(a, b);
  if (forms.length === 0 && [a, b].every(isPeriod)) return unlikePeriods(texts, watched.name);
  if (forms.length === 0 || (!watched.hasConstant && texts.every((text) => GIVEN_NAME.test(text)))) return byText;
  const [truth, ...others] = forms.map((form) => watched.truths[Math.sign(a.get(form)! - b.get(form)!) + 1]);
  const isSettled = others.every((other) => other === truth) && (truth === byText || isUnmistakable(forms[0], texts));
  return isSettled ? truth : faultOf(forms[0], texts, watched.name);
}

function isPeriod(places: Places): boolean {
  return [...places.keys()].some((form) => form.endsWith(' and year'));
}

function unlikePeriods(texts: string[], name: string): Fault {
  const pair = texts.map((text) => quoted(text)).join(' and ');
  const reason = `${pair} are periods of unlike lengths, and would be ordered as text`;
  const hint = `write both as periods of one length; text(${name}) is ordered as text`;
  return { reason, hint, isFatal: true };
}

/** The ways in which both may be read. A sure one is the only one. */
function formsOfBoth(a: Places, b: Places): string[] {
  const forms = [...a.keys()].filter((form) => b.has(form));
  return forms.length > 0 && isSure(forms[0]) ? [forms[0]] : forms;
}

/** A unit's number may have either decimal mark, and `11-2021` may be a code. */
function isUnmistakable(form: string, texts: string[]): boolean {
  return isClock(form) || (/and (?:year|count)/.test(form) && texts.some((text) => /\p{L}/u.test(text)));
}

function faultOf(form: string, texts: string[], name: string): Fault {
  const pair = texts.map((text) => quoted(text)).join(' and ');
  if (isClock(form)) {
    const reason = `${pair} read two ways: two fields may be hours and minutes, or minutes and seconds`;
    return {
      reason,
      hint: `write both with as many fields, or compare duration(${name}), which says how to read two`,
      isFatal: true,
    };
  }
  const hint = `${otherWay(form, name)}; text(${name}) is ordered as text`;
  return { reason: `${pair} would be ordered as text, and not as they read`, hint, isFatal: true };
}

function otherWay(form: string, name: string): string {
  if (isMeasure(form))
    return `on each side, number(${name}) reads past a unit, and bytes(${name}) and duration(${name}) convert theirs`;
  const byList = `${name} in (…) takes a list of names`;
  return isBand(form) ? byList : `date(${name}, format) reads a date, and ${byList}`;
}

/** The kernel mends the truths of versions and plain clocks on the way. */
function rowsInDoubt(
  [left, right]: Texts[],
  byText: Uint8Array,
  { truths }: Watched,
  initials: Int32Array,
): Int32Array {
  const sides = [left.spans().byteOffset, right.spans().byteOffset, left.length] as const;
  const list = scratch.address(4 * left.length);
  const orders = packedTruths(truths);
  const count = kernel.listOddlyOrdered(...sides, scratch.place(initials), orders, byText.byteOffset, list);
  return integersAt(list, count);
}

/** In the form that the kernel takes. */
function initialsOfNames(): Int32Array {
  const initials = new Int32Array(32);
  for (const name of NAME_STARTS) initials[name.charCodeAt(0) & 31] |= 1 << (name.charCodeAt(1) & 31);
  return initials;
}
