// The fast way through a record. A _gap_ is all the text between one scalar and the next, such as `}],"total":`, and
// records mostly have the same few. A gap that was valid once is valid whenever the same containers are open, and
// leaves the same ones open. So one comparison stands in for checking its grammar and looking up its names.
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
  /** The first bytes of the gap's text, and ones for as many. They tell most gaps apart sooner than a vector can. */
  opening: u64;
  mask: u64;
  gap: Gap;
  /** The length of the gap's text, with these flags. */
  extent: usize;
  other: Sequel | null;
}

export const HAS_NOTES: usize = 1 << 30;
export const ENDS_RECORD: usize = 1 << 29;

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
    const gap = sequel.gap;
    const extent = sequel.extent;
    const value = at + (extent & (ENDS_RECORD - 1));
    // With no scalar after it, a gap is only the start of a longer one.
    let end: usize = 0;
    if ((load<u64>(at) & sequel.mask) == sequel.opening && (value <= at + 8 || isAt(gap, at, value)))
      end = extent & ENDS_RECORD ? value : skipScalar(value);
    if (end == 0) {
      sequel = changetype<Sequel>(sequel.other);
      continue;
    }
    if (extent >= ENDS_RECORD) {
      if (extent & HAS_NOTES && !takeNotes(gap, at, value, end)) return 0;
      if (extent & ENDS_RECORD) return end;
    }
    at = end;
    sequel = changetype<Sequel>(gap.sequels);
  } while (sequel);
  return 0;
}

/** The least of a difference and a byte of the text is zero where they agree, and past the text's end. */
// @inline
function isAt(gap: Gap, at: usize, end: usize): bool {
  let text = changetype<usize>(gap) + offsetof<Gap>();
  let expected = v128.load(text);
  let difference = i8x16.min_u(v128.xor(v128.load(at), expected), expected);
  while ((at += 16) < end && !v128.any_true(difference)) {
    expected = v128.load((text += 16));
    difference = i8x16.min_u(v128.xor(v128.load(at), expected), expected);
  }
  return !v128.any_true(difference);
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
