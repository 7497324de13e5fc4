// The fast way through a record. A _gap_ is all the text between one scalar and the next, such as `}],"total":`, and
// records mostly have the same few. A gap that was valid once is valid whenever the same containers are open, and
// leaves the same ones open. So one comparison stands in for checking its grammar and looking up its names.
import { isZero } from '../memory/vectors';
import { note, skipScalar, Step } from './value';

/** Its text follows these fields, and zeros fill the last vector of that. */
@unmanaged
export class Gap {
  /** The gaps that have been seen after it. */
  sequels: Sequel | null;
  /** The step to the scalar after it, if that is wanted. */
  step: Step | null;
  brackets: Bracket | null;
  /** The containers that are open before it. With the text, it is the gap's identity. */
  nesting: usize;
}

/** It has what the loop below would otherwise load from its gap each time. */
@unmanaged
export class Sequel {
  /** The first 16 bytes of the gap's text. */
  opening: v128;
  gap: Gap;
  /** The length of the gap's text, with these flags. */
  extent: usize;
  other: Sequel | null;
  /** The gap of the first of these sequels. */
  usual: Gap;
}

export const HAS_NOTES: usize = 1 << 30;
export const ENDS_RECORD: usize = 1 << 29;

/** It passes over fewer absent members in a row than this. */
const MOST_ABSENT = 8;

/** Where in a gap a wanted object or array starts, or ends. */
@unmanaged
export class Bracket {
  step: Step;
  offset: usize;
  opens: bool;
  next: Bracket | null;
}

/** Reads a record that has only known gaps, from the one that stands before any record. It returns 0 for any other. */
export function followGaps(at: usize, start: Gap): usize {
  let sequel = changetype<Sequel>(start.sequels);
  if (!sequel) return 0;
  do {
    const both = load<u64>(changetype<usize>(sequel) + offsetof<Sequel>('gap'));
    const gap = changetype<Gap>(usize(both));
    const extent = usize(both >> 32);
    const value = at + (extent & (ENDS_RECORD - 1));
    if (isAt(sequel.opening, at)) {
      if (value <= at + 16 ? true : isRestAt(gap, at, value)) {
        if (extent & ENDS_RECORD) return extent & HAS_NOTES && !takeNotes(gap, at, value, value) ? 0 : value;
        // With no scalar after it, a gap is only the start of a longer one.
        const end = skipScalar(value);
        if (end != 0) {
          if (extent & HAS_NOTES) {
            if (!takeNotes(gap, at, value, end)) return 0;
          }
          at = end;
          sequel = changetype<Sequel>(gap.sequels);
          continue;
        }
      }
    }
    const other = sequel.other;
    sequel = changetype<Sequel>(other ? other : sequelsPast(sequel.usual, at));
  } while (sequel);
  return 0;
}

let absentAt: usize = 0;
let absentCount = 0;

/** Where a member is absent, what follows it may come in its place, if the same containers are open there. */
function sequelsPast(gap: Gap, at: usize): Sequel | null {
  absentCount = at == absentAt ? absentCount + 1 : 1;
  absentAt = absentCount < MOST_ABSENT ? at : 0;
  const sequels = gap.sequels;
  return absentAt != 0 && sequels && sequels.gap.nesting == gap.nesting ? sequels : null;
}

/** The least of a difference and a byte of the text is zero where they agree, and past the text's end. */
// @inline
function isAt(text: v128, at: usize): bool {
  return isZero(i8x16.min_u(v128.xor(v128.load(at), text), text));
}

// @inline
function isRestAt(gap: Gap, at: usize, end: usize): bool {
  let text = changetype<usize>(gap) + offsetof<Gap>();
  do if (!isAt(v128.load((text += 16)), (at += 16))) return false;
  while (at + 16 < end);
  return true;
}

/** Returns false if a wanted member has come twice. */
// @inline
function takeNotes(gap: Gap, at: usize, value: usize, end: usize): bool {
  let bracket = gap.brackets;
  while (bracket) {
    if (bracket.opens) bracket.step.start = at + bracket.offset;
    else if (!note(bracket.step, bracket.step.start, at + bracket.offset)) return false;
    bracket = bracket.next;
  }
  const step = gap.step;
  return step ? note(step, value, end) : true;
}
