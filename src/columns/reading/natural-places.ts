// The places of whole columns of texts in a natural order. scalars/natural-order.ts has the last word.
import { ClockForm } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { isBand } from '../../scalars/bands.js';
import { MONTH_AND_DAY } from '../../scalars/calendar-names.js';
import { CLOCKS, isMeasure, placesOf, quantityOf } from '../../scalars/natural-order.js';
import type { MarkRule } from '../../scalars/number-text.js';
import { fromDoubles } from '../numbers/doubles.js';
import { Numbers } from '../numbers/numbers.js';
import { distinctOf } from '../texts/dictionary.js';
import { totalLength } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { NumberReader } from './cell-readers.js';
import { QuantityReader } from './quantity-reader.js';

const CLOCK_FORMS: Partial<Record<string, ClockForm>> = {
  [CLOCKS.ofDay]: ClockForm.OfDay,
  [CLOCKS.twoFields]: ClockForm.TwoFields,
  [CLOCKS.threeFields]: ClockForm.ThreeFields,
};

const MIDNIGHT = '00:00:00';

/** Whether `Mar 31` is a day or a measure depends on its digits. No name starts as `PT1H` does. */
const MAY_BE_NAME = /^\s*(?!p[t\d])[a-z]/i;

/** For texts that all have this form, or are bare numbers among measures or bands, or stand for nothing. */
export function placeReader(form: string, mark: MarkRule): (cells: Texts) => Numbers {
  if (isMeasure(form)) {
    const quantity = quantityOf(form);
    const reader = quantity ? new QuantityReader(quantity, { mark }) : new NumberReader({ mark }, undefined, true);
    return (cells) => reader.read(cells, []);
  }
  const placeOf = (text: string): number | undefined =>
    isBand(form) && /^\d+$/.test(text) ? Number(text) : placesOf(text, mark).get(form);
  if (form === MONTH_AND_DAY) return (cells) => dayPlaces(cells, placeOf);
  const clockForm = CLOCK_FORMS[form];
  if (!clockForm) {
    return (cells) => {
      const { codes, values } = distinctOf(cells);
      return fromDoubles(Float64Array.from(values, (text) => placeOf(text) ?? NaN)).take(codes);
    };
  }
  return (cells) => {
    const places = plainClocks(cells, clockForm);
    for (let row = 0; row < places.length; row++)
      if (places.isMissing(row)) places.set(row, placeOf(cells.at(row)) ?? null);
    return places;
  };
}

/** Those of `rows` that are not quickly seen to have this form. */
export function rowsInDoubtOf(form: string, cells: Texts, rows: Int32Array, mark?: MarkRule): Int32Array {
  const own = cells.take(rows);
  const clockForm = CLOCK_FORMS[form];
  if (clockForm || form === MONTH_AND_DAY) {
    const places = clockForm ? plainClocks(own, clockForm) : placeReader(form, mark ?? 'unsettled')(own);
    return rows.filter((_, index) => places.isMissing(index));
  }
  const byShape = isMeasure(form);
  const { codes, values } = distinctOf(byShape ? shapesOf(own) : own);
  const hasForm = values.map((text) => placesOf(text, mark).has(form) && !(byShape && MAY_BE_NAME.test(text)));
  return hasForm.includes(false) ? rows.filter((_, index) => !hasForm[codes[index]]) : rows.subarray(0, 0);
}

/** Syslog's times are nearly all distinct, but few are left once their clocks are cut off. */
function dayPlaces(cells: Texts, placeOf: (text: string) => number | undefined): Numbers {
  const spans = cells.spans();
  const [days, ends] = [scratch.integers(spans.length), scratch.integers(spans.length)];
  for (let at = 0; at < spans.length; at += 2) {
    days[at] = spans[at];
    days[at + 1] = Math.max(spans[at + 1] - MIDNIGHT.length, 0);
    ends[at] = spans[at] + days[at + 1];
    ends[at + 1] = spans[at + 1] - days[at + 1];
  }
  const { units: nanos } = plainClocks(Texts.ofSpans(ends), ClockForm.ThreeFields);
  const { codes, values } = distinctOf(Texts.ofSpans(days));
  const midnights = values.map((day) => placeOf(day + MIDNIGHT) ?? NaN);
  const places = scratch.doubles(cells.length);
  for (let row = 0; row < places.length; row++) {
    const place = midnights[codes[row]] + nanos[row] / 1e9;
    places[row] = Number.isNaN(place) ? (placeOf(cells.at(row)) ?? NaN) : place;
  }
  return new Numbers(places);
}

function plainClocks(cells: Texts, form: ClockForm): Numbers {
  const nanos = scratch.doubles(cells.length);
  kernel.placeClocks(cells.spans().byteOffset, cells.length, form, nanos.byteOffset);
  return new Numbers(nanos, 9);
}

function shapesOf(cells: Texts): Texts {
  const [spans, out] = [cells.spans(), scratch.integers(2 * cells.length)];
  kernel.writeShapes(spans.byteOffset, cells.length, scratch.address(totalLength(spans)), out.byteOffset);
  return Texts.ofSpans(out);
}
