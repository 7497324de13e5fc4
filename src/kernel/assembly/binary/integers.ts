// Reads a column of binary integers into the layout of columns/numbers/numbers.ts. A span holds one, and is empty for a null.
import { byteAt, endOf, spanAt, spanLength, spanStart, startOf } from '../memory/bytes';
import { isShort } from '../numbers/arithmetic';
import { Parse, setNumber } from '../numbers/tiers';

// @shared
const enum IntegerForm {
  /** Four or eight bytes, lowest first. */
  Signed,
  Unsigned,
  /** Any number of bytes, highest first, in two's complement. */
  BigEndian,
}

/** Each is over 10^`places`. It lists those beyond 64 bits, and returns false if it must be called again. */
export function decodeIntegers(parse: Parse, form: IntegerForm, places: i32): bool {
  parse.listed = parse.empty = parse.long = 0;
  const isUsual = form == IntegerForm.Signed && places == parse.scale && parse.rows > 0;
  for (let row: usize = isUsual ? copyShortWords(parse) : 0; row < parse.rows; row++) {
    const start = spanStart(parse.spans, row);
    const length = spanLength(parse.spans, row);
    if (length == 0 || (form == IntegerForm.BigEndian && !fitsWord(start, length))) {
      store<f64>(parse.units + (row << 3), NaN);
      if (length == 0) parse.empty++;
      else store<usize>(parse.list + (parse.listed++ << 2), row);
      continue;
    }
    let value = load<i64>(start);
    if (form == IntegerForm.BigEndian) value = bigEndianAt(start, length);
    else if (length == 4) value = form == IntegerForm.Signed ? i64(i32(value)) : i64(u32(value));
    const isNegative = form != IntegerForm.Unsigned && value < 0;
    if (!setNumber(parse, row, u64(isNegative ? -value : value), places, isNegative)) return false;
  }
  return true;
}

/** Takes signed words that are their own units, and nulls, and returns the first row that has anything else. */
function copyShortWords(parse: Parse): usize {
  const spans = parse.spans;
  const units = parse.units;
  const rows = parse.rows;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const length = endOf(span) - startOf(span);
    const spare = i64(8 - length) << 3;
    const value = f64((load<i64>(startOf(span)) << spare) >> spare);
    if (!isShort(value)) break;
    store<f64>(units + (row << 3), length == 0 ? NaN : value);
    if (length == 0) parse.empty++;
  } while (++row < rows);
  return row;
}

function bigEndianAt(start: usize, length: usize): i64 {
  const spare: usize = length < 8 ? 8 - length : 0;
  return bswap<i64>(load<i64>(start + length + spare - 8)) >> i64(spare << 3);
}

function fitsWord(start: usize, length: usize): bool {
  const sign = u32(bigEndianAt(start, length) >> 63) & 0xff;
  for (let at = start; at + 8 < start + length; at++) if (byteAt(at) != sign) return false;
  return true;
}
