// Finds the cells that are markers of a missing value. The kernel lists the likely ones, and each text is judged once.
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { Markers, type TextMarkers } from '../../scalars/markers.js';
import { distinctOf } from '../texts/dictionary.js';
import { ByteSet } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { parseNumbers } from './parse.js';

const WITH_EXPONENT_OR_PLUS = new ByteSet(/e/i, /\+/);
const TYPESET_MINUS = new ByteSet(undefined, /\xe2/);
const IN_NO_NUMBER = new ByteSet(/[:/a-df-z]/i);
const NEAR = 1e-12;

/** The cells, with those that are markers emptied. */
export function unmarked(cells: Texts, markers: TextMarkers): Texts {
  const marked = markedRows(cells, markers);
  return marked.length > 0 ? cells.withRows(marked, Texts.filled(marked.length, '')) : cells;
}

export function markedRows(cells: Texts, markers: TextMarkers): Int32Array {
  const short = shortRows(cells, markers);
  const respelt = markers instanceof Markers && markers.spellings.numbers.length > 0 ? respeltRows(cells, markers) : [];
  const likely = respelt.length > 0 ? Int32Array.from(new Set([...short, ...respelt])).sort() : short;
  if (likely.length === 0) return likely;
  const { codes, values } = distinctOf(cells.take(likely));
  const isMarker = values.map((text) => markers.has(text));
  if (!isMarker.includes(false)) return likely;
  let count = 0;
  for (let index = 0; index < likely.length; index++) if (isMarker[codes[index]]) likely[count++] = likely[index];
  return likely.subarray(0, count);
}

function shortRows(cells: Texts, { spellings: { longest, firstBytes } }: TextMarkers): Int32Array {
  const out = scratch.address(cells.length * 4);
  const test = [longest, scratch.place(firstBytes)] as const;
  return integersAt(out, kernel.findShort(cells.spans().byteOffset, cells.length, ...test, out));
}

/** The rows that may spell a marker's number in another way, as -9.999E+03 does. */
function respeltRows(cells: Texts, { spellings: { numbers }, rule = 'point' }: Markers): number[] {
  const rows = WITH_EXPONENT_OR_PLUS.find(cells);
  const respelt = Array.from(TYPESET_MINUS.find(cells));
  if (rows.length === 0) return respelt;
  const { vector, unparsed } = parseNumbers(cells.take(rows), rule);
  for (const index of range(0, rows.length)) {
    const estimate = vector.estimate(index);
    if (numbers.some((number) => Math.abs(estimate - number) <= NEAR * Math.abs(number))) respelt.push(rows[index]);
  }
  const left = unparsed.map((index) => rows[index]);
  for (const index of IN_NO_NUMBER.find(cells.take(left))) left[index] = -1;
  return respelt.concat(Array.from(left.filter((row) => row >= 0)));
}
