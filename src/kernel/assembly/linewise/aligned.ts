// The tables that commands print. Fields lie between runs of blanks, or else between set places of the line.
import { byteAt, COLON, isBlank, isDigit, spanLength, spanStart } from '../memory/bytes';
import { sameBytes } from '../memory/vectors';
import { ScanIssue } from '../scan/scan';
import { setField } from './cells';
import { endOfWord, skipBlanks, trimmedEnd } from './seek';
import { lines, refuseLine, scanLines } from './split';

let cuts: usize = 0;
let fewest: usize = 0;
let header: usize = 0;
let lastStart: usize = 0;
let rigidCuts: usize = 0;

/**
 * `places` is 0, or has a u32 for each column but the last: the number of characters before the blank that ends it.
 * `headerWords` is a span of the header with single blanks, or 0. Where words are fields, `lastName` is 0, or where the
 * last name starts. A row is refused if a word of its last column ends within so many bytes, and another follows.
 * So is one that keeps to the `rigid` places, if there are any, and has another column's word there.
 */
export function scanAligned(
  places: usize,
  fewestWords: usize,
  headerWords: usize,
  lastName: usize,
  rigid: usize,
): void {
  lastStart = lastName;
  rigidCuts = rigid;
  cuts = places;
  fewest = fewestWords;
  header = headerWords;
  scanLines(readRow);
}

function readRow(start: usize, end: usize, cells: usize): bool {
  if (header != 0 && repeatsHeader(start, end)) return refuseLine(ScanIssue.RepeatedHeader, start, end, 0);
  return cuts == 0 ? readWords(start, end, cells) : readPlaces(start, end, cells);
}

function readWords(start: usize, end: usize, cells: usize): bool {
  let at = start;
  for (let column: usize = 0; column < lines.width; column++) {
    const word = skipBlanks(at);
    if (word == end && column < fewest) return refuseLine(ScanIssue.FieldCount, start, end, column);
    const isLast = column == lines.width - 1;
    at = isLast ? trimmedEnd(word, end) : endOfWord(word, end);
    if (word == start + lastStart && !isLast && isRigid(start)) return refuseLine(ScanIssue.EmptyField, start, end, 0);
    if (isLast && word < start + lastStart && endOfWord(word, end) < min(at, start + lastStart))
      return refuseLine(ScanIssue.ShiftedFields, start, end, column);
    setField(cells, column, word, at);
  }
  return true;
}

/** A word that has been pushed along by a long one would cross some cut. */
function isRigid(start: usize): bool {
  if (rigidCuts == 0) return false;
  for (let column: usize = 0; column < lines.width - 1; column++)
    if (!isBlank(byteAt(start + load<usize>(rigidCuts + (column << 2))))) return false;
  return true;
}

function readPlaces(start: usize, end: usize, cells: usize): bool {
  let at = start;
  let characters: u32 = 0;
  for (let column: usize = 0; column < lines.width; column++) {
    const from = at;
    if (column == lines.width - 1) at = end;
    for (; at < end && characters < load<u32>(cuts + (column << 2)); characters++) {
      do at++;
      while ((byteAt(at) & 0xc0) == 0x80);
    }
    if (at < end && !isBlank(byteAt(at))) return refuseLine(ScanIssue.OtherForm, start, end, column);
    const cellEnd = trimmedEnd(from, at);
    setField(cells, column, min(skipBlanks(from), cellEnd), cellEnd);
  }
  return true;
}

/** A monitor starts its header with the time, which is another when the header comes again. */
function repeatsHeader(at: usize, end: usize): bool {
  let name = spanStart(header, 0);
  const namesEnd = name + spanLength(header, 0);
  if (isClock(name) && isClock(skipBlanks(at))) {
    name = endOfWord(name, namesEnd) + 1;
    at = endOfWord(skipBlanks(at), end);
  }
  for (at = skipBlanks(at); name < namesEnd; at = skipBlanks(at)) {
    if (byteAt(at) != byteAt(name)) return false;
    const length = endOfWord(name, namesEnd) - name;
    if (endOfWord(at, end) != at + length || !sameBytes(at, name, length)) return false;
    at += length;
    name += length + 1;
  }
  return at == end;
}

// @inline
function isClock(word: usize): bool {
  return isDigit(byteAt(word)) && byteAt(word + 2) == COLON;
}
