// Reads one number with an exponent, thousands separators, padding, or a sign of any kind.
import { byteAt, COMMA, isDigit, MINUS, PLUS, POINT, SPACE, spaceAt, ZERO } from '../memory/bytes';
import { nonDigits, powerOfTen, valueOfEight, valuesAt } from './digits';
import { MarkRule, rule } from './tiers';
import { FARTHEST_PLACE } from './total';

// What `readFormatted` has read.
export let formattedDigits: u64 = 0;
export let formattedPlaces: i32 = 0;
export let formattedIsNegative = false;

const APOSTROPHE: u32 = 0x27;
/** U+2212. */
const MINUS_SIGN: u32 = 0x9288e2;

export function readFormatted(at: usize, end: usize, mark: u32): bool {
  while (at < end && byteAt(at) == SPACE) at++;
  while (at < end && byteAt(end - 1) == SPACE) end--;
  // After a mark, a dash stands for no cents.
  if (at + 2 < end && byteAt(end - 1) == MINUS && byteAt(end - 2) == mark && isDigit(byteAt(end - 3))) end--;
  formattedIsNegative = true;
  if (byteAt(at) == 0x28 && byteAt(end - 1) == 0x29) return readSize(at + 1, end - 1, mark);
  if (byteAt(at) == MINUS) return readSize(at + 1, end, mark);
  if ((load<u32>(at) & 0xffffff) == MINUS_SIGN) return readSize(at + 3, end, mark);
  if (byteAt(end - 1) == MINUS) return isDigit(byteAt(end - 2)) && readSize(at, end - 1, mark);
  formattedIsNegative = false;
  return readSize(at + usize(byteAt(at) == PLUS), end, mark);
}

function readSize(first: usize, end: usize, mark: u32): bool {
  formattedDigits = 0;
  formattedPlaces = 0;
  let at = addDigits(first, end);
  const wholeDigits = at - first;
  const mayGroup = wholeDigits - 1 < 3 && byteAt(first) != ZERO;
  if (mayGroup) at = addGroups(at, end, mark, wholeDigits);
  if (at < end && byteAt(at) == mark) {
    const fraction = at + 1;
    at = addDigits(fraction, end);
    formattedPlaces = i32(at - fraction);
    if (formattedPlaces > 100 || (rule == MarkRule.Doubtful && formattedPlaces == 3 && mayGroup)) return false;
  }
  if (wholeDigits == 0 && formattedPlaces == 0) return false;
  return at == end || (at < end && readExponent(at, end));
}

/** Stops early, at a digit, if the number would pass 19 digits. */
// @inline
function addDigits(at: usize, end: usize): usize {
  let digits = formattedDigits;
  for (; at + 8 <= end && nonDigits(valuesAt(at)) == 0 && digits < powerOfTen(11); at += 8)
    digits = digits * 100_000_000 + valueOfEight(valuesAt(at));
  for (; at < end && isDigit(byteAt(at)) && digits < powerOfTen(18); at++) digits = digits * 10 + (byteAt(at) - ZERO);
  formattedDigits = digits;
  return at;
}

/** Passes groups of three digits that all follow one separator, or as in India, groups of two and then one of three. */
function addGroups(first: usize, end: usize, mark: u32, leading: usize): usize {
  const separator = byteAt(first);
  const isOtherMark = separator == (POINT ^ COMMA ^ mark) && rule <= MarkRule.Comma;
  const isOneByte = isOtherMark || separator == APOSTROPHE;
  const width: usize = isOneByte ? 1 : spaceAt(first);
  let at = first;
  if (isOtherMark && separator == COMMA && leading <= 2) {
    while (at + 3 < end && byteAt(at + 3) == COMMA && addDigits(at + 1, end) == at + 3) at += 3;
    // Going back to the first separator leaves the cell unparsed.
    if (at + 3 < end && byteAt(at + 3) == COMMA) return first;
    if (at > first) return addDigits(at + 1, end) == at + 4 ? at + 4 : first;
  }
  while (width > 0 && at + width + 3 <= end && byteAt(at) == separator && (isOneByte || spaceAt(at) == width)) {
    const next = addDigits(at + width, end);
    if (next != at + width + 3) return first;
    at = next;
  }
  return at;
}

function readExponent(at: usize, end: usize): bool {
  if ((byteAt(at++) | SPACE) != 0x65) return false;
  const isNegative = byteAt(at) == MINUS;
  if (isNegative || byteAt(at) == PLUS) at++;
  if (at >= end || end - at > 3) return false;
  let exponent = 0;
  for (; at < end; at++) {
    if (!isDigit(byteAt(at))) return false;
    exponent = exponent * 10 + i32(byteAt(at) - ZERO);
  }
  formattedPlaces += isNegative ? exponent : -exponent;
  return abs(formattedPlaces) <= 7 * FARTHEST_PLACE;
}
