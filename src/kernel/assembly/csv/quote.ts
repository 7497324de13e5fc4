// Puts quotes around the cells of a result that need them.
import { byteAt, COMMA, LF, MINUS, PLUS, QUOTE, setSpan, SPACE, spanLength, spanStart, TAB } from '../memory/bytes';
import { firstBytes, hasByte, matches } from '../memory/vectors';
import { itemAt } from '../selection/selection';

const SEMICOLON: u32 = 0x3b;
const EQUALS: u32 = 0x3d;
const AT: u32 = 0x40;

/**
 * Writes these rows to `text` in quotes, and points their spans there. A row that may start a formula, or that has a
 * separator other than the `delimiter`, is listed instead; it returns how many are.
 */
export function quoteCells(spans: usize, rows: usize, count: usize, delimiter: u32, text: usize, list: usize): usize {
  const otherSeparator = delimiter == TAB ? COMMA : TAB;
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    const hasSeparator = hasByte(start, end - start, SEMICOLON) || hasByte(start, end - start, otherSeparator);
    const isDoubtful = hasSeparator || mayStartFormula(byteAt(start));
    store<u8>(text, QUOTE);
    let out = writeDoubled(start, end, text + 1);
    store<u8>(out++, QUOTE);
    if (isDoubtful) store<usize>(list + (listed++ << 2), row);
    else setSpan(spans, row, text, out - text);
    text = out;
  }
  return listed;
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
    const openers = v128.andnot(v128.or(signs, i8x16.le_u(next, i8x16.splat(i8(SPACE)))), nextIsBreak);
    const starts = v128.and(v128.or(matches(bytes, delimiter), matches(bytes, LF)), openers);
    const ends = v128.and(matches(bytes, SPACE), nextIsBreak);
    found = v128.or(found, v128.and(v128.or(starts, ends), firstBytes(min<usize>(end - at, 16))));
  } while ((at += 16) < end);
  return v128.any_true(found);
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

/** White space of any kind may come before a formula. */
function mayStartFormula(byte: u32): bool {
  return byte <= SPACE || byte >= 0x80 || byte == EQUALS || byte == PLUS || byte == MINUS || byte == AT;
}
