// The tokens of JSON. Each `skip` function returns the address after its token, or 0 if there is no such token.
// A zero byte follows the data, so no loop here needs to know where that ends.
import {
  BACKSLASH,
  byteAt,
  CR,
  HIGH_BITS,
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
import { escapeLength, faultInEscape } from './escapes';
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

/** `at` is just after the opening quote. */
// @inline
export function skipString(at: usize): usize {
  at = skipPlain(at);
  return byteAt(at) == QUOTE ? at + 1 : skipRestOfString(at);
}

/** Eight bytes are tested at a time for a quote, a backslash or a control. */
// @inline
function skipPlain(at: usize): usize {
  while (true) {
    const word = load<u64>(at);
    // Flipping bit 1 puts the quote next to the control characters, so one subtraction finds both.
    const quotesOrControls = (word ^ (ONES * 2)) - ONES * 0x21;
    const backslashes = (word ^ (ONES * BACKSLASH)) - ONES;
    const found = (quotesOrControls | backslashes) & ~word & HIGH_BITS;
    if (found != 0) return at + (usize(ctz(found)) >> 3);
    at += 8;
  }
}

/** From its first escape on. In text of another script, most escapes follow another. */
function skipRestOfString(at: usize): usize {
  sawEscape = true;
  do {
    const length = escapeLength(at);
    if (length == 0) return fail(faultInEscape(at));
    at += length;
    if (byteAt(at) != BACKSLASH) at = skipPlain(at);
  } while (byteAt(at) != QUOTE);
  return at + 1;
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

/** Where one was last looked for. */
export let nonFiniteAt: usize = 0;

/** JSON has no `NaN` or `Infinity`, but Python and others write them. */
export function skipNonFinite(at: usize): usize {
  nonFiniteAt = at;
  if (isNotANumber(at)) return at + 3;
  return load<u64>(at) == INFINITY_WORD ? at + 8 : fail(at);
}

export function isNotANumber(at: usize): bool {
  return (load<u32>(at) & 0xffffff) == NAN_WORD;
}
