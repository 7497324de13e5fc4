import { COLON, lengthOf, setSpan, spanAt, startOf, ZERO } from '../memory/bytes';
import { firstBytes, matches } from '../memory/vectors';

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
      const areOpeningZeros = v128.andnot(matches(bytes, ZERO), areDigits(before));
      const areMasked = v128.andnot(areDigits(bytes), v128.or(areOpeningZeros, matches(before, COLON)));
      v128.store(text + done, v128.bitselect(i8x16.splat(i8(ZERO + 1)), bytes, areMasked));
    }
    setSpan(out, row, text, lengthOf(span));
    text += lengthOf(span);
  }
}

// @inline
function areDigits(bytes: v128): v128 {
  return i8x16.le_u(i8x16.sub(bytes, i8x16.splat(i8(ZERO))), i8x16.splat(9));
}
