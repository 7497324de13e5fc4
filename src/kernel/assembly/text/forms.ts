// Brings texts to a form, one character at a time. The kernel carries no Unicode data: it asks about each character
// once, and keeps the answer. A text with a character that depends on its neighbours is listed for TypeScript.
import { allocateZeroed } from '../memory/allocation';
import { byteAt, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { characterInForm } from './host';
import { codePointAt, hasByteFrom, isAscii, widthOf } from './utf8';

/** Every form is made from the composed one, NFC. */
// @shared
export const enum TextForm {
  Composed,
  Lower,
  Upper,
  Folded,
}

/** No form has more than so many bytes for each that the text has. */
// @shared
export const MOST_GROWTH: usize = 3;
/** Nothing composes below U+0300, whose first byte this is. */
const FIRST_COMPOSING: u32 = 0xcc;
const DEPENDS: u64 = 0xff;

// For each form and each 256 code points, the address of their answers. An answer is a word with the bytes, and their
// number in its top byte; it is 0 until it has been asked for.
const PAGES_OF_FORM = 0x2000;
const PAGES = memory.data(4 * 4, 4);

function pagesOf(form: TextForm): usize {
  const slot = PAGES + (form << 2);
  if (load<usize>(slot) == 0) store<usize>(slot, allocateZeroed(PAGES_OF_FORM << 2));
  return load<usize>(slot);
}

// @inline
function answerFor(form: TextForm, pages: usize, point: u32): u64 {
  const page = load<usize>(pages + ((point >> 8) << 2));
  const answer = page == 0 ? 0 : load<u64>(page + ((point & 0xff) << 3));
  return answer != 0 ? answer : ask(form, pages, point);
}

function ask(form: TextForm, pages: usize, point: u32): u64 {
  const slot = pages + ((point >> 8) << 2);
  if (load<usize>(slot) == 0) store<usize>(slot, allocateZeroed(256 << 3));
  const answer = load<usize>(slot) + ((point & 0xff) << 3);
  const length = characterInForm(form, point, answer);
  store<u8>(answer, length == 0 ? u32(DEPENDS) : length, 7);
  return load<u64>(answer);
}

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

function isComposed(at: usize, end: usize): bool {
  const pages = pagesOf(TextForm.Composed);
  for (; at < end; at++) {
    if (byteAt(at) < FIRST_COMPOSING) continue;
    if (answerFor(TextForm.Composed, pages, codePointAt(at)) >> 56 == DEPENDS) return false;
  }
  return true;
}

/** Writes each text in another case to `text`. Lists the rows that it cannot, and returns how many. */
export function changeCase(form: TextForm, spans: usize, rows: usize, text: usize, out: usize, list: usize): usize {
  const firstChanged = i8x16.splat(form == TextForm.Upper ? 0x61 : 0x41);
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    let length = spanLength(spans, row);
    if (isAscii(start, length)) {
      for (let done: usize = 0; done < length; done += 16) {
        const bytes = v128.load(start + done);
        const changes = i8x16.lt_u(i8x16.sub(bytes, firstChanged), i8x16.splat(26));
        v128.store(text + done, v128.xor(bytes, v128.and(changes, i8x16.splat(i8(SPACE)))));
      }
    } else {
      length = writeInForm(form, start, start + length, text);
      if (length == 0) store<usize>(list + (listed++ << 2), row);
    }
    setSpan(out, row, text, length);
    text += length;
  }
  return listed;
}

/** Returns how many bytes it wrote, or 0 if a character depends on its neighbours. */
function writeInForm(form: TextForm, at: usize, end: usize, out: usize): usize {
  const pages = pagesOf(form);
  let written: usize = 0;
  for (; at < end; at += widthOf(byteAt(at))) {
    const answer = answerFor(form, pages, codePointAt(at));
    if (answer >> 56 == DEPENDS) return 0;
    store<u64>(out + written, answer);
    written += usize(answer >> 56);
  }
  return written;
}
