// A first look for text that a spreadsheet would run. It may suspect more than formats/csv/formula-guard.ts, never less.
import { byteAt, COMMA, isCapital, MINUS, PLUS, SPACE, TAB } from '../memory/bytes';
import { seek } from '../linewise/seek';
import { codePointAt, isSpace, widthOf } from '../text/utf8';

export const EQUALS: u32 = 0x3d;
export const AT: u32 = 0x40;
const SEMICOLON: u32 = 0x3b;

// What may make a formula of the text after a sign.
const OPERATOR: u32 = 1;
const REFERENCE: u32 = 2;
const CALL: u32 = 4;

/** White space of any kind may come before a formula. */
export function mayStartFormula(byte: u32): bool {
  return byte <= SPACE || byte >= 0x80 || byte == EQUALS || byte == PLUS || byte == MINUS || byte == AT;
}

/** A formula may start a cell, or follow a separator other than the `delimiter`. */
export function mayHoldFormula(start: usize, end: usize, delimiter: u32): bool {
  const otherSeparator = delimiter == TAB ? COMMA : TAB;
  let feared: u32 = 0;
  let opens = true;
  for (let at = start; at < end; at += widthOf(byteAt(at))) {
    if (!opens && feared == 0) at = seek(at, end, SEMICOLON, otherSeparator);
    if (at == end) break;
    const point = codePointAt(at);
    if ((partOf(point) & feared) != 0 || (opens && point == EQUALS)) return true;
    if (opens && point == AT) feared |= OPERATOR;
    else if (opens && (point == PLUS || point == MINUS)) feared |= OPERATOR | REFERENCE;
    else if (feared != 0 && point > AT) feared |= CALL;
    opens = point == SEMICOLON || point == otherSeparator || (opens && isSpace(point));
  }
  return false;
}

// @inline
function partOf(point: u32): u32 {
  if (isCapital(point & ~SPACE)) return REFERENCE;
  if (point == 0x28) return CALL;
  // ! & * + = ^ |
  const isOperator = point == 0x21 || point == 0x26 || point - 0x2a <= 1 || point == EQUALS;
  return isOperator || point == 0x5e || point == 0x7c ? OPERATOR : 0;
}
