// Learns the gaps of a record that has been found valid. See gaps.ts.
import { byteAt, COLON, COMMA, QUOTE } from '../memory/bytes';
import { endOfLine } from '../scan/lines';
import { addName, clearNames, lookUp, NameTable } from '../scan/name-table';
import { Bracket, ENDS_RECORD, Gap, HAS_NOTES, Sequel } from './gaps';
import { CLOSE_OBJECT, isWhitespace, OPEN_ARRAY, OPEN_OBJECT, skipString, skipWhitespace } from './text';
import { namedStep, readName, skipScalar, Step } from './value';

/** One scanner's memory of gaps. It is made with `start` at 0. */
// @shared
@unmanaged
export class Lore {
  /** Finds a gap or a nesting by its bytes. */
  table: NameTable;
  entries: usize;
  /** The memory that they lie in, and how far that is used. */
  from: usize;
  to: usize;
  used: usize;
  /** The gap before any record. */
  start: Gap | null;
  /** What the next scan starts short of full credit. See records.ts. */
  debt: i32;
  /** 1 if a gap has a line end, so that a record which follows them may have several lines. */
  hasLineEnds: u32;
}

/** An open container, within all that are open around it. Equal ones are one. */
@unmanaged
class Nesting {
  /** Never the first word of a gap's identity, which is an address. */
  opening: u32;
  outer: Nesting | null;
  step: Step | null;
  /** In an array: the next wanted element, and the index of the present one while there is such a one. */
  element: Step | null;
  index: u32;
}

/** Past this many, comparing them all would cost more than it saves. */
const MOST_SEQUELS = 24;
/** The most that learning one token, or a gap without its text, can take. */
const ENTRY_BYTES: usize = 256;

let lore = changetype<Lore>(0);
/** Where `walkGap` has come to. */
let nesting: Nesting | null = null;
let pending: Step | null = null;
let brackets: Bracket | null = null;

/** The gap before any record. What is known is forgotten when there is no room for more. */
export function openLore(own: Lore): Gap {
  lore = own;
  if (!lore.start || !hasRoom(0)) {
    clearNames(lore.table);
    lore.entries = lore.hasLineEnds = 0;
    lore.used = lore.from;
    lore.start = changetype<Gap>(take(offsetof<Gap>()));
  }
  return changetype<Gap>(lore.start);
}

export function learnGaps(at: usize, root: Step): void {
  let last = changetype<Gap>(lore.start);
  nesting = null;
  pending = root;
  do {
    const before = changetype<usize>(nesting);
    const end = walkGap(at);
    if (end == 0 || !hasRoom(end - at)) return;
    lore.hasLineEnds |= u32(endOfLine(at, end) < end);
    const gap = gapOf(before, at, end - at);
    addSequel(last, gap, (end - at) | (gap.step || gap.brackets ? HAS_NOTES : 0) | (nesting ? 0 : ENDS_RECORD));
    last = gap;
    if (nesting) at = skipScalar(end);
  } while (nesting);
}

/** Walks up to the next scalar, or to the end of the record. It returns 0 if the room runs out. */
function walkGap(start: usize): usize {
  let last: Bracket | null = (brackets = null);
  for (let at = start; hasRoom(0);) {
    const byte = byteAt(at);
    const open = changetype<Nesting>(nesting);
    const opens = (byte | 0x20) == OPEN_OBJECT;
    if (opens || (byte | 0x20) == CLOSE_OBJECT) {
      const step = opens ? pending : open.step;
      if (step && nesting && (opens || open.outer)) last = addBracket(last, step, at - start + usize(!opens), opens);
      if (opens) enter(byte, nesting, step, step && byte == OPEN_ARRAY ? step.firstElement : null, 0);
      else nesting = open.outer;
      if (!nesting) return at + 1;
    } else if (byte == COMMA && open.opening == OPEN_ARRAY) {
      const element = open.element;
      const next = element && element.index == open.index ? element.nextElement : element;
      enter(OPEN_ARRAY, open.outer, open.step, next, next ? open.index + 1 : 0);
    } else if (byte == QUOTE && byteAt(skipWhitespace(skipString(at + 1))) == COLON) {
      const step = open.step;
      at = readName(at, step ? step.members : null) - 1;
      pending = namedStep;
    } else if (byte != COMMA && !isWhitespace(byte)) {
      return at;
    }
    at++;
  }
  return 0;
}

function enter(opening: u32, outer: Nesting | null, step: Step | null, element: Step | null, index: u32): void {
  const made = changetype<Nesting>(take(offsetof<Nesting>()));
  made.opening = opening;
  made.outer = outer;
  made.step = step;
  made.element = element;
  made.index = index;
  nesting = changetype<Nesting>(intern(changetype<usize>(made), changetype<usize>(made), offsetof<Nesting>()));
  pending = element && element.index == index ? element : null;
}

function addBracket(last: Bracket | null, step: Step, offset: usize, opens: bool): Bracket {
  const bracket = changetype<Bracket>(take(offsetof<Bracket>()));
  bracket.step = step;
  bracket.offset = offset;
  bracket.opens = opens;
  if (last) last.next = bracket;
  else brackets = bracket;
  return bracket;
}

function gapOf(before: usize, text: usize, length: usize): Gap {
  const address = take(offsetof<Gap>() + length);
  const gap = changetype<Gap>(address);
  gap.step = nesting ? pending : null;
  gap.brackets = brackets;
  gap.nesting = before;
  memory.copy(address + offsetof<Gap>(), text, length);
  return changetype<Gap>(intern(address, address + offsetof<Gap>('nesting'), sizeof<usize>() + length));
}

/** A new one goes last, since the commonest tend to come first. */
function addSequel(gap: Gap, next: Gap, extent: usize): void {
  let last: Sequel | null = null;
  let sequel = gap.sequels;
  for (let count = 1; sequel; count++) {
    if (sequel.gap == next || count == MOST_SEQUELS) return;
    last = sequel;
    sequel = sequel.other;
  }
  const added = changetype<Sequel>(take(offsetof<Sequel>()));
  added.gap = next;
  added.opening = v128.load(changetype<usize>(next) + offsetof<Gap>());
  added.extent = extent;
  added.usual = last ? last.usual : next;
  if (last) last.other = added;
  else gap.sequels = added;
}

/** The first thing that had this identity. If that is not the one that was just `made`, its memory is taken back. */
function intern(made: usize, identity: usize, length: usize): usize {
  const known = lookUp(lore.table, identity, length);
  if (known != 0) {
    lore.used = made;
    return known;
  }
  addName(lore.table, identity, length, made);
  lore.entries++;
  return made;
}

function hasRoom(bytes: usize): bool {
  return lore.used + bytes + ENTRY_BYTES <= lore.to && lore.entries * 2 < lore.table.mask;
}

function take(bytes: usize): usize {
  const address = lore.used;
  lore.used += (bytes + 15) & ~15;
  memory.fill(address, 0, lore.used - address);
  return address;
}
