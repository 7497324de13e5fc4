import { HIDDEN, visible } from '../../base/text.js';
import { suspectsIn, withRewritten } from '../../columns/texts/lines.js';
import { ByteSet } from '../../columns/texts/spans.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { heap, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { widthsOf } from './column-widths.js';

/** A long fraction keeps this many places, or this many digits after its leading zeros. */
const PLACES = 4;
const ZERO = 0x30;
/** The first bytes of the hidden characters. */
const MAY_HIDE = new ByteSet(/[^ -~\x80-\xff]|[\xc2\xd8\xe2]/);

/** A batch's cells of one column, as a table shows them. It lives no longer than its scratch memory. */
export interface Shown {
  texts: Texts;
  /** 1 where digits were dropped, so that `…` follows the text. The two measures below count it. */
  isShortened: Int32Array;
  widths: Int32Array;
  /** The width from a closing fraction's point on. */
  tails: Int32Array;
  /** Near each number's value, and NaN for what is none. */
  values: Float64Array;
}

export function shown(cells: Texts, shortensFractions: boolean): Shown {
  const { length } = cells;
  const texts = withRewritten(cells, suspectsIn(cells, MAY_HIDE, HIDDEN), visible);
  const [widths, tails, values] = [widthsOf(texts), scratch.integers(length), scratch.doubles(length)];
  kernel.measureNumerals(texts.spans().byteOffset, length, tails.byteOffset, values.byteOffset);
  for (let row = 0; row < length; row++) if (cells.typeAt(row) === CellType.Text) values[row] = NaN;

  const whole = { texts, isShortened: scratch.integers(length).fill(0), widths, tails, values };
  return shortensFractions ? shortened(whole) : whole;
}

/** What is left is never rounded, so every digit shown is true. */
function shortened(whole: Shown): Shown {
  const { isShortened, widths, tails, values } = whole;
  const spans = scratch.integers(2 * widths.length);
  spans.set(whole.texts.spans());
  const bytes = heap();
  for (let row = 0; row < widths.length; row++) {
    const places = tails[row] - 1;
    if (places <= PLACES + 2 || Number.isNaN(values[row])) continue;
    const first = spans[2 * row] + spans[2 * row + 1] - places;
    let zeros = 0;
    if (Math.abs(values[row]) < 1) while (zeros < places && bytes[first + zeros] === ZERO) zeros++;
    const dropped = places - PLACES - zeros;
    if (dropped <= 2) continue;
    spans[2 * row + 1] -= dropped;
    widths[row] -= dropped - 1;
    tails[row] -= dropped - 1;
    isShortened[row] = 1;
  }
  return { ...whole, texts: Texts.ofSpans(spans) };
}
