// Reads one CSV row byte by byte. This is the definition of the format: rows.ts takes only rows that need none of it.
import { byteAt, CR, isByteOrderMark, LF, SPACE, spanLength, spanStart } from '../memory/bytes';
import { dialect, isEscape, isPadding } from './dialect';
import { isHeader, isUnlikeHeader, isOtherHeader } from './header';
import { countLines, endOfLine, endsLine } from '../scan/lines';
import { addRow, logIssue, ScanIssue, scan } from '../scan/scan';
import { sameBytes } from '../memory/vectors';

/** Takes, skips or logs the row at `start`. Returns the start of the next one, or 0 if this one runs past `end`. */
export function readRow(start: usize, end: usize): usize {
  if (isComment(start)) {
    const lineEnd = endOfLine(start, end);
    return lineEnd < end ? lineEnd + 1 : 0;
  }
  const ends = scan.cells + ((scan.rows * dialect.width) << 2);
  const first = withinFrame(isByteOrderMark(start) ? start + 3 : start);
  let at = first;
  let fields: u32 = 0;
  /** The fields up to the last that is not blank. */
  let filled: u32 = 0;
  let hasQuotes = false;
  let hasStrayText = false;

  while (true) {
    at = skipPadding(at);
    const content = at;
    let isBlank = true;
    if (byteAt(at) == dialect.quote) {
      at = closingQuote(at + 1, end);
      if (at >= end) return 0;
      hasQuotes = true;
      isBlank = at == content + 1;
      at = skipPadding(at + 1);
      if (byteAt(at) != dialect.delimiter && !endsLine(at)) hasStrayText = true;
    }
    const rest = at;
    while (at < end && byteAt(at) != dialect.delimiter && !endsLine(at)) at += 1 + usize(isEscape(at));
    if (at >= end) return 0;
    if (fields < dialect.width) store<u32>(ends + (fields << 2), at);
    fields++;
    if (!isBlank || at > rest) filled = fields;
    if (byteAt(at) != dialect.delimiter) break;
    at++;
  }

  for (let field = fields; field < dialect.width; field++) store<u32>(ends + (field << 2), at);
  if (hasStrayText) {
    logIssue(countLines(start, at + 1) > 1 ? ScanIssue.BrokenQuoting : ScanIssue.TextAfterQuote, start, at, 0);
  } else if (filled == 0 && fields > 1) {
    logIssue(ScanIssue.BareSeparators, start, at, 0);
  } else if (filled == 0 && !(hasQuotes && dialect.columns == 1)) {
    // A blank line.
  } else if (filled <= dialect.columns && isHeader(first, ends)) {
    logIssue(ScanIssue.RepeatedHeader, start, at, 0);
  } else if (fields == dialect.width ? isUnlikeHeader(first, ends) : isOtherHeader(first, at)) {
    logIssue(ScanIssue.OtherHeader, start, at, 0);
  } else if (!fitsColumns(fields, filled)) {
    logIssue(ScanIssue.FieldCount, start, at, fields);
  } else if (hasQuotes && dialect.doubtsQuotes && fusesRows(start, at)) {
    logIssue(ScanIssue.FusedRows, start, at, 0);
  } else {
    addRow(first, at);
  }
  return at + 1;
}

/** Whether a row that has the usual number of fields needs `readRow` all the same. */
export function isUnusual(start: usize, ends: usize): bool {
  if (isComment(start) || isByteOrderMark(start) || withinFrame(start) != start) return true;
  if (isHeader(start, ends) || isUnlikeHeader(start, ends)) return true;
  const lineEnd = usize(load<u32>(ends + ((dialect.width - 1) << 2)));
  if (dialect.width > dialect.columns) {
    const spare = usize(load<u32>(ends + ((dialect.columns - 1) << 2))) + 1;
    if (skipPadding(spare) < lineEnd) return true;
  }
  let at = start;
  while (at < lineEnd && (byteAt(at) <= SPACE || byteAt(at) == dialect.delimiter || byteAt(at) == dialect.quote)) at++;
  return at == lineEnd;
}

function withinFrame(start: usize): usize {
  if (!dialect.isFramed) return start;
  const edge = skipPadding(start);
  return byteAt(edge) == dialect.delimiter ? edge + 1 : start;
}

function fitsColumns(fields: u32, filled: u32): bool {
  if (fields < dialect.fewest || filled > dialect.columns) return false;
  return fields <= dialect.width || (!dialect.isFramed && (filled < dialect.columns || dialect.allowsTrailing));
}

function isComment(start: usize): bool {
  for (let index: u32 = 0; index < dialect.commentCount; index++) {
    if (sameBytes(start, spanStart(dialect.comments, index), spanLength(dialect.comments, index))) return true;
  }
  return false;
}

/** Whether a row has several lines, each of which would be a whole row if its quotes were text. */
function fusesRows(start: usize, lineEnd: usize): bool {
  let lines: u32 = 0;
  let fields: u32 = 1;
  for (let at = start; at <= lineEnd; at++) {
    fields += u32(byteAt(at) == dialect.delimiter);
    if (!endsLine(at)) continue;
    if (fields < dialect.columns || fields > dialect.width) return false;
    lines++;
    fields = 1;
  }
  return lines > 1;
}

function skipPadding(at: usize): usize {
  while (isPadding(byteAt(at)) && (byteAt(at) != CR || byteAt(at + 1) == LF)) at++;
  return at;
}

function closingQuote(at: usize, end: usize): usize {
  for (; at < end; at++) {
    if (isEscape(at)) at++;
    else if (byteAt(at) != dialect.quote) continue;
    else if (byteAt(at + 1) == dialect.quote) at++;
    else break;
  }
  return at;
}
