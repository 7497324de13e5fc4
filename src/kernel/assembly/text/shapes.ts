import { COLON, lengthOf, setSpan, spanAt, startOf, ZERO } from '../memory/bytes';
import { areWithin, firstBytes, matches } from '../memory/vectors';

const NINE: u32 = ZERO + 9;

/**
 * Copies texts with a 1 for each digit that is no opening zero and follows no colon. Many texts have one such shape, and
 * it is a measure of whatever forms they are.
 */
export function writeShapes(spans: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const span = spanAt(spans, row);
    for (let done: usize = 0; done < lengthOf(span); done += 16) {
      const bytes = v128.load(startOf(span) + done);
      const before = v128.andnot(v128.load(startOf(span) + done - 1), firstBytes(usize(done == 0)));
      const areOpeningZeros = v128.andnot(matches(bytes, ZERO), areWithin(before, ZERO, NINE));
      const areMasked = v128.andnot(areWithin(bytes, ZERO, NINE), v128.or(areOpeningZeros, matches(before, COLON)));
      v128.store(text + done, v128.bitselect(i8x16.splat(i8(ZERO + 1)), bytes, areMasked));
    }
    setSpan(out, row, text, lengthOf(span));
    text += lengthOf(span);
  }
}
