// Looks at cells as a table shows numbers: in plain digits, with their points in line.
import { byteAt, MINUS, POINT, spanLength, spanStart, ZERO } from '../memory/bytes';

/**
 * For each cell, `tails` gets the length of a closing point and its digits, or 0; and `values` gets a double near its
 * value if it is plain digits, or else NaN.
 */
export function measureNumerals(spans: usize, rows: usize, tails: usize, values: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    let fraction = end;
    while (fraction > start && isDigit(fraction - 1)) fraction--;
    const point = fraction > start && fraction < end && byteAt(fraction - 1) == POINT ? fraction - 1 : end;
    store<u32>(tails + (row << 2), end - point);
    store<f64>(values + (row << 3), valueOf(start, point, end));
  }
}

// @inline
function isDigit(at: usize): bool {
  return u32(byteAt(at) - ZERO) < 10;
}

// @inline
function valueOf(start: usize, point: usize, end: usize): f64 {
  const first = start + usize(start < end && byteAt(start) == MINUS);
  if (first >= point) return NaN;
  let value: f64 = 0;
  for (let at = first; at < point; at++) {
    if (!isDigit(at)) return NaN;
    value = value * 10 + f64(byteAt(at) - ZERO);
  }
  let power: f64 = 1;
  for (let at = point + 1; at < end && value < 1e18; at++) {
    value = value * 10 + f64(byteAt(at) - ZERO);
    power *= 10;
  }
  return (first > start ? -value : value) / power;
}
