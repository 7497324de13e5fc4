// Lines of `key=value`, `key="a value"` and `key='a value'`. Words with no `=` are passed over.
import {
  byteAt,
  COLON,
  COMMA,
  ESCAPE,
  isBlank,
  isDigit,
  MINUS,
  QUOTE,
  setSpan,
  SLASH,
  SPACE,
  spanStart,
  TAB,
} from '../memory/bytes';
import { sameBytes } from '../memory/vectors';
import { lookUp, NameTable } from '../scan/name-table';
import { ScanIssue } from '../scan/scan';
import { fieldLength, setField } from './cells';
import { closingQuote, endOfWord, seekAny, skipBlanks, wasEscaped } from './seek';
import { lines, refuseLine, scanLines } from './split';

const EQUALS: u32 = 0x3d;
const DATE_BYTES: usize = 10;
const APOSTROPHE: u32 = 0x27;
/** `{"` */
const JSON_OPENING: u16 = 0x227b;

let wanted = changetype<NameTable>(0);

/** `keys` gives each wanted key's column, from 1. */
export function scanLogfmt(keys: NameTable): void {
  wanted = keys;
  scanLines(readPairs);
}

function readPairs(start: usize, end: usize, cells: usize): bool {
  if (byteAt(start) == 0 || load<u16>(start) == JSON_OPENING) return refuseLine(ScanIssue.OtherForm, start, end, start);
  for (let column: usize = 0; column < lines.width; column++) setSpan(cells, column, 0, 0);
  let hasPair = false;
  for (let at = skipBlanks(start); at < end; at = skipBlanks(at)) {
    const key = at;
    if (byteAt(key) == QUOTE && (at = closingQuote(key + 1, end)) == end)
      return refuseLine(ScanIssue.UnclosedQuote, start, end, key);
    at = seekAny(at, end, EQUALS, SPACE, TAB);
    if (byteAt(at) != EQUALS) continue;
    if (byteAt(key) == ESCAPE) return refuseLine(ScanIssue.OtherForm, start, end, key);
    hasPair = hasPair || at > key;
    const column = lookUp(wanted, key, at - key);

    const opening = byteAt(at + 1);
    const isQuoted = opening == QUOTE || (opening == APOSTROPHE && closesValue(at + 2, end));
    const value = at + 1 + usize(isQuoted);
    let valueEnd = isQuoted ? closingQuote(value, end, opening) : endOfWord(value, end);
    if (valueEnd - value == DATE_BYTES && !isQuoted && hasClock(value)) valueEnd = endOfWord(valueEnd + 1, end);
    at = valueEnd + usize(isQuoted);
    if (at > end) return refuseLine(ScanIssue.UnclosedQuote, start, end, key);
    if (isQuoted) at += usize(partsPairs(at, end));
    else if (valueEnd < end || valueEnd > value + 1) valueEnd -= usize(partsPairs(valueEnd - 1, end));
    if (at < end && !isBlank(byteAt(at))) return refuseLine(ScanIssue.TextAfterQuote, start, end, key);
    if (column == 0) continue;
    if (differs(cells, column - 1, value, valueEnd - value))
      return refuseLine(ScanIssue.RepeatedMember, start, end, key);
    setField(cells, column - 1, value, valueEnd, opening == QUOTE && wasEscaped);
  }
  return hasPair || refuseLine(ScanIssue.OtherForm, start, end, start);
}

/** Whether a word is a date such as `2024-01-31`, and the next one its time. */
function hasClock(date: usize): bool {
  const clock = date + DATE_BYTES + 1;
  const isDate = isDigit(byteAt(date)) && (byteAt(date + 4) == MINUS || byteAt(date + 4) == SLASH);
  return (
    isDate &&
    byteAt(clock - 1) == SPACE &&
    isDigit(byteAt(clock)) &&
    isDigit(byteAt(clock + 1)) &&
    byteAt(clock + 2) == COLON
  );
}

/** An apostrophe may also be text, as in `'99`, so it is a quote only if the next one ends a value. */
function closesValue(at: usize, end: usize): bool {
  const after = closingQuote(at, end, APOSTROPHE) + 1;
  return after == end || (after < end && (isBlank(byteAt(after)) || partsPairs(after, end)));
}

/** Whether there is a comma before a space or the line's end, as in `a=1, b=2,`. One that is all of a last value stays. */
// @inline
function partsPairs(at: usize, end: usize): bool {
  return byteAt(at) == COMMA && (byteAt(at + 1) == SPACE || at + 1 == end);
}

/** Whether the line has had this key already, with another value. */
// @inline
function differs(cells: usize, column: usize, value: usize, length: usize): bool {
  const earlier = spanStart(cells, column);
  return earlier != 0 && (fieldLength(cells, column) != length || !sameBytes(earlier, value, length));
}
