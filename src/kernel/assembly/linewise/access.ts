// The common and combined logs of web servers. Whatever a server adds at the end of the line is passed over.
//
//   ip ident user [time] "method path protocol" status bytes "referer" "agent"
import { byteAt, ESCAPE, isBlank, isCapital, isDigit, MINUS, QUOTE, SLASH, SPACE } from '../memory/bytes';
import { ScanIssue } from '../scan/scan';
import { setField } from './cells';
import { closingQuote, endOfWord, seek, wasEscaped } from './seek';
import { refuseLine, scanLines } from './split';

// @shared
const enum AccessField {
  ip,
  user,
  time,
  method,
  path,
  protocol,
  status,
  bytes,
  referer,
  agent,
}

const OPEN_BRACKET: u32 = 0x5b;
const CLOSE_BRACKET: u32 = 0x5d;
const HTTP: u32 = 0x50545448;
const END_OF_COLOUR: u32 = 0x6d;
/** `\e[0m` */
const NO_COLOUR: u32 = 0x6d305b1b;

export function scanAccess(): void {
  scanLines(readEntry);
}

/** The detail of an issue is the field that could not be read. */
function readEntry(start: usize, end: usize, cells: usize): bool {
  const ipEnd = endOfWord(start, end);
  const user = endOfWord(ipEnd + 1, end) + 1;
  const time = seek(user, end, OPEN_BRACKET, OPEN_BRACKET) + 1;
  const timeEnd = seek(time, end, CLOSE_BRACKET, CLOSE_BRACKET);
  if (timeEnd == end || time < user + 3 || !isBlank(byteAt(time - 2)))
    return refuseLine(ScanIssue.OtherForm, start, end, AccessField.time);
  // A user's name may have blanks. Without the usual ident, though, a word too many has shifted the fields.
  const isShifted = endOfWord(user, end) != time - 2 && (user != ipEnd + 3 || byteAt(ipEnd + 1) != MINUS);
  if (ipEnd == start || isShifted) return refuseLine(ScanIssue.OtherForm, start, end, AccessField.ip);
  setEntry(cells, AccessField.ip, start, ipEnd);
  setEntry(cells, AccessField.user, user, time - 2);
  setEntry(cells, AccessField.time, time, timeEnd);

  const requestEnd = opensQuote(timeEnd + 1) ? closingQuote(timeEnd + 3, end) : end;
  if (requestEnd == end) return refuseLine(ScanIssue.OtherForm, start, end, AccessField.path);
  setRequest(cells, timeEnd + 3, requestEnd);

  const statusEnd = endOfFigure(requestEnd + 1, end);
  if (statusEnd == 0) return refuseLine(ScanIssue.OtherForm, start, end, AccessField.status);
  let at = endOfFigure(statusEnd, end);
  if (at == 0) return refuseLine(ScanIssue.OtherForm, start, end, AccessField.bytes);
  setEntry(cells, AccessField.status, requestEnd + 2, statusEnd);
  setEntry(cells, AccessField.bytes, statusEnd + 1, at);

  for (let field = AccessField.referer; field <= AccessField.agent; field++) {
    setEntry(cells, field, at, at);
    if (!opensQuote(at)) continue;
    const close = closingQuote(at + 2, end);
    if (close == end) return refuseLine(ScanIssue.OtherForm, start, end, field);
    setEntry(cells, field, at + 2, close, wasEscaped);
    at = close + 1;
  }
  // A file that lacks its last line end has been joined to the next.
  const isFused = at < end && !isBlank(byteAt(at)) && hasTime(at, end);
  return !isFused || refuseLine(ScanIssue.OtherForm, start, end, AccessField.agent);
}

function hasTime(at: usize, end: usize): bool {
  at = seek(at, end, OPEN_BRACKET, OPEN_BRACKET);
  return at + 3 < end && isDigit(byteAt(at + 1)) && byteAt(at + 3) == SLASH;
}

/** A request is whatever the client sent. One that starts with no method is all path. */
// @inline
function setRequest(cells: usize, start: usize, end: usize): void {
  // Flask puts the colours of a terminal around some.
  while (byteAt(start) == ESCAPE) start = min(seek(start, end, END_OF_COLOUR, END_OF_COLOUR) + 1, end);
  if (end >= start + 4 && load<u32>(end - 4) == NO_COLOUR) end -= 4;
  let methodEnd = start;
  while (isCapital(byteAt(methodEnd)) || byteAt(methodEnd) == MINUS) methodEnd++;
  if (byteAt(methodEnd) != SPACE) methodEnd = start;
  const path = methodEnd + usize(methodEnd > start);
  let protocol = end;
  while (protocol > path && byteAt(protocol - 1) != SPACE) protocol--;
  const hasProtocol = methodEnd > start && protocol > path && load<u32>(protocol) == HTTP;
  setEntry(cells, AccessField.method, start, methodEnd);
  setEntry(cells, AccessField.path, path, hasProtocol ? protocol - 1 : end, wasEscaped);
  setEntry(cells, AccessField.protocol, hasProtocol ? protocol : end, end);
}

// @inline
function opensQuote(at: usize): bool {
  return byteAt(at) == SPACE && byteAt(at + 1) == QUOTE;
}

/** The end of the digits, or the dash, that follow the blank at `at`; or 0. */
// @inline
function endOfFigure(at: usize, end: usize): usize {
  if (byteAt(at++) != SPACE) return 0;
  const start = at;
  if (byteAt(at) == MINUS) at++;
  else while (isDigit(byteAt(at))) at++;
  return at > start && (at == end || isBlank(byteAt(at))) ? at : 0;
}

// @inline
function setEntry(cells: usize, field: AccessField, start: usize, end: usize, isEscaped: bool = false): void {
  setField(cells, field, start, end == start + 1 && byteAt(start) == MINUS ? start : end, isEscaped);
}
