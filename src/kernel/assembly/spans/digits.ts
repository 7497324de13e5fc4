// A first look for cells that may spell a given number, whatever their sign, marks, currency or exponent.
import { byteAt, isDigit, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';

const LOWER_E: u32 = 0x65;

/** Puts a 1 in `marks` for each row whose significant digits are the `count` at `digits`. */
export function markDigits(spans: usize, rows: usize, digits: usize, count: usize, marks: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    if (end > start && hasDigits(start, end, digits, count)) store<u8>(marks + row, 1);
  }
}

function hasDigits(start: usize, end: usize, digits: usize, count: usize): bool {
  let matched: usize = 0;
  let hasBegun = false;
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (isDigit(byte)) {
      hasBegun = true;
      if (matched < count && byte == byteAt(digits + matched)) matched++;
      else if (byte != ZERO || (matched > 0 && matched < count)) return false;
    } else if (hasBegun && (byte | SPACE) == LOWER_E) break;
  }
  return matched == count;
}
