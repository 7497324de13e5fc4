// What each character becomes in each form. The kernel carries no Unicode data: it asks once, and keeps the answer.
import { allocateZeroed } from '../memory/allocation';
import { characterInForm } from './host';

/** Every form is made from the composed one, NFC. */
// @shared
export const enum TextForm {
  Composed,
  Lower,
  Upper,
  Folded,
}

// @shared
const ORDERED_MARK: u32 = 8;
const DEPENDS: u32 = 16;

// For each form and each 256 code points, the address of their answers. An answer is a word with the bytes, and their
// number and traits in its top byte; it is 0 until it has been asked for.
const PAGES_OF_FORM = 0x2000;
const PAGES = memory.data(4 * 4, 4);

export function pagesOf(form: TextForm): usize {
  const slot = PAGES + (form << 2);
  if (load<usize>(slot) == 0) store<usize>(slot, allocateZeroed(PAGES_OF_FORM << 2));
  return load<usize>(slot);
}

// @inline
export function answerFor(form: TextForm, pages: usize, point: u32): u64 {
  const page = load<usize>(pages + ((point >> 8) << 2));
  const answer = page == 0 ? 0 : load<u64>(page + ((point & 0xff) << 3));
  return answer != 0 ? answer : ask(form, pages, point);
}

function ask(form: TextForm, pages: usize, point: u32): u64 {
  const slot = pages + ((point >> 8) << 2);
  if (load<usize>(slot) == 0) store<usize>(slot, allocateZeroed(256 << 3));
  const answer = load<usize>(slot) + ((point & 0xff) << 3);
  const length = characterInForm(form, point, answer);
  store<u8>(answer, length == 0 ? DEPENDS : length, 7);
  return load<u64>(answer);
}

/** Whether a character with this answer is left to TypeScript. Two marks in a row may be out of order. */
// @inline
export function isUnsure(answer: u64, previous: u64): bool {
  return (u32(answer >> 56) & (DEPENDS | (u32(previous >> 56) & ORDERED_MARK))) != 0;
}

/** Whether NFC never joins a character with this answer to those before it, or moves it among them. */
// @inline
export function startsCluster(answer: u64): bool {
  return (u32(answer >> 56) & (DEPENDS | ORDERED_MARK)) == 0;
}
