// Records mostly have the same names in the same order. So each name remembers which came after it, and when that
// comes again one comparison stands in for validating it and looking it up.
import { hashOf } from '../keys/hash';
import { copyOver, sameBytes } from '../memory/vectors';

const LONGEST: usize = 48;
const COUNT: usize = 256;

/** A member's text from its opening quote to its colon, which follows these fields. */
@unmanaged
export class Name {
  length: usize;
  /** The steps among which it was looked up, and the one that it was found to be, or 0. */
  wanted: usize;
  step: usize;
  /** The last two names that came after it. */
  next: Name;
  otherNext: Name;
}

const NAME_BYTES = offsetof<Name>() + LONGEST;
const NAMES = memory.data(i32(COUNT * NAME_BYTES), 16);
/** Stands for any name that is not remembered. */
const UNKNOWN = changetype<Name>(memory.data(i32(NAME_BYTES), 16));
/** No steps are at this address, so a name that has it matches nothing. */
const NOWHERE: usize = 1;

export let lastName = UNKNOWN;

/** The steps that the names point to last only as long as one scanner. */
export function forgetNames(): void {
  for (let index: usize = 0; index < COUNT; index++) forget(changetype<Name>(NAMES + index * NAME_BYTES));
  forget(UNKNOWN);
}

function forget(name: Name): void {
  name.wanted = NOWHERE;
  name.next = name.otherNext = UNKNOWN;
}

/** If an expected name is at `at`, it becomes `lastName`. */
// @inline
export function isExpectedName(at: usize, wanted: usize): bool {
  let name = lastName.next;
  if (!isAt(name, at, wanted)) {
    name = lastName.otherNext;
    if (!isAt(name, at, wanted)) return false;
  }
  lastName = name;
  return true;
}

// @inline
function isAt(name: Name, at: usize, wanted: usize): bool {
  return name.wanted == wanted && sameBytes(changetype<usize>(name) + offsetof<Name>(), at, name.length);
}

export function rememberName(at: usize, length: usize, wanted: usize, step: usize): void {
  let name = UNKNOWN;
  if (length <= LONGEST) {
    name = changetype<Name>(NAMES + ((usize(hashOf(at, length)) + (wanted >> 4)) % COUNT) * NAME_BYTES);
    name.length = length;
    name.wanted = wanted;
    name.step = step;
    copyOver(changetype<usize>(name) + offsetof<Name>(), at, length);
  }
  lastName.otherNext = lastName.next;
  lastName.next = name;
  lastName = name;
}
