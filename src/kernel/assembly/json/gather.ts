// Copies each record's wanted values while it is scanned, for the same reason as csv/gather.ts.
import { copyOver } from '../memory/vectors';
import { Found } from './value';

let text: usize = 0;
let roomEnd: usize = 0;

/** With a `size` of 0, nothing is copied. */
export function prepareValueCopies(room: usize, size: usize): void {
  text = room;
  roomEnd = room + size;
}

/** Where the copies end, or 0 if there was no room for all. The others stay where they were found. */
export function valueCopiesEnd(): usize {
  return text < roomEnd ? text : 0;
}

/** A copy takes the byte after the value along, which is ASCII and no digit. */
// @inline
export function copyValues(first: usize, end: usize): void {
  for (let slot = first; slot < end && text < roomEnd; slot += offsetof<Found>()) {
    const found = changetype<Found>(slot);
    if (found.rank == 0) continue;
    const length = found.end - found.start;
    const copy = text;
    text += length + 1;
    if (text >= roomEnd) break;
    copyOver(copy, found.start, length + 1);
    found.start = copy;
    found.end = copy + length;
  }
}
