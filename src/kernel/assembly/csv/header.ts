// Knows a header that comes again, where files have been joined.
import { byteAt, isLetter, lowerCase, SPACE, spanLength, spanStart } from '../memory/bytes';
import { dialect, isPadding } from './dialect';

/** Whether each field is its column's name. `ends` are the addresses at which the fields end. */
export function isHeader(start: usize, ends: usize): bool {
  if (dialect.header == 0) return false;
  for (let column: u32 = 0; column < dialect.columns; column++) {
    const end = usize(load<u32>(ends + (column << 2)));
    if (!isNameOf(column, start, end)) return false;
    start = end + 1;
  }
  return true;
}

/** Whether a row has the header's names in another order, with some left out, or with more. */
export function isOtherHeader(start: usize, end: usize): bool {
  if (dialect.nameStarts == 0) return false;
  let fields: u32 = 0;
  let names: u32 = 0;
  let lastNamed = dialect.columns;
  let hasMoved = false;
  for (let at = start; at <= end; at++) {
    const field = at;
    while (at < end && byteAt(at) != dialect.delimiter) at++;
    // The first name may be empty, as above an index.
    const column: u32 = fields == 0 && isNameOf(0, field, at) ? 0 : columnNamed(field, at);
    names += u32(column < dialect.columns && column != lastNamed);
    lastNamed = column;
    hasMoved = hasMoved || column != fields;
    // Bad rows may be many and wide, so the search ends early.
    if (++fields == 2 && names == 0) return false;
  }
  return (hasMoved || fields > dialect.columns) && names >= max<u32>(min(fields, dialect.columns), 2);
}

/** Whether a row of the usual width has the names with some moved or changed. Its witness clears most rows at once. */
export function isUnlikeHeader(start: usize, ends: usize): bool {
  if (dialect.nameStarts == 0) return false;
  const cell = dialect.witness == 0 ? start : load<usize>(ends + ((dialect.witness - 1) << 2)) + 1;
  if (!startsAsName(afterLead(cell), dialect.nameStarts)) return false;
  return isRenamed(start, ends) || isOtherHeader(start, load<usize>(ends + ((dialect.width - 1) << 2)));
}

/** Whether most fields are their columns' names, and the others are words. */
function isRenamed(start: usize, ends: usize): bool {
  let others: u32 = 0;
  for (let column: u32 = 0; column < dialect.columns; column++) {
    const end = load<usize>(ends + (column << 2));
    if (!isNameOf(column, start, end)) {
      others++;
      if (!startsAsWord(start) || others * 2 >= dialect.columns) return false;
    }
    start = end + 1;
  }
  return true;
}

function afterLead(cell: usize): usize {
  while (isPadding(byteAt(cell)) || byteAt(cell) == dialect.quote) cell++;
  return cell;
}

/** Any byte beyond ASCII may be part of a letter. */
function startsAsWord(cell: usize): bool {
  const byte = byteAt(afterLead(cell));
  return isLetter(byte) || byte >= 0x80;
}

/** A quick look, which passes over one space or quote. Behind more of them there may be a name. */
// @inline
export function mayBeName(cell: usize, nameStarts: usize, quote: u32): bool {
  if (!startsAsName(cell, nameStarts)) return false;
  return startsAsName(cell + usize(byteAt(cell) == SPACE || byteAt(cell) == quote), nameStarts);
}

// @inline
function startsAsName(cell: usize, nameStarts: usize): bool {
  const pair = u32(load<u16>(cell));
  return ((load<u32>(nameStarts + ((pair & 0xff) << 2)) >> (pair >> 8)) & 1) != 0;
}

/** The number of columns, if none has this name. */
function columnNamed(start: usize, end: usize): u32 {
  let column: u32 = start < end ? 0 : dialect.columns;
  while (column < dialect.columns && !isNameOf(column, start, end)) column++;
  return column;
}

/** But for padding, quotes and the case of ASCII letters. */
function isNameOf(column: u32, at: usize, end: usize): bool {
  let name = spanStart(dialect.header, column);
  const nameEnd = name + spanLength(dialect.header, column);
  while (true) {
    while (at < end && (byteAt(at) <= SPACE || byteAt(at) == dialect.quote)) at++;
    while (name < nameEnd && (byteAt(name) <= SPACE || byteAt(name) == dialect.quote)) name++;
    if (at >= end || name >= nameEnd) return at >= end && name >= nameEnd;
    if (lowerCase(byteAt(at++)) != lowerCase(byteAt(name++))) return false;
  }
}
