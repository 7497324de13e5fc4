// The words of dates: English names of months and days, and the signs that East Asia has after a number.
import { byteAt, isLetter, SPACE } from '../memory/bytes';
import { advance, at, end, NO_FIELD } from './fields';

const MONTHS =
  'january  february march    april    may      june     july     august   septemberoctober  november december ';
const LONGEST: usize = 9;

/** The first three letters of each month, as a word. */
const INITIALS = memory.data(12 * 4, 16);
for (let month: usize = 0; month < 12; month++) {
  store<u32>(INITIALS + (month << 2), letterOf(month, 0) | (letterOf(month, 1) << 8) | (letterOf(month, 2) << 16));
}

// @inline
function letterOf(month: usize, index: usize): u32 {
  return load<u16>(changetype<usize>(MONTHS) + ((month * LONGEST + index) << 1));
}

/** Passes a run of letters, and says whether it is as long as a name can be. */
export function readName(): bool {
  let length: usize = 0;
  while (at + length < end && isLetter(byteAt(at + length))) length++;
  advance(length);
  return length >= 3 && length <= LONGEST;
}

/** Reads a month's name, which may be cut short, in any case. */
export function readMonthName(): u32 {
  const start = at;
  if (!readName()) return NO_FIELD;
  const initials = i32x4.splat((load<u32>(start) & 0xffffff) | 0x202020);
  const early = i16x8.narrow_i32x4_s(
    i32x4.eq(initials, v128.load(INITIALS)),
    i32x4.eq(initials, v128.load(INITIALS, 16)),
  );
  const late = i16x8.narrow_i32x4_s(i32x4.eq(initials, v128.load(INITIALS, 32)), i32x4.splat(0));
  const index = usize(ctz(i8x16.bitmask(i8x16.narrow_i16x8_s(early, late))));
  if (index >= 12) return NO_FIELD;
  for (let i: usize = 3; start + i < at; i++) if ((byteAt(start + i) | SPACE) != letterOf(index, i)) return NO_FIELD;
  return u32(index) + 1;
}

/** Passes `st`, `nd`, `rd` or `th`. */
export function takeOrdinal(): bool {
  const letters = u32(load<u16>(at));
  const isOrdinal = at + 2 <= end && (letters == 0x7473 || letters == 0x646e || letters == 0x6472 || letters == 0x6874);
  if (isOrdinal) advance(2);
  return isOrdinal;
}

// Each has the three bytes of a Han sign in its lower half, and those of the Hangul one in its upper.
/** 年 and 년. */
export const YEAR_SIGNS: u64 = 0x8485eb_00b4b9e5;
/** 月 and 월. */
export const MONTH_SIGNS: u64 = 0x949bec_00889ce6;
/** 日 and 일. */
export const DAY_SIGNS: u64 = 0xbc9dec_00a597e6;

export function takeUnit(signs: u64): bool {
  const bytes = load<u32>(at) & 0xffffff;
  const isSign = at + 3 <= end && (bytes == u32(signs) || bytes == u32(signs >> 32));
  if (isSign) advance(3);
  return isSign;
}
