// Finds the cells that are markers of a missing value. The kernel lists the likely ones, and each text is judged once.
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { Markers, type TextMarkers } from '../../scalars/markers.js';
import { rowsWithByte } from '../rows/selection.js';
import { distinctOf } from '../texts/dictionary.js';
import { CellType, Texts } from '../texts/texts.js';

/** The cells, with those that are markers emptied. */
export function unmarked(cells: Texts, markers: TextMarkers): Texts {
  return cells.changed((own) => {
    const marked = markedRows(own, markers);
    return marked.length > 0 ? own.withRows(marked, Texts.filled(marked.length, '')) : own;
  });
}

export function markedRows(cells: Texts, markers: TextMarkers): Int32Array {
  const likely = likelyRows(cells, markers);
  if (likely.length === 0) return likely;
  const { codes, values } = distinctOf(cells.take(likely));
  const asText = values.map((text) => markers.has(text));
  const asLiteral = cells.types && markers instanceof Markers ? values.map((text) => markers.has(text, true)) : asText;
  if (!asText.includes(false) && !asLiteral.includes(false)) return likely;
  const marked = scratch.integers(likely.length);
  let count = 0;
  for (let index = 0; index < likely.length; index++) {
    const isMarker = cells.typeAt(likely[index]) === CellType.Number ? asLiteral : asText;
    if (isMarker[codes[index]]) marked[count++] = likely[index];
  }
  return marked.subarray(0, count);
}

/** The rows that are short and start as a marker does, and those that have the digits of one. */
function likelyRows(cells: Texts, markers: TextMarkers): Int32Array {
  const { firstBytes, longest, digits } = markers.spellings;
  const column = [cells.spans().byteOffset, cells.length] as const;
  const out = scratch.address(cells.length * 4);
  const short = integersAt(out, kernel.findShort(...column, longest, scratch.place(firstBytes), out));
  if (!(markers instanceof Markers) || digits.length === 0) return short;

  const isLikely = scratch.bytes(cells.length).fill(0);
  for (let index = 0; index < short.length; index++) isLikely[short[index]] = 1;
  for (const own of digits) kernel.markDigits(...column, scratch.place(own), own.length, isLikely.byteOffset);
  return rowsWithByte(isLikely, 1, range(0, cells.length));
}
