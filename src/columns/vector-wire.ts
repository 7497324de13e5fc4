// A vector of any type in the serialised form.
import { zeros } from '../kernel/ranges.js';
import { Dates } from './dates/dates.js';
import { gatherIntegers } from './rows/selection.js';
import { readTexts, writeTexts } from './texts/spans.js';
import { Truths } from './truths.js';
import type { ValueType, Vector } from './vector.js';
import type { WireReader, WireWriter } from './wire.js';

const NO_GRAINS = new Uint8Array(0);

/** `nanos` and `offsets` may each have one item, which holds for every row. */
export type DateSections = Record<'clocks' | 'nanos' | 'offsets', ArrayBufferView> & { grains?: ArrayBufferView };

export function writeVector(out: WireWriter, vector: Vector): void {
  if (vector.type === 'text') writeTexts(out, vector);
  else if (vector.type === 'number') out.numbers(vector);
  else if (vector.type === 'condition') out.array(vector.values);
  else writeDates(out, vector);
}

export function readVector(input: WireReader, type: ValueType): Vector {
  if (type === 'text') return readTexts(input);
  if (type === 'number') return input.numbers();
  return type === 'condition' ? new Truths(new Uint8Array(input.bytes())) : readDates(input);
}

export function writeDates(out: WireWriter, { clocks, nanos, offsets, grains = NO_GRAINS }: DateSections): void {
  for (const section of [clocks, nanos, offsets, grains]) out.array(section);
}

function readDates(input: WireReader): Dates {
  const [clocks, nanos, offsets, grains] = [input.doubles(), input.integers(), input.integers(), input.bytes()];
  const forEach = (items: Int32Array): Int32Array =>
    items.length < clocks.length ? gatherIntegers(items, zeros(clocks.length)) : items;
  return new Dates(clocks, forEach(nanos), forEach(offsets), grains.length > 0 ? new Uint8Array(grains) : undefined);
}
