// Puts quotes around the cells of a result that need them.
import { byteAt, COMMA, MINUS, PLUS, QUOTE, setSpan, SPACE, spanLength, spanStart, TAB } from '../memory/bytes';
import { hasByte, matches } from '../memory/vectors';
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
