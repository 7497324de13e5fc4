// The English names of months and days.
import { byteAt, SPACE } from '../memory/bytes';
import { advance, at, end, NO_FIELD } from './fields';

const MONTHS =
  'january  february march    april    may      june     july     august   septemberoctober  november december ';
const LONGEST: usize = 9;

// @inline
export function isLetter(byte: u32): bool {
  return (byte | SPACE) - 0x61 < 26;
}

/** Passes a run of letters, and says whether it is as long as a name can be. */
export function readName(): bool {
  let length: usize = 0;
  while (at + length < end && isLetter(byteAt(at + length))) length++;
  advance(length);
  return length >= 3 && length <= LONGEST;
}

/** Reads a month's name, which may be cut short, in any case. */
export function readMonthName(): u32 {
  const start = at;
  if (!readName()) return NO_FIELD;
  for (let month: u32 = 1, name = changetype<usize>(MONTHS); month <= 12; month++, name += LONGEST << 1) {
    let i: usize = 0;
    while (start + i < at && (byteAt(start + i) | SPACE) == load<u16>(name + (i << 1))) i++;
    if (start + i == at) return month;
  }
  return NO_FIELD;
}
