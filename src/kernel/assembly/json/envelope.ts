// What stands around the records of a JSON array: the brackets and, with `--records`, the objects that hold it.
// The path to the array is a chain of links. Each function returns the start of the next record, the end of the
// data if there is none, or 0 for a failure.
import { byteAt, COMMA, isByteOrderMark } from '../memory/bytes';
import { CLOSE_ARRAY, CLOSE_OBJECT, fail, OPEN_ARRAY, OPEN_OBJECT, skipWhitespace } from './text';
import { namedStep, readName, skipValue } from './value';
import { NameTable } from '../scan/name-table';
import { ScanIssue } from '../scan/scan';

// @shared
@unmanaged
export class Link {
  /** A table of the one member that leads on. */
  name: NameTable;
  next: Link | null;
}

/** Whether the walk stopped at a record, and not after the value that it was in. */
let isAtRecord = false;

export function skipGap(at: usize): usize {
  at = skipWhitespace(at);
  return isByteOrderMark(at) ? skipWhitespace(at + 3) : at;
}

/** From outside any document, walks to the first record of one. */
export function enterArray(at: usize, end: usize, path: Link | null): usize {
  while (true) {
    at = skipGap(at);
    if (at >= end) return end;
    at = descend(at, path);
    if (at == 0) return 0;
    if (isAtRecord) return at < end ? at : fail(at);
  }
}

/** From just after a record, walks to the next: past a comma, or out of this document and into another. */
export function leaveRecord(at: usize, end: usize, path: Link | null): usize {
  at = skipWhitespace(at);
  if (byteAt(at) == COMMA) {
    at = skipWhitespace(at + 1);
    return at < end ? at : fail(at);
  }
  if (byteAt(at) != CLOSE_ARRAY) return fail(at);
  at = ascend(at + 1, path);
  return at == 0 ? 0 : enterArray(at, end, path);
}

function descend(at: usize, link: Link | null): usize {
  if (!link) {
    if (byteAt(at) != OPEN_ARRAY) return fail(at, ScanIssue.NoRecords);
    at = skipWhitespace(at + 1);
    isAtRecord = byteAt(at) != CLOSE_ARRAY;
    return isAtRecord ? at : at + 1;
  }
  if (byteAt(at) != OPEN_OBJECT) return fail(at, ScanIssue.NoRecords);
  do {
    at = skipWhitespace(at + 1);
    if (byteAt(at) == CLOSE_OBJECT) break;
    at = readName(at, link.name);
    if (at == 0) return 0;
    at = skipWhitespace(at);
    if (namedStep) {
      at = descend(at, link.next);
      return at == 0 || isAtRecord ? at : closeObject(at, link);
    }
    at = skipValue(at);
    if (at == 0) return 0;
    at = skipWhitespace(at);
  } while (byteAt(at) == COMMA);
  return fail(at, byteAt(at) == CLOSE_OBJECT ? ScanIssue.NoRecords : ScanIssue.BrokenJson);
}

function ascend(at: usize, link: Link | null): usize {
  if (!link) return at;
  at = ascend(at, link.next);
  return at == 0 ? 0 : closeObject(at, link);
}

/** Passes the members that follow the one on the path. */
function closeObject(at: usize, link: Link): usize {
  at = skipWhitespace(at);
  while (byteAt(at) == COMMA) {
    const name = skipWhitespace(at + 1);
    at = readName(name, link.name);
    if (at == 0) return 0;
    if (namedStep) return fail(name, ScanIssue.RepeatedMember);
    at = skipValue(skipWhitespace(at));
    if (at == 0) return 0;
    at = skipWhitespace(at);
  }
  return byteAt(at) == CLOSE_OBJECT ? at + 1 : fail(at);
}
