// The tokens of JSON. Each `skip` function returns the address after its token, or 0 if there is no such token.
// A zero byte follows the data, so no loop here needs to know where that ends.
import {
  BACKSLASH,
  byteAt,
  CR,
  HIGH_BITS,
  isDigit,
  LF,
  MINUS,
  ONES,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  TAB,
  ZERO,
} from '../memory/bytes';
import { leadingDigits, valuesAt } from '../numbers/digits';
import { ScanIssue } from '../scan/scan';

export const OPEN_OBJECT: u32 = 0x7b;
export const CLOSE_OBJECT: u32 = 0x7d;
export const OPEN_ARRAY: u32 = 0x5b;
export const CLOSE_ARRAY: u32 = 0x5d;

export let failure: ScanIssue = ScanIssue.BrokenJson;
export let failedAt: usize = 0;
/** Set by a string that has an escape. Whoever needs to know clears it first. */
export let sawEscape = false;

export function clearEscape(): void {
  sawEscape = false;
}

export function fail(at: usize, kind: ScanIssue = ScanIssue.BrokenJson): usize {
  failure = kind;
  failedAt = at;
  return 0;
}

// @inline
export function isWhitespace(byte: u32): bool {
  return (u32(byte == SPACE) | u32(byte == LF) | u32(byte == CR) | u32(byte == TAB)) != 0;
}

// @inline
export function skipWhitespace(at: usize): usize {
  if (byteAt(at) > SPACE) return at;
  while (isWhitespace(byteAt(at))) at++;
  return at;
}

/** `at` is just after the opening quote. Eight bytes are tested at a time for a quote, a backslash or a control. */
// @inline
export function skipString(at: usize): usize {
  while (true) {
    const word = load<u64>(at);
    // Flipping bit 1 puts the quote next to the control characters, so one subtraction finds both.
    const quotesOrControls = (word ^ (ONES * 2)) - ONES * 0x21;
    const backslashes = (word ^ (ONES * BACKSLASH)) - ONES;
    const found = (quotesOrControls | backslashes) & ~word & HIGH_BITS;
    if (found == 0) {
      at += 8;
      continue;
    }
    at += usize(ctz(found)) >> 3;
    if (byteAt(at) == QUOTE) return at + 1;
    at = skipEscape(at);
    if (at == 0) return 0;
  }
}

export function skipEscape(at: usize): usize {
  if (byteAt(at) != BACKSLASH) return fail(at);
  sawEscape = true;
  if (byteAt(at + 1) != 0x75) return escapedByte(byteAt(at + 1)) != 0 ? at + 2 : fail(at + 1);
  for (let i: usize = 2; i < 6; i++) {
    if (hexDigit(byteAt(at + i)) < 0) return fail(at + i);
  }
  return at + 6;
}

function escapedByte(letter: u32): u32 {
  if (letter == QUOTE || letter == BACKSLASH || letter == 0x2f) return letter;
  if (letter == 0x6e) return LF;
  if (letter == 0x72) return CR;
  if (letter == 0x74) return TAB;
  if (letter == 0x62) return 0x08;
  return letter == 0x66 ? 0x0c : 0;
}

function hexDigit(byte: u32): i32 {
  if (isDigit(byte)) return byte - ZERO;
  const letter = (byte | SPACE) - 0x61;
  return letter < 6 ? letter + 10 : -1;
}

// @inline
function skipDigits(at: usize): usize {
  while (true) {
    const count = leadingDigits(valuesAt(at));
    at += count;
    if (count < 8) return at;
  }
}

