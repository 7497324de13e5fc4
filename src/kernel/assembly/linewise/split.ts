// Cuts text into lines, for the formats that have a record on each. `scan.cells` gets a span for each field of a row.
import { byteAt, CR, isByteOrderMark, LF, spanLength, spanStart } from '../memory/bytes';
import { sameBytes } from '../memory/vectors';
import { addRow, finishScan, hasRoom, logIssue, scan, ScanIssue } from '../scan/scan';
import { seek, skipBlanks } from './seek';

/** Notes the fields of one line at `cells`. It returns whether the line is a row. */
type FieldReader = (start: usize, end: usize, cells: usize) => bool;

// @shared
@unmanaged
class Lines {
  from: usize;
  /** Lines that start before this are taken, if they end before `end`. */
  stop: usize;
  end: usize;
  /** The cells of a row. */
  width: usize;
  /** A span for each prefix that makes a line a comment. */
  comments: usize;
  commentCount: usize;
  keepsBlank: u32;
}

export const lines = changetype<Lines>(memory.data(offsetof<Lines>(), 8));

/** Where the next scan's `Lines` are to be written. */
export function prepareLines(): usize {
  return changetype<usize>(lines);
}

export function scanLines(readFields: FieldReader): void {
  let at = lines.from;
  while (at < lines.stop && hasRoom()) {
    const end = seek(at, lines.end, LF, CR);
    if (end == lines.end) break;
    // It comes again where files have been joined.
    if (isByteOrderMark(at)) at += 3;
    const isPassedOver = (!lines.keepsBlank && skipBlanks(at) == end) || isComment(at, end);
    if (!isPassedOver && readFields(at, end, scan.cells + ((usize(scan.rows) * lines.width) << 3))) addRow(at, end);
    at = end + 1 + usize(byteAt(end) == CR && byteAt(end + 1) == LF);
  }
  scan.next = at;
  finishScan(lines.from, lines.from);
}

/** What a `FieldReader` returns for a line that is no row. */
export function refuseLine(kind: ScanIssue, start: usize, end: usize, detail: usize): bool {
  logIssue(kind, start, end, detail);
  return false;
}

/** Finds the rows and no fields. */
export function scanWholeLines(): void {
  scanLines(() => true);
}

// @inline
function isComment(start: usize, end: usize): bool {
  for (let index: usize = 0; index < lines.commentCount; index++) {
    const length = spanLength(lines.comments, index);
    if (length <= end - start && sameBytes(spanStart(lines.comments, index), start, length)) return true;
  }
  return false;
}
