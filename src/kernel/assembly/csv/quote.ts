// Puts quotes around the cells of a result that need them.
import { byteAt, COMMA, MINUS, PLUS, QUOTE, setSpan, SPACE, spanLength, spanStart, TAB } from '../memory/bytes';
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
    let isDoubtful = u32(mayStartFormula(byteAt(start)));
    let out = text;
    store<u8>(out++, QUOTE);
    for (let at = start; at < end; at++) {
      const byte = byteAt(at);
      isDoubtful |= u32(byte == SEMICOLON) | u32(byte == otherSeparator);
      store<u16>(out, byte | (QUOTE << 8));
      out += 1 + usize(byte == QUOTE);
    }
    store<u8>(out++, QUOTE);
    if (isDoubtful) store<usize>(list + (listed++ << 2), row);
    else setSpan(spans, row, text, out - text);
    text = out;
  }
  return listed;
}

/** White space of any kind may come before a formula. */
function mayStartFormula(byte: u32): bool {
  return byte <= SPACE || byte >= 0x80 || byte == EQUALS || byte == PLUS || byte == MINUS || byte == AT;
}
