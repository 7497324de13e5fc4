// Finds JSON records. `scan.cells` gets a `Found` for each wanted column of each row.
// A record reaches up to the start of the next, so a scan can resume at any record with no other state.
import { byteAt } from '../memory/bytes';
import { enterArray, leaveRecord, Link, skipGap } from './envelope';
import { followGaps } from './gaps';
import { copyValues } from './gather';
import { learnGaps, Lore, openLore } from './learn';
import { fail, failedAt, failure, OPEN_OBJECT, skipWhitespace } from './text';
import { Found, readRecord, skipValue, startRecord, Step } from './value';
import { countLines, endOfLine, endsLine } from '../scan/lines';
import { addRow, finishScan, hasRoom, logIssue, ScanIssue, scan } from '../scan/scan';

// @shared
const enum JsonShape {
  Lines,
  Sequence,
  Array,
}

/** A failure this near the end of the data may only be a token that was cut. */
const LONGEST_TOKEN: usize = 8;

// Gaps are followed while there is credit. Learning a record's costs many times what following them saves, so records
// that are all unlike are just read, and only now and then is one learnt. Costs and gains are for each byte of a record.
const FIRST_CREDIT: i64 = 1 << 22;
const MISS_COST: i64 = 256;
const HIT_GAIN: i64 = 16;
/** A long record counts as so many bytes, since it has more gaps to learn before any is followed to its end. */
const MOST_COUNTED: usize = 256;

/**
 * Takes the whole records that start before `stop`. Zeros follow `end`. With `mayPause` a line end there is enough to end
 * a record, and the next scan must be a first one, since the gap may go on.
 */
export function scanJson(
  from: usize,
  stop: usize,
  end: usize,
  isFirst: bool,
  isLast: bool,
  mayPause: bool,
  shape: JsonShape,
  root: Step,
  columns: usize,
  path: Link | null,
  lore: Lore,
): void {
  const rowSize = columns * offsetof<Found>();
  const isArray = shape == JsonShape.Array;
  let at = from;
  let uncounted = from;
  const firstGap = openLore(lore);
  let credit = FIRST_CREDIT - lore.debt;
  if (isFirst) {
    const first = isArray ? enterArray(from, end, path) : skipGap(from);
    at = first == 0 ? passFailure(from, end, isLast, shape) : first == end && !isLast ? from : first;
    if (first == 0 || at != first) stop = from;
  }

  while (at < stop && hasRoom()) {
    const found = scan.cells + usize(scan.rows) * rowSize;
    const followsGaps = credit > 0;
    startRecord(found, found + rowSize);
    let recordEnd = followsGaps ? followGaps(at, firstGap) : 0;
    const isOneLine = recordEnd != 0 && !lore.hasLineEnds;
    let gain: i64 = followsGaps ? HIT_GAIN : 1;
    if (recordEnd == 0) {
      startRecord(found, found + rowSize);
      recordEnd = byteAt(at) == OPEN_OBJECT ? readRecord(at, root) : refuseValue(at);
      // A line that is no record has nothing to learn, and so costs little.
      if (followsGaps) gain = recordEnd == 0 ? -HIT_GAIN : -MISS_COST;
      if (followsGaps && recordEnd != 0) learnGaps(at, root);
    }

    let next: usize = 0;
    if (recordEnd != 0) next = isArray ? leaveRecord(recordEnd, end, path) : nextInSequence(recordEnd, end);
    if (next == end && !isLast && !(mayPause && endsLine(end - 1))) break;

    if (next != 0) {
      addRow(at, recordEnd);
      copyValues(found, found + rowSize);
      if (isOneLine && next > recordEnd && next <= recordEnd + 2) uncounted = countPast(uncounted, at, recordEnd, next);
    } else {
      next = passFailure(at, end, isLast, shape);
    }
    if (next == at) break;
    credit += gain * i64(min(next - at, MOST_COUNTED));
    at = next;
  }
  scan.next = at;
  // Half is forgiven, since the records may change.
  lore.debt = i32(max(FIRST_CREDIT - credit, 0)) >> 1;
  finishScan(from, uncounted);
}

/** Counts lines up to `next`, without going over a record that has no line end and that one or two bytes follow. */
// @inline
function countPast(uncounted: usize, start: usize, end: usize, next: usize): usize {
  if (uncounted < start) scan.lines += countLines(uncounted, start);
  scan.lines += u32(endsLine(end));
  if (next == end + 2) scan.lines += u32(endsLine(end + 1));
  return next;
}

function refuseValue(at: usize): usize {
  const end = skipValue(at);
  return end == 0 ? 0 : fail(end, ScanIssue.NotAnObject);
}

/** After a record comes another, or the end of its line. */
function nextInSequence(at: usize, end: usize): usize {
  if (endsLine(at) && byteAt(at + 1) == OPEN_OBJECT) return at + 1;
  const next = skipGap(at);
  return next >= end || byteAt(next) == OPEN_OBJECT || endOfLine(at, next) < next ? next : fail(skipWhitespace(at));
}

/**
 * Logs the record at `start` as bad and returns where to go on: at the next line if records are lines, and else
 * nowhere. It returns `start` if more data is needed to tell.
 */
function passFailure(start: usize, end: usize, isLast: bool, shape: JsonShape): usize {
  if (!isLast && failedAt + LONGEST_TOKEN >= end) return start;
  const lineEnd = endOfLine(start, end);
  const next = shape == JsonShape.Lines ? skipGap(min(lineEnd + 1, end)) : end;
  if (shape == JsonShape.Lines && next >= end && !isLast && failure != ScanIssue.TooDeep) return start;
  logIssue(failure, start, lineEnd, min(failedAt, end - 1));
  return next;
}
