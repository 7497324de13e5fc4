// Brings texts to a form, one character at a time. One with a character that depends on its neighbours is listed for TypeScript.
import { byteAt, FIELD_BREAK, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { areWithin, firstBytes } from '../memory/vectors';
import { answerFor, isUnsure, pagesOf, TextForm } from './characters';
import { CAPITAL_SIGMA, loweredSigma } from './sigma';
import { codePointAt, FIRST_COMPOSING, hasByteFrom, isAscii, leadsAt, widthOf } from './utf8';

/** No form has more than so many bytes for each that the text has. */
// @shared
export const MOST_GROWTH: usize = 3;

/** Lists the rows that may not be in NFC, and returns how many. */
export function listUncomposed(spans: usize, rows: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const length = spanLength(spans, row);
    if (hasByteFrom(start, length, FIRST_COMPOSING) && !isComposed(start, start + length))
      store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

/** The next 16 bytes, with zeros from `end` on. */
// @inline
function bytesUpTo(at: usize, end: usize): v128 {
  return v128.and(v128.load(at), firstBytes(min<usize>(end - at, 16)));
}

/** A bit for each first byte of a character that NFC may change. Basic Cyrillic, Han and most Hangul are none. */
// @inline
function doubtfulLeads(bytes: v128): i32 {
  const stable = v128.or(
    areWithin(bytes, 0xcf, 0xd1),
    v128.or(areWithin(bytes, 0xe4, 0xe9), areWithin(bytes, 0xeb, 0xed)),
  );
  return i8x16.bitmask(v128.andnot(areWithin(bytes, FIRST_COMPOSING, FIELD_BREAK - 1), stable));
}

export function isComposed(start: usize, end: usize): bool {
  const pages = pagesOf(TextForm.Composed);
  let previous: u64 = 0;
  for (let at = start; at < end; at += 16) {
    for (let leads = doubtfulLeads(bytesUpTo(at, end)); leads != 0; leads &= leads - 1) {
      const answer = answerFor(TextForm.Composed, pages, codePointAt(at + usize(ctz(leads))));
      if (isUnsure(answer, previous)) return false;
      previous = answer;
    }
  }
  return true;
}

/** Writes each text in another case to `text`. Lists the rows that it cannot, and returns how many. */
export function changeCase(form: TextForm, spans: usize, rows: usize, text: usize, out: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const length = writeInCase(form, spanStart(spans, row), spanLength(spans, row), text);
    if (length == 0 && spanLength(spans, row) != 0) store<usize>(list + (listed++ << 2), row);
    setSpan(out, row, text, length);
    text += length;
  }
  return listed;
}

/** Returns how many bytes it wrote, which is none if a character depends on its neighbours. */
// @inline
export function writeInCase(form: TextForm, start: usize, length: usize, out: usize): usize {
  const firstChanged = i8x16.splat(form == TextForm.Upper ? 0x61 : 0x41);
  for (let done: usize = 0; done < length; done += 16) {
    const bytes = v128.load(start + done);
    const changes = i8x16.lt_u(i8x16.sub(bytes, firstChanged), i8x16.splat(26));
    v128.store(out + done, v128.xor(bytes, v128.and(changes, i8x16.splat(i8(SPACE)))));
  }
  if (isAscii(start, length) || changeInPlace(form, start, start + length, out)) return length;
  return writeInForm(form, start, start + length, out);
}

/** Changes the characters beyond ASCII in a copy at `out`, so long as each keeps its width. */
function changeInPlace(form: TextForm, start: usize, end: usize, out: usize): bool {
  const pages = pagesOf(form);
  let previous: u64 = 0;
  for (let at = start; at < end; at += 16) {
    for (let leads = leadsAt(at, end); leads != 0; leads &= leads - 1) {
      const lead = at + usize(ctz(leads));
      const answer = answerFor(form, pages, codePointAt(lead));
      const width = widthOf(byteAt(lead));
      const copy = out + (lead - start);
      if (isUnsure(answer, previous) || (usize(answer >> 56) & 7) != width) {
        const isSigma = form == TextForm.Lower && load<u16>(lead) == CAPITAL_SIGMA;
        const sigma = isSigma ? loweredSigma(start, lead, end) : 0;
        if (sigma == 0) return false;
        store<u16>(copy, sigma);
        previous = 0;
        continue;
      }
      store<u16>(copy, u16(answer));
      store<u16>(copy + width - 2, u16(answer >> u64((width - 2) << 3)));
      previous = answer;
    }
  }
  return true;
}

/** Returns how many bytes it wrote, or 0 if a character depends on its neighbours. */
function writeInForm(form: TextForm, at: usize, end: usize, out: usize): usize {
  const pages = pagesOf(form);
  let written: usize = 0;
  for (let previous: u64 = 0; at < end; at += widthOf(byteAt(at))) {
    const answer = answerFor(form, pages, codePointAt(at));
    if (isUnsure(answer, previous)) return 0;
    store<u64>(out + written, answer);
    written += usize(answer >> 56) & 7;
    previous = answer;
  }
  return written;
}
