// Columns of binary values as numbers and dates. A cell has a value's bytes, and is empty for a null.
import { IntegerForm } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { Dates } from '../dates/dates.js';
import { fromDoubles } from '../numbers/doubles.js';
import { Numbers } from '../numbers/numbers.js';
import { parsedNumbers, type Parsed } from './parse.js';
import { bytesOf } from '../texts/spans.js';
import type { Texts } from '../texts/texts.js';

export { IntegerForm };

const MOST_SCALE = 12;

/** Each integer is over 10^`places`. */
export function decodeIntegers(cells: Texts, form: IntegerForm, places = 0): Numbers {
  const scale = places <= MOST_SCALE ? places : 0;
  const { vector, unparsed } = parsedNumbers(cells, scale, (parse) => kernel.decodeIntegers(parse, form, places));
  for (const row of unparsed) {
    const bytes = bytesOf(cells, row);
    vector.set(row, new Decimal(BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString('hex')}`)), places));
  }
  return vector;
}

/** Each float stands for its shortest decimal. NaN is missing, and the infinities are left unparsed. */
export function decodeFloats(cells: Texts): Parsed<Numbers> {
  const { length } = cells;
  const [doubles, units] = [scratch.doubles(length), scratch.doubles(length)];
  const list = scratch.address(4 * length);
  const left = integersAt(list, kernel.gatherFloats(cells.spans().byteOffset, length, doubles.byteOffset, list));
  const infinite = left.filter((row) => {
    const value = floatIn(bytesOf(cells, row));
    if (Number.isFinite(value)) doubles[row] = shortestSingle(value);
    return !Number.isFinite(value);
  });
  const scale = kernel.scaleDoubles(doubles.byteOffset, length, units.byteOffset);
  return { vector: scale < 0 ? fromDoubles(doubles) : new Numbers(units, scale), unparsed: infinite };
}

export function floatIn(bytes: Buffer): number {
  return bytes.length === 4 ? bytes.readFloatLE() : bytes.readDoubleLE();
}

/** Days, or ticks, since 1970. Those beyond the years 0 to 9999 are left unparsed. */
export function decodeMoments(cells: Texts, ticksPerSecond: number, offset: number): Parsed<Dates> {
  const { length } = cells;
  const vector = new Dates(scratch.doubles(length), scratch.integers(length), scratch.integers(length).fill(offset));
  const out = [vector.clocks.byteOffset, vector.nanos.byteOffset, scratch.address(4 * length)] as const;
  const count = kernel.decodeMoments(cells.spans().byteOffset, length, ticksPerSecond, ...out);
  return { vector, unparsed: integersAt(out[2], count) };
}

function shortestSingle(value: number): number {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
}
