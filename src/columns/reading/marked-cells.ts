// Finds the cells that are markers of a missing value. The kernel lists the likely ones, and each text is judged once.
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { Markers, type TextMarkers } from '../../scalars/markers.js';
import { gatherIntegers, rowsWithByte } from '../rows/selection.js';
import { distinctOf } from '../texts/dictionary.js';
import { ByteSet } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { parseNumbers } from './parse.js';

/** An exponent, a plus, a mark for thousands, or the first byte of a typeset minus or space. */
const NOT_PLAIN = { point: new ByteSet(/[eE+,' \xc2\xe2]/), comma: new ByteSet(/[eE+.' \xc2\xe2]/) };
const IN_NO_NUMBER = new ByteSet(/[:/a-df-z]/i);
const LONGEST_RESPELT = 90;
const NEAR = 1e-12;

/** The cells, with those that are markers emptied. */
export function unmarked(cells: Texts, markers: TextMarkers): Texts {
  const marked = markedRows(cells, markers);
  return marked.length > 0 ? cells.withRows(marked, Texts.filled(marked.length, '')) : cells;
}

export function markedRows(cells: Texts, markers: TextMarkers): Int32Array {
  const { firstBytes, longest, numbers } = markers.spellings;
  const short = rowsStarting(cells, firstBytes, longest);
  const respelt = markers instanceof Markers && numbers.length > 0 ? respeltRows(cells, markers) : [];
  const likely = respelt.length > 0 ? Int32Array.from(new Set([...short, ...respelt])).sort() : short;
  if (likely.length === 0) return likely;
  const { codes, values } = distinctOf(cells.take(likely));
  const isMarker = values.map((text) => markers.has(text));
  if (!isMarker.includes(false)) return likely;
  let count = 0;
  for (let index = 0; index < likely.length; index++) if (isMarker[codes[index]]) likely[count++] = likely[index];
  return likely.subarray(0, count);
}

function rowsStarting(cells: Texts, firstBytes: Uint8Array, longest: number): Int32Array {
  const out = scratch.address(cells.length * 4);
  const test = [longest, scratch.place(firstBytes)] as const;
  return integersAt(out, kernel.findShort(cells.spans().byteOffset, cells.length, ...test, out));
}

/** The rows that may spell a marker's number in another way, as -9.999E+03 does. */
function respeltRows(cells: Texts, { spellings, rule = 'point' }: Markers): Int32Array {
  const { numbers, numberStarts, hasUnplain } = spellings;
  const starting = rowsStarting(cells, numberStarts, LONGEST_RESPELT);
  const notPlain = NOT_PLAIN[rule === 'comma' ? rule : 'point'];
  const rows = hasUnplain ? starting : gatherIntegers(starting, notPlain.find(cells.take(starting)));
  if (rows.length === 0) return rows;
  const own = cells.take(rows);
  const { vector, unparsed } = parseNumbers(own, rule);
  const isLikely = new Uint8Array(rows.length);
  for (const number of numbers) {
    for (let row = 0; row < rows.length; row++) {
      if (Math.abs(vector.estimate(row) - number) <= NEAR * Math.abs(number)) isLikely[row] = 1;
    }
  }
  for (const row of unparsed) isLikely[row] = 1;
  for (const row of IN_NO_NUMBER.find(own)) isLikely[row] = 0;
  return gatherIntegers(rows, rowsWithByte(isLikely, 1, range(0, rows.length)));
}
