// Finds the rows of CSV text.
//
// `scan.cells` becomes a matrix of the addresses at which fields end, `dialect.width` to a row. For usual rows that
// is simply the list of separators, so the text is listed a stretch at a time and the rows are only checked. A row
// that is in any way unusual is left to row.ts, which reads byte by byte and defines the format.
import { byteAt, CR, LF, ONES, setSpan, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';
import { dialect, NO_QUOTE, SUSPECT_BYTES } from './dialect';
import { gatherRows } from './gather';
import { mayBeName } from './header';
import { isUnusual, readRow } from './row';
import { listing, listSeparators, startListing } from './separators';
import { hasByte, isZero, matches } from '../memory/vectors';
import { countLines, wasAscii } from '../scan/lines';
import { hasRoom, scan } from '../scan/scan';

/** After an unusual row, stretches start short, so that little is listed in vain. */
const SHORTEST_STRETCH: usize = 128;
// @shared
const LONGEST_STRETCH: usize = 8192;
const FEWEST_GATHERED: usize = 32;

/** Takes the whole rows that start before `stop`. Zeros follow `end`. */
export function scanCsv(from: usize, stop: usize, end: usize): void {
  let isAscii = true;
  listing.hasQuotedBreak = listing.isBeyondAscii = false;
  listing.hasReturns = 0;
  scan.next = from;
  while (scan.next < stop && hasRoom()) {
    const rows = scan.rows;
    takeUsualRows(stop, end);
    scan.lines += listing.hasQuotedBreak ? listing.lineEnds - countLines(scan.next, listing.at) : scan.rows - rows;
    if (scan.next >= stop || !hasRoom()) break;
    const next = readRow(scan.next, end);
    if (next == 0) break;
    scan.lines += countLines(scan.next, next);
    isAscii = isAscii && wasAscii;
    scan.next = next;
  }
  gatherRows(1);
  scan.isAscii = u32(isAscii && !listing.isBeyondAscii);
}

// @inline
function endsOfRow(row: usize): usize {
  return scan.cells + ((row * dialect.width) << 2);
}

function takeUsualRows(stop: usize, end: usize): void {
  startListing(scan.next, endsOfRow(scan.rows));
  for (let stretch = SHORTEST_STRETCH; listing.at < end; stretch = min(stretch << 1, LONGEST_STRETCH)) {
    gatherRows(FEWEST_GATHERED);
    listSeparators(min(listing.at + stretch, end));
    const listed = u32((listing.out - endsOfRow(scan.rows)) >> 2) / dialect.width;
    const isRegular = listed == listing.breaks && allEndLines(listed);
    const regular = min(scan.rows + (isRegular ? listed : countRegular(listed)), scan.capacity);
    let last = dialect.escape == NO_QUOTE ? regular : firstRowEscaping(regular);
    if (dialect.doubtsQuotes && listing.hasQuotedBreak) last = firstRowWithBreak(last);
    listing.breaks = 0;

    for (takeUnsuspected(last, stop); scan.rows < last && scan.next < stop; takeUnsuspected(last, stop)) {
      if (isUnusual(scan.next, endsOfRow(scan.rows))) return;
      const lineEnd = load<usize>(endsOfRow(scan.rows + 1) - 4);
      setSpan(scan.rowSpans, scan.rows++, scan.next, lineEnd - scan.next);
      scan.next = lineEnd + 1;
    }
    if (!isRegular || last < regular || listing.hasStrayQuote || scan.next >= stop || !hasRoom()) return;
  }
}

/**
 * The first listed row in which an escape may make text of a separator or a quote, or `last`. Others are listed
 * rightly.
 */
function firstRowEscaping(last: u32): u32 {
  if (last == scan.rows) return last;
  const end = load<usize>(endsOfRow(last) - 4);
  for (let at = scan.next; at < end; at += 16) {
    const next = v128.load(at + 1);
    const edges = v128.or(v128.or(matches(next, dialect.delimiter), matches(next, dialect.quote)), matches(next, LF));
    const escapes = v128.and(matches(v128.load(at), dialect.escape), edges);
    if (isZero(escapes)) continue;
    const first = at + usize(ctz(i8x16.bitmask(escapes)));
    let row = scan.rows;
    while (row < last && load<usize>(endsOfRow(row + 1) - 4) < first) row++;
    return row;
  }
  return last;
}

/** The first listed row that holds a line break, or `last` if none before it does. */
function firstRowWithBreak(last: u32): u32 {
  let start = scan.next;
  for (let row = scan.rows; row < last; row++) {
    const lineEnd = load<usize>(endsOfRow(row + 1) - 4);
    if (hasByte(start, lineEnd - start, LF)) return row;
    start = lineEnd + 1;
  }
  return last;
}

/** Whether the last separator of each of the next `count` rows is a line end. */
function allEndLines(count: u32): bool {
  const rowSize = usize(dialect.width) << 2;
  const delimiter = dialect.delimiter;
  const stop = endsOfRow(scan.rows + count);
  for (let slot = endsOfRow(scan.rows + 1) - 4; slot < stop; slot += rowSize) {
    if (byteAt(load<usize>(slot)) == delimiter) return false;
  }
  return true;
}

/** How many of the next `count` rows come before the first that has too few or too many fields. */
function countRegular(count: u32): u32 {
  let slot = endsOfRow(scan.rows);
  for (let row: u32 = 0; row < count; row++) {
    for (let left = dialect.width; left > 0; left--, slot += 4) {
      if ((byteAt(load<usize>(slot)) == dialect.delimiter) != left > 1) return row;
    }
  }
  return count;
}

/** Takes listed rows up to `last`, until one could be blank, a comment or a header, or fills the spare field. */
function takeUnsuspected(last: usize, stop: usize): void {
  const rowSize = usize(dialect.width) << 2;
  const quote = dialect.quote;
  const hasSpareField = dialect.width > dialect.columns;
  // With no witness, a repeated header is first known by its first bytes, in any letter case.
  const nameLength = dialect.header ? spanLength(dialect.header, 0) : 0;
  const nameBits = u64(min<usize>(nameLength, 7)) * 8;
  const nameMask = ((u64(1) << nameBits) - 1) & ~(ONES * SPACE);
  const nameWord = nameLength ? load<u64>(spanStart(dialect.header, 0)) & nameMask : 1;
  const nameStarts = dialect.nameStarts;
  const isFirstWatched = dialect.witness == 0;
  const afterWitness = usize(dialect.width - dialect.witness) << 2;
  const rowSpans = scan.rowSpans;

  let row = usize(scan.rows);
  let start = scan.next;
  for (let slot = endsOfRow(row + 1) - 4; row < last; row++, slot += rowSize) {
    if (start >= stop) break;
    let word = load<u64>(start);
    const quotes = usize(u32(word & 0xff) == quote);
    word >>= u64(quotes << 3);
    if (load<bool>(SUSPECT_BYTES + usize(word & 0xff))) break;
    if (nameStarts != 0) {
      const witness = isFirstWatched ? start : load<usize>(slot - afterWitness) + 1;
      if (mayBeName(witness, nameStarts, quote)) break;
    } else if ((word & nameMask) == nameWord) {
      // A cell may go on from the name, as `depot-13` does. A long name may have been lengthened by doubled quotes.
      const following = byteAt(start + quotes + nameLength);
      if (nameLength <= 7 ? load<bool>(SUSPECT_BYTES + following) : following - ZERO >= 10) break;
    }
    const lineEnd = load<usize>(slot);
    if (hasSpareField) {
      const spare = load<usize>(slot - 4) + 1;
      if (spare + usize(byteAt(spare) == CR) < lineEnd) break;
    }
    setSpan(rowSpans, row, start, lineEnd - start);
    start = lineEnd + 1;
  }
  scan.rows = u32(row);
  scan.next = start;
}