/** Most numbers have no sign and no exponent, and each of their parts ends within one word. */
// @inline
export function skipNumber(at: usize): usize {
  const values = valuesAt(at);
  let count = leadingDigits(values);
  // Only a lone digit may be a zero.
  if (count - 1 >= (u8(values) == 0 ? 1 : 7)) return skipAnyNumber(at);
  let following = u32(u8(values >> (count << 3))) ^ ZERO;
  if (following == POINT) {
    const fraction = valuesAt(at + count + 1);
    const places = leadingDigits(fraction);
    if (places - 1 >= 7) return skipAnyNumber(at);
    following = u32(u8(fraction >> (places << 3))) ^ ZERO;
    count += places + 1;
  }
  return (following | SPACE) == 0x65 ? skipAnyNumber(at) : at + count;
}

function skipAnyNumber(at: usize): usize {
  let end = skipDigits(at);
  if (end == at && byteAt(at) == MINUS) end = skipDigits(++at);
  if (u32(end == at) | (u32(end > at + 1) & u32(byteAt(at) == ZERO))) return skipNonFinite(at);
  if (byteAt(end) == POINT) {
    at = end + 1;
    end = skipDigits(at);
    if (end == at) return fail(at);
  }
  if ((byteAt(end) | SPACE) == 0x65) {
    at = end + 1 + usize(byteAt(end + 1) == MINUS || byteAt(end + 1) == PLUS);
    end = skipDigits(at);
    if (end == at) return fail(at);
  }
  return end;
}

const TRUE_WORD: u32 = 0x65757274;
export const NULL_WORD: u32 = 0x6c6c756e;
const FALS_WORD: u32 = 0x736c6166;

// @inline
export function skipWord(at: usize): usize {
  const word = load<u32>(at);
  if (word == TRUE_WORD || word == NULL_WORD) return at + 4;
  return word == FALS_WORD && byteAt(at + 4) == 0x65 ? at + 5 : skipNonFinite(at);
}

const NAN_WORD: u32 = 0x4e614e;
const INFINITY_WORD: u64 = 0x7974696e69666e49;

/** JSON has no `NaN` or `Infinity`, but Python and others write them. */
export function skipNonFinite(at: usize): usize {
  if (isNotANumber(at)) return at + 3;
  return load<u64>(at) == INFINITY_WORD ? at + 8 : fail(at);
}

export function isNotANumber(at: usize): bool {
  return (load<u32>(at) & 0xffffff) == NAN_WORD;
}

/** Set when `unescape` meets half of a surrogate pair, which it writes as bytes that are not UTF-8. */
export let sawLoneSurrogate = false;

/** Writes a valid string's content without its escapes, which never makes it longer. Returns where that ends. */
export function unescape(at: usize, end: usize, out: usize): usize {
  sawLoneSurrogate = false;
  while (at < end) {
    if (byteAt(at) != BACKSLASH) {
      store<u8>(out++, byteAt(at++));
    } else if (byteAt(at + 1) != 0x75) {
      store<u8>(out++, escapedByte(byteAt(at + 1)));
      at += 2;
    } else {
      let point = codeUnit(at + 2);
      at += 6;
      if (point >> 10 == 0x36 && load<u16>(at) == 0x755c && codeUnit(at + 2) >> 10 == 0x37) {
        point = 0x10000 + ((point & 0x3ff) << 10) + (codeUnit(at + 2) & 0x3ff);
        at += 6;
      }
      if (point >> 11 == 0x1b) sawLoneSurrogate = true;
      out = writeUtf8(point, out);
    }
  }
  return out;
}

function codeUnit(at: usize): u32 {
  let unit: u32 = 0;
  for (let i: usize = 0; i < 4; i++) unit = (unit << 4) | hexDigit(byteAt(at + i));
  return unit;
}

function writeUtf8(point: u32, out: usize): usize {
  const following: u32 = u32(point >= 0x80) + u32(point >= 0x800) + u32(point >= 0x10000);
  const lead: u32 = following == 0 ? 0 : 0xff80 >> following;
  store<u8>(out++, lead | (point >> (6 * following)));
  for (let left = following; left > 0; left--) store<u8>(out++, 0x80 | ((point >> (6 * (left - 1))) & 0x3f));
  return out;
}
