// Parses a column of cells into the layout of columns/numbers/numbers.ts, in tiers: each takes the cells of its form and lists
// the rest for the next. What is left is for TypeScript, so this may be stricter than scalars/number-text.ts but never
// more lenient.
import { byteAt, MINUS, POINT, spanLength, spanStart, ZERO } from '../memory/bytes';
import { halvesOf, leadingDigits, nonDigits, powerOfTen, rightAligned, valueOfEight, valuesAt } from './digits';
import { CellType } from '../json/cells';
import { formattedDigits, formattedIsNegative, formattedPlaces, readFormatted } from './formatted';
import { parseFixed } from './fixed';
import { FLOATING_BYTES, parseFloating } from './floating';
import { parseLong } from './long';
import { columnMark, MarkRule, Parse, rule, setNumber } from './tiers';
import { itemAt, keepNotEmpty } from '../selection/selection';
import { firstBytes } from '../memory/vectors';

/** Returns false if it had to raise the scale, and must be called again. */
export function parseNumbers(parse: Parse): bool {
  parse.listed = parse.empty = parse.long = 0;
  if (parse.rows == 0) return true;
  const scale = parse.scale;
  if (!parseFixed(parse) && !parseLong(parse)) {
    for (; parse.listed < parse.rows; parse.listed++) store<usize>(parse.list + (parse.listed << 2), parse.listed);
  }
  takeEmpty(parse);
  parseFloating(parse);
  if (parse.scale == scale) parsePlain(parse);
  if (parse.scale == scale) parseFormatted(parse);
  return parse.scale == scale;
}

/** Every listed row is missing until a tier takes it. */
function takeEmpty(parse: Parse): void {
  const count = parse.listed;
  if (count == 0) return;
  for (let i: usize = 0; i < count; i++) store<f64>(parse.units + (itemAt(parse.list, i) << 3), NaN);
  parse.listed = keepNotEmpty(parse.spans, parse.list, count, parse.list);
  parse.empty = count - parse.listed;
}

/** Takes the listed cells of up to 19 digits that are too long for the tier before. */
function parsePlain(parse: Parse): void {
  const spans = parse.spans;
  const list = parse.list;
  const count = parse.listed;
  const mark = columnMark();
  const doubtfulPlaces: usize = rule == MarkRule.Doubtful ? 3 : 100;
  if (count == 0) return;

  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(list, i);
    if (spanLength(spans, row) <= FLOATING_BYTES) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const isNegative = byteAt(spanStart(spans, row)) == MINUS;
    const start = spanStart(spans, row) + usize(isNegative);
    const end = spanStart(spans, row) + spanLength(spans, row);
    const values = valuesAt(start);
    let wholeDigits = leadingDigits(values);
    let digits = valueOfEight(rightAligned(values, wholeDigits));
    if (wholeDigits == 8 && byteAt(start + 8) - ZERO < 10) {
      const more = leadingDigits(valuesAt(start + 8));
      digits = digits * powerOfTen(more) + valueOfEight(rightAligned(valuesAt(start + 8), more));
      wholeDigits += more;
    }
    if (wholeDigits == 16 && end - start > 16) {
      const more = leadingDigits(valuesAt(start + 16));
      if (more > 0) digits = digits * powerOfTen(more) + valueOfEight(rightAligned(valuesAt(start + 16), more));
      wholeDigits += more;
    }
    let faults = u64(wholeDigits - 1 >= 19);
    let places: usize = 0;

    if (start + wholeDigits != end) {
      places = end - start - wholeDigits - 1;
      faults |= u64(byteAt(start + wholeDigits) ^ mark) | u64(places - 1 >= 24) | u64(places == doubtfulPlaces);
      // The fraction is read as its last 16 digits and the up to eight before them.
      const beyond = (places - 16) & -usize(places > 16) & 15;
      const tail = v128.andnot(
        v128.xor(v128.load(end - 16), i8x16.splat(i8(ZERO))),
        firstBytes((16 + beyond - places) & 15),
      );
      const head = rightAligned(valuesAt(start + wholeDigits + 1), beyond) & -u64(beyond != 0);
      const halves = halvesOf(tail);
      const top = valueOfEight(head);
      faults |= nonDigits(head) | u64(v128.any_true(i8x16.sub_sat_u(tail, i8x16.splat(9)))) | u64(top >= 1000);
      faults |= u64(digits != 0) & u64(wholeDigits + places > 19);
      digits = digits * powerOfTen(places & 31) + (top * 100_000_000 + u64(u32(halves))) * 100_000_000 + (halves >> 32);
    }
    if (faults != 0) store<usize>(list + (listed++ << 2), row);
    else if (!setNumber(parse, row, digits, i32(places), isNegative)) return;
  } while (++i < count);
  parse.listed = listed;
}

function parseFormatted(parse: Parse): void {
  const count = parse.listed;
  parse.listed = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(parse.list, i);
    const start = spanStart(parse.spans, row);
    const length = spanLength(parse.spans, row);
    const isLiteral = parse.types != 0 && byteAt(parse.types + row) == CellType.Number;
    if (!readFormatted(start, start + length, isLiteral ? POINT : columnMark()))
      store<usize>(parse.list + (parse.listed++ << 2), row);
    else if (!setNumber(parse, row, formattedDigits, formattedPlaces, formattedIsNegative)) return;
  }
}
