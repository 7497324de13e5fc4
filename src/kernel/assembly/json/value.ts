// Validates one JSON value, and notes where the members that the query wants are.
import { byteAt, COLON, COMMA, QUOTE, SPACE } from '../memory/bytes';
import { unescape } from './escapes';
import {
  clearEscape,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  fail,
  OPEN_OBJECT,
  sawEscape,
  skipNumber,
  skipString,
  skipWhitespace,
  skipWord,
} from './text';
import { ScanIssue } from '../scan/scan';
import { lookUp, NameTable } from '../scan/name-table';

const MAX_DEPTH: u32 = 1000;

/** One step of the wanted paths, which form a tree. */
// @shared
@unmanaged
export class Step {
  /** The steps to its wanted members, by their names. */
  members: NameTable | null;
  /** The steps to its wanted elements, in the order of their indexes. */
  firstElement: Step | null;
  index: u32;
  nextElement: Step | null;
  /** Where in a row this value is noted, in bytes, or -1 if only its children are wanted. */
  slot: i32;
  /** Of two paths that spell one name, the one with the higher rank is taken. */
  rank: u32;
  /** 1 if its wanted members would be lost in an array of objects. */
  needsObject: u32;
  /** The record in which it was last met. */
  visit: u32;
  /** Where its object or array last started. */
  start: usize;
}

/** A value that was found: where it starts and ends, and the rank of its path, or 0 if it is absent. */
// @shared
@unmanaged
export class Found {
  start: usize;
  end: usize;
  rank: u32;
  /** Its first byte, and `MAY_ESCAPE`. By the time that cells are made, the text has left the cache. */
  opening: u32;
}

export const MAY_ESCAPE: u32 = 0x100;

let row: usize = 0;
let visit: u32 = 0;

/** The next record's wanted values are to be noted in the `Found` entries from `found` to `end`. */
// @inline
export function startRecord(found: usize, end: usize): void {
  for (let slot = found; slot < end; slot += offsetof<Found>()) changetype<Found>(slot).rank = 0;
  clearEscape();
  row = found;
  visit++;
}

export function readRecord(at: usize, root: Step): usize {
  return readObject(at, root.members, 1);
}

export function skipValue(at: usize): usize {
  return opensContainer(at) ? readContainer(at, null, 0) : skipScalar(at);
}

function opensContainer(at: usize): bool {
  return (byteAt(at) | 0x20) == OPEN_OBJECT;
}

// @inline
export function skipScalar(at: usize): usize {
  return skipScalarFrom(at, byteAt(at));
}

// @inline
function skipScalarFrom(at: usize, first: u32): usize {
  if (first == QUOTE) return skipString(at + 1);
  return first <= 0x39 ? skipNumber(at) : skipWord(at);
}

function readContainer(at: usize, step: Step | null, depth: u32): usize {
  if (depth == MAX_DEPTH) return fail(at, ScanIssue.TooDeep);
  if (byteAt(at) == OPEN_OBJECT) return readObject(at, step ? step.members : null, depth + 1);
  const end = readArray(at, step ? step.firstElement : null, depth + 1);
  const lost = end != 0 && step && step.needsObject ? findInElements(at, step.members) : 0;
  return lost == 0 ? end : fail(lost, ScanIssue.CrossedArray);
}

/** The first name of a wanted member in the objects of a valid array, or 0. */
function findInElements(at: usize, wanted: NameTable | null): usize {
  for (; byteAt(at) != CLOSE_ARRAY; at = skipWhitespace(skipValue(at))) {
    at = skipWhitespace(at + 1);
    if (byteAt(at) == CLOSE_ARRAY) break;
    const name = byteAt(at) == OPEN_OBJECT ? findInObject(at, wanted) : 0;
    if (name != 0) return name;
  }
  return 0;
}

function findInObject(at: usize, wanted: NameTable | null): usize {
  for (; byteAt(at) != CLOSE_OBJECT; at = skipWhitespace(skipValue(at))) {
    const name = skipWhitespace(at + 1);
    if (byteAt(name) == CLOSE_OBJECT) break;
    at = skipWhitespace(readName(name, wanted));
    if (namedStep) return name;
  }
  return 0;
}

function readObject(at: usize, wanted: NameTable | null, depth: u32): usize {
  at = skipWhitespace(at + 1);
  if (byteAt(at) == CLOSE_OBJECT) return at + 1;
  while (true) {
    const name = at;
    at = readName(at, wanted);
    if (at == 0) return 0;
    const step = namedStep;
    let value = at;
    let first = byteAt(value);
    if (first <= SPACE) first = byteAt((value = skipWhitespace(value)));
    at = (first | 0x20) == OPEN_OBJECT ? readContainer(value, step, depth) : skipScalarFrom(value, first);
    if (at == 0) return 0;
    if (step) {
      if (!note(step, value, at)) return fail(name, ScanIssue.RepeatedMember);
    }

    if (load<u16>(at) == (COMMA | (QUOTE << 8))) {
      at++;
      continue;
    }
    at = skipWhitespace(at);
    if (byteAt(at) != COMMA) return byteAt(at) == CLOSE_OBJECT ? at + 1 : fail(at);
    at = skipWhitespace(at + 1);
  }
}

/** Which of the wanted steps the name that `readName` last read is. */
export let namedStep: Step | null = null;

/** Reads a member's name and its colon. */
// @inline
export function readName(at: usize, wanted: NameTable | null): usize {
  if (byteAt(at) != QUOTE) return fail(at);
  clearEscape();
  const end = skipString(at + 1);
  if (end == 0) return 0;
  namedStep = sawEscape ? findEscapedMember(wanted, at + 1, end - at - 2) : findName(wanted, at + 1, end - at - 2);
  if (byteAt(end) == COLON) return end + 1;
  const colon = skipWhitespace(end);
  return byteAt(colon) == COLON ? colon + 1 : fail(colon);
}

function readArray(at: usize, wanted: Step | null, depth: u32): usize {
  at = skipWhitespace(at + 1);
  if (byteAt(at) == CLOSE_ARRAY) return at + 1;
  let index: u32 = 0;
  while (true) {
    const step = wanted && wanted.index == index ? wanted : null;
    if (step) wanted = step.nextElement;
    const value = at;
    at = opensContainer(value) ? readContainer(value, step, depth) : skipScalar(value);
    if (at == 0) return 0;
    if (step) note(step, value, at);

    at = skipWhitespace(at);
    if (byteAt(at) != COMMA) return byteAt(at) == CLOSE_ARRAY ? at + 1 : fail(at);
    at = skipWhitespace(at + 1);
    index++;
  }
}

// @inline
function findName(wanted: NameTable | null, name: usize, length: usize): Step | null {
  return wanted ? changetype<Step | null>(lookUp(wanted, name, length)) : null;
}

function findEscapedMember(wanted: NameTable | null, name: usize, length: usize): Step | null {
  const plain = heap.alloc(length + 16);
  const step = findName(wanted, plain, unescape(name, name + length, plain) - plain);
  heap.free(plain);
  return step;
}

/** Returns false if this record has had the member already. */
// @inline
export function note(step: Step, start: usize, end: usize): bool {
  if (step.visit == visit) return false;
  step.visit = visit;
  if (step.slot < 0) return true;
  const found = changetype<Found>(row + step.slot);
  if (step.rank > found.rank) {
    found.start = start;
    found.end = end;
    found.rank = step.rank;
    found.opening = byteAt(start) | (u32(sawEscape) * MAY_ESCAPE);
  }
  return true;
}
