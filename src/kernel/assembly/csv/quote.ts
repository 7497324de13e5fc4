// Puts quotes around the cells of a result that need them.
import { byteAt, CR, isBlank, LF, MINUS, PLUS, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { firstBytes, matches } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { AT, EQUALS, mayHoldFormula, mayStartFormula } from './formulas';

/** Lists those of these rows that may hold a formula, and returns how many. */
export function listFormulas(spans: usize, rows: usize, count: usize, delimiter: u32, list: usize): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const start = spanStart(spans, row);
    if (mayHoldFormula(start, start + spanLength(spans, row), delimiter)) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

/** Writes those of these rows that need quotes to `text`, and points their spans there. None of them is empty. */
export function quoteCells(spans: usize, rows: usize, count: usize, delimiter: u32, text: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    if (!needsQuotes(start, end, delimiter)) continue;
    store<u8>(text, QUOTE);
    let out = writeDoubled(start, end, text + 1);
    store<u8>(out++, QUOTE);
    setSpan(spans, row, text, out - text);
    text = out;
  }
}

// @inline
function needsQuotes(start: usize, end: usize, delimiter: u32): bool {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const marks = v128.or(matches(bytes, delimiter), matches(bytes, QUOTE));
    const found = v128.or(marks, v128.or(matches(bytes, LF), matches(bytes, CR)));
    if (v128.any_true(v128.and(found, firstBytes(min<usize>(end - at, 16))))) return true;
  }
  return isBlank(byteAt(start)) || isBlank(byteAt(end - 1));
}

/** Whether any cell of some lines, none of which holds its delimiter or an LF, starts or ends in a way that may need care. */
export function hasSuspectEnds(start: usize, length: usize, delimiter: u32): bool {
  let found = i8x16.splat(i8(mayStartFormula(byteAt(start))));
  const end = start + length - 1;
  let at = start;
  do {
    const bytes = v128.load(at);
    const next = v128.load(at + 1);
    const nextIsBreak = v128.or(matches(next, delimiter), matches(next, LF));
    const signs = v128.or(
      v128.or(matches(next, MINUS), matches(next, PLUS)),
      v128.or(matches(next, EQUALS), matches(next, AT)),
    );
    const openers = v128.andnot(v128.or(signs, mayStartSpace(next)), nextIsBreak);
    const starts = v128.and(v128.or(matches(bytes, delimiter), matches(bytes, LF)), openers);
    const ends = v128.and(matches(bytes, SPACE), nextIsBreak);
    found = v128.or(found, v128.and(v128.or(starts, ends), firstBytes(min<usize>(end - at, 16))));
  } while ((at += 16) < end);
  return v128.any_true(found);
}

/** Beyond ASCII, white space starts with one of five bytes. */
// @inline
function mayStartSpace(bytes: v128): v128 {
  const isE1ToE3 = i8x16.le_u(i8x16.sub(bytes, i8x16.splat(i8(0xe1))), i8x16.splat(2));
  const beyond = v128.or(isE1ToE3, v128.or(matches(bytes, 0xc2), matches(bytes, 0xef)));
  return v128.or(beyond, i8x16.le_u(bytes, i8x16.splat(i8(SPACE))));
}

/** Copies a text with each quote twice, and returns where the copy ends. */
// @inline
function writeDoubled(at: usize, end: usize, out: usize): usize {
  while (at < end) {
    const bytes = v128.load(at);
    v128.store(out, bytes);
    const plain = min<usize>(ctz(i8x16.bitmask(matches(bytes, QUOTE)) | 0x10000), end - at);
    const quotes = usize(plain < 16) & usize(at + plain < end);
    store<u16>(out + plain, QUOTE | (QUOTE << 8));
    out += plain + 2 * quotes;
    at += plain + quotes;
  }
  return out;
}
