// Reads one number with an exponent, thousands separators, brackets or its column's currency.
import { byteAt, COMMA, isDigit, MINUS, PLUS, POINT, SPACE, ZERO } from '../memory/bytes';
import { nonDigits, powerOfTen, valueOfEight, valuesAt } from './digits';
import { currency, currencyLength, MarkRule, rule } from './tiers';
import { sameBytes } from '../memory/vectors';

// What `readFormatted` has read.
export let formattedDigits: u64 = 0;
export let formattedPlaces: i32 = 0;
export let formattedIsNegative = false;

export function readFormatted(at: usize, end: usize, mark: u32): bool {
  const hasBrackets = byteAt(at) == 0x28 && byteAt(end - 1) == 0x29;
  formattedIsNegative = hasBrackets || byteAt(at) == MINUS;
  if (formattedIsNegative || byteAt(at) == PLUS) at++;
  if (hasBrackets) end--;

  const length = end - at;
  if (currencyLength > 0 && at + currencyLength < end) {
    if (sameBytes(at, currency, currencyLength)) {
      at += currencyLength;
      at += spaceAt(at);
      // The point of `kr.50` may belong to the number.
      if (byteAt(at - 1) == POINT) return false;
    } else if (sameBytes(end - currencyLength, currency, currencyLength)) {
      end -= currencyLength;
      end -= spaceAt(end - 1) == 1 ? 1 : spaceAt(end - 2) == 2 ? 2 : 0;
    }
  }

  const mayDoubtPoint = rule == MarkRule.Doubtful || (rule == MarkRule.Unsettled && end - at < length);
  const first = at;
  formattedDigits = 0;
  formattedPlaces = 0;
  at = addDigits(at, end);
  if (at == first) return false;
  const mayGroup = at - first <= 3 && byteAt(first) != ZERO;
  if (mayGroup) at = addGroups(at, end, mark);
  if (at < end && byteAt(at) == mark) {
    const fraction = at + 1;
    at = addDigits(fraction, end);
    formattedPlaces = i32(at - fraction);
    if (formattedPlaces > 100 || (mayDoubtPoint && formattedPlaces == 3 && mayGroup)) return false;
  }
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

/** Passes groups of three digits that all follow one separator. */
function addGroups(at: usize, end: usize, mark: u32): usize {
  const separator = byteAt(at);
  const isOtherMark = separator == (POINT ^ COMMA ^ mark) && rule <= MarkRule.Comma;
  const width: usize = isOtherMark ? 1 : spaceAt(at);
  const first = at;
  while (width > 0 && at + width + 3 <= end && byteAt(at) == separator && (isOtherMark || spaceAt(at) == width)) {
    const next = addDigits(at + width, end);
    // Going back to the separator leaves the cell unparsed.
    if (next != at + width + 3) return first;
    at = next;
  }
  return at;
}

/** The length of the space, no-break space or narrow no-break space here, or 0. */
// @inline
function spaceAt(at: usize): usize {
  if (byteAt(at) == SPACE) return 1;
  if (load<u16>(at) == 0xa0c2) return 2;
  return (load<u32>(at) & 0xffffff) == 0xaf80e2 ? 3 : 0;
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
  return exponent <= 100;
}
