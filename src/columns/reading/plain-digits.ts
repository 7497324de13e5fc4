import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { readNumber } from '../../scalars/number-text.js';
import { Currencies } from './currencies.js';
import { distinctOf } from '../texts/dictionary.js';
import { ByteSet, totalLength } from '../texts/spans.js';
import { CellType, Texts } from '../texts/texts.js';

const MARKS = new ByteSet(/[.,]/);

/** Cells of a column with a decimal comma, with `1.200,50` as `1200.50`. What is no number stays as it is. */
export function inPlainDigits(cells: Texts): Texts {
  return Texts.deferred(cells.length, (rows) => rewritten(rows ? cells.take(rows) : cells), cells.types);
}

function rewritten(cells: Texts): Int32Array {
  const spans = cells.spans();
  if (MARKS.find(cells).length === 0) return spans;
  const out = scratch.integers(spans.length);
  kernel.plainDigits(spans.byteOffset, cells.length, scratch.address(totalLength(spans)), out.byteOffset);
  function restore(row: number): void {
    out[2 * row] = spans[2 * row];
    out[2 * row + 1] = spans[2 * row + 1];
  }
  const { unparsed } = new Currencies().parse(cells, 'comma');
  const { codes, values } = distinctOf(cells.take(unparsed));
  const isOther = values.map((text) => 'reason' in readNumber(text, 'comma'));
  unparsed.forEach((row, index) => isOther[codes[index]] && restore(row));
  if (cells.types?.includes(CellType.Number))
    cells.types.forEach((type, row) => type === CellType.Number && restore(row));
  return out;
}
