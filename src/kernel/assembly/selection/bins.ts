// Deals the items of a column out to *bins*, which grow as they need. One pass reads the column in order, where picking
// each bin's items in turn would fetch every cache line many times.
import { allocate, reallocate } from '../memory/allocation';
import { lengthOf, spanAt, startOf } from '../memory/bytes';
import { copyOver } from '../memory/vectors';
import { findLimbs, limbsAt, LONG, NumberColumn, unitsAt } from '../numbers/column';
import { copyLimbs, LIMB_BYTES } from '../numbers/limbs';
import { foundBytes, packFound } from '../numbers/moving';
import { itemAt } from './selection';

// @shared
@unmanaged
class Bin {
  cursor: usize;
  end: usize;
  start: usize;
  /** The room that it takes when it gets its first item. */
  firstBytes: usize;
}

// In all of these, `bins` is an array of `Bin`, and `choices` has the number of each row's bin. There is at least one row.

export function dealItems(from: usize, itemBytes: usize, rows: usize, choices: usize, bins: usize): void {
  let row: usize = 0;
  if (itemBytes == 8) {
    do store<u64>(claim(bins, choices, row, 8), load<u64>(from + (row << 3)));
    while (++row < rows);
  } else if (itemBytes == 4) {
    do store<u32>(claim(bins, choices, row, 4), load<u32>(from + (row << 2)));
    while (++row < rows);
  } else {
    do store<u8>(claim(bins, choices, row, 1), load<u8>(from + row));
    while (++row < rows);
  }
}

export function dealTexts(spans: usize, rows: usize, choices: usize, lengthBins: usize, textBins: usize): void {
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    store<usize>(claim(lengthBins, choices, row, 4), lengthOf(span));
    copyOver(claim(textBins, choices, row, lengthOf(span)), startOf(span), lengthOf(span));
  } while (++row < rows);
}

/** In the form of `packLimbs`. */
export function dealLimbs(a: NumberColumn, takesWide: bool, choices: usize, bins: usize): void {
  for (let row: usize = 0; row < a.rows; row++) {
    if (unitsAt(a, row) == LONG) {
      copyLimbs(claim(bins, choices, row, LIMB_BYTES), limbsAt(a, row));
    } else if (takesWide && findLimbs(a, row)) {
      packFound(claim(bins, choices, row, foundBytes()));
    }
  }
}

/** Adds zeros to each of `count` bins, until it has a byte for each eight in its fellow among `others`. */
export function padBins(bins: usize, others: usize, count: usize): void {
  for (let index: usize = 0; index < count; index++) {
    const bin = binAt(bins, index);
    const other = binAt(others, index);
    const lacking = ((other.cursor - other.start) >> 3) - (bin.cursor - bin.start);
    if (lacking > 0) memory.fill(extend(bin, lacking), 0, lacking);
  }
}

/** Empties the bins. With `freesRoom` they give their memory back. */
export function emptyBins(bins: usize, count: usize, freesRoom: bool): void {
  for (let index: usize = 0; index < count; index++) {
    const bin = binAt(bins, index);
    if (freesRoom && bin.start != 0) heap.free(bin.start);
    if (freesRoom) bin.start = bin.end = 0;
    bin.cursor = bin.start;
  }
}

// @inline
function binAt(bins: usize, index: usize): Bin {
  return changetype<Bin>(bins + index * offsetof<Bin>());
}

// @inline
function claim(bins: usize, choices: usize, row: usize, size: usize): usize {
  return extend(binAt(bins, itemAt(choices, row)), size);
}

/** Returns where the next `size` bytes go. */
// @inline
function extend(bin: Bin, size: usize): usize {
  const cursorAndEnd = load<u64>(changetype<usize>(bin));
  let at = usize(cursorAndEnd);
  if (at + size >= usize(cursorAndEnd >> 32)) at = enlarge(bin, size);
  bin.cursor = at + size;
  return at;
}

function enlarge(bin: Bin, size: usize): usize {
  const used = bin.cursor - bin.start;
  const room = max(bin.firstBytes, used + max(used >> 1, size + 64));
  bin.start = bin.start == 0 ? allocate(room) : reallocate(bin.start, room);
  bin.end = bin.start + room;
  return bin.start + used;
}
