// Prints a column of numbers, in the layout of columns/numbers/numbers.ts, as plain digits.
import { byteAt, MINUS, ONES, POINT, setSpan, spanLength, spanStart, ZERO } from '../memory/bytes';
import { copyOver } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { findLimbs, foundCount, foundLimbs, foundPlace, NumberColumn } from './column';
import { eightDigitsOf } from './digits';
import { LIMB_BYTES, limbAt } from './limbs';
import { printShort } from './print-short';

/** The room that each row has. */
// @shared
const PRINT_ROOM: usize = 48;
/** For a sign and a point. */
const MARGIN: usize = 2;

/** Lists in `unprinted` the rows that are huge or need more room, and returns how many. Missing rows are empty. */
export function printNumbers(
  units: usize,
  scale: i32,
  limbs: usize,
  rows: usize,
  text: usize,
  out: usize,
  unprinted: usize,
): u32 {
  const printsShort = rows > 0 && scale < 16;
  if (printsShort && !printShort(units, scale, rows, text, out)) return 0;
  let count: u32 = 0;
  // The short numbers lie at the start of the room, so the others fill it from its end.
  let roomEnd = text + rows * PRINT_ROOM;
  for (let row: usize = 0; row < rows; row++) {
    const value = load<f64>(units + (row << 3));
    if (printsShort && isFinite(value)) continue;
    const end = roomEnd - 1;
    roomEnd -= PRINT_ROOM;
    const long = limbs + row * LIMB_BYTES;
    if (isFinite(value)) {
      finish(out, row, writeDigits(end, u64(abs(value)), scale + 1), end, scale, value < 0);
    } else if (value == Infinity && u32(-load<i32>(long, 16)) <= 5) {
      printLong(out, row, long, end);
    } else {
      setSpan(out, row, end, 0);
      if (!isNaN(value)) store<u32>(unprinted + (count++ << 2), row);
    }
  }
  return count;
}

/** The room that `printLimbs` needs for the listed rows. */
export function roomForLimbs(a: NumberColumn, list: usize, count: usize): f64 {
  let room: u64 = 0;
  for (let i: usize = 0; i < count; i++) if (findLimbs(a, itemAt(list, i))) room += foundDigits() + MARGIN;
  return f64(room);
}

/** Prints the listed rows that have limbs, however many and at whatever place. Returns how many it leaves in the list. */
export function printLimbs(a: NumberColumn, list: usize, count: usize, text: usize, out: usize): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    if (!findLimbs(a, row)) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    let start = text + MARGIN;
    text = start + foundDigits();
    for (let at = start; at < text; at += 8) store<u64>(at, ONES * ZERO);
    let signs: i64 = 0;
    for (let limb: usize = 0; limb < foundCount; limb++) {
      const at = text - 8 - 7 * (limb + usize(max(foundPlace, 0)));
      store<u64>(at, eightDigitsOf(abs(limbAt(foundLimbs, limb))) | (ONES * ZERO));
      signs |= limbAt(foundLimbs, limb);
    }
    const scale = 7 * max(-foundPlace, 0);
    while (start + 1 < text - usize(scale) && byteAt(start) == ZERO) start++;
    finish(out, row, start, text, scale, signs < 0);
  }
  return listed;
}

/** How many digits the found limbs have, with the zeros between them and the point, and one before them all. */
function foundDigits(): usize {
  return usize(7 * (max(foundPlace + i32(foundCount), 0) - min(foundPlace, 0)) + 1);
}

function printLong(out: usize, row: usize, limbs: usize, end: usize): void {
  const point = end + 7 * load<i32>(limbs, 16);
  let start = point - 1;
  let lastDigits: usize = 0;
  let signs: i64 = 0;
  store<u64>(end - 36, ONES * ZERO);
  for (let i: usize = 0; i < 4; i++) {
    // Each limb has a leading zero, which the next one writes over.
    const at = end - 8 - 7 * i;
    const digits = eightDigitsOf(abs(limbAt(limbs, i)));
    store<u64>(at, digits | (ONES * ZERO));
    start = select<usize>(min(start, at + (usize(ctz(digits)) >> 3)), start, digits != 0);
    lastDigits |= (at + 8 - (usize(clz(digits)) >> 3)) & -(usize(digits != 0) & usize(lastDigits == 0));
    signs |= limbAt(limbs, i);
  }
  // `finish` would drop the trailing zeros one at a time.
  end = max(lastDigits, point);
  finish(out, row, start, end, i32(end - point), signs < 0);
}

/** Writes at least `fewest` digits that end at `end`, and returns where they start. */
// @inline
function writeDigits(end: usize, value: u64, fewest: i32): usize {
  let at = end;
  do {
    const rest = value / 10;
    store<u8>(--at, ZERO + u32(value - rest * 10));
    value = rest;
  } while (value != 0 || i32(end - at) < fewest);
  return at;
}

/** Puts the point before the last `scale` digits, drops trailing zeros and adds the sign. */
// @inline
function finish(out: usize, row: usize, start: usize, end: usize, scale: i32, isNegative: bool): void {
  const point = end - scale;
  while (end > point && byteAt(end - 1) == ZERO) end--;
  if (end > point) {
    for (let at = start; at < point; at++) store<u8>(at - 1, byteAt(at));
    store<u8>(point - 1, POINT);
    start--;
  }
  if (isNegative) store<u8>(--start, MINUS);
  setSpan(out, row, start, end - start);
}

/** Copies printed numbers of `places` places at most, and gives each just so many. */
export function padPlaces(spans: usize, rows: usize, places: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const length = spanLength(spans, row);
    let point = text;
    copyOver(text, spanStart(spans, row), length);
    while (point < text + length && byteAt(point) != POINT) point++;
    const end = length == 0 ? text : point + 1 + places;
    for (let at = text + length; at < end; at++) store<u8>(at, at == point ? POINT : ZERO);
    setSpan(out, row, text, end - text);
    text = end;
  }
}
