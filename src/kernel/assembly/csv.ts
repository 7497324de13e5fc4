// Finds the fields of CSV rows, 64 bytes at a time.
//
// Each chunk becomes bit masks of its delimiters, line ends and quotes. Quote parity says which separators are inside
// a field, and it is trusted only while each quote stands where RFC 4180 puts one. The address of every separator is
// written out, so `scan.cells` is a matrix of field ends, `dialect.width` to a row. A row that is in any way unusual
// is left to csv-row.ts, which reads byte by byte and defines the format; this file only has to agree with it.
import { byteAt, countLines, CR, LF, ONES, setSpan, SPACE, spanLength, spanStart } from './bytes';
import { dialect, NO_QUOTE, SUSPECT_BYTES } from './csv-dialect';
import { isUnusual, readRow } from './csv-row';
import { hasRoom, scan } from './scan';

/** Whether some row so far is other than exactly one line. */
let needsLineCount = false;

/** Takes the whole rows that start before `stop`. Zeros follow `end`. */
export function scanCsv(from: usize, stop: usize, end: usize): void {
  needsLineCount = false;
  let at = from;
  while (at < stop && hasRoom()) {
    at = takeUsualRows(at, stop, end);
    if (at >= stop || !hasRoom()) break;
    const next = readRow(at, end);
    if (next == 0) break;
    needsLineCount = true;
    at = next;
  }
  scan.next = at;
  scan.lines = needsLineCount ? countLines(from, at) : scan.rows;
}

/** Returns the start of the first row that it did not take. */
function takeUsualRows(from: usize, stop: usize, end: usize): usize {
  const delimiters = i8x16.splat(i8(dialect.delimiter));
  const quote = dialect.quote;
  const quotes = i8x16.splat(i8(quote == NO_QUOTE ? CR : quote));
  const lineFeeds = i8x16.splat(i8(LF));
  const returns = i8x16.splat(i8(CR));
  const rowSize = usize(dialect.width) << 2;
  const hasSpareField = dialect.width > dialect.columns;
  const rowSpans = scan.rowSpans;
  const capacity = scan.capacity;

  // A repeated header is first known by its first bytes, in any letter case.
  const nameLength = dialect.header ? min<usize>(spanLength(dialect.header, 0), 7) : 0;
  const nameMask: u64 = ((u64(1) << (u64(nameLength) << 3)) - 1) & ~(ONES * SPACE);
  const nameWord: u64 = nameLength ? load<u64>(spanStart(dialect.header, 0)) & nameMask : 1;
  const nameEnd = nameLength ? spanLength(dialect.header, 0) : 0;

  let rows = scan.rows;
  let rowStart = from;
  let rowEnds = scan.cells + usize(rows) * rowSize;
  let out = rowEnds;
  let inQuotes: u64 = 0;

  for (let at = from; at < end; at += 64) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    let breaks = maskOf(a, b, c, d, lineFeeds);
    let separators = maskOf(a, b, c, d, delimiters);
    let strays: u64 = 0;

    if (inQuotes != 0 || hasEither(a, b, c, d, quotes, returns)) {
      const returnBits = maskOf(a, b, c, d, returns);
      const following = byteAt(at + 64);
      breaks |= returnBits & ~((breaks >> 1) | (u64(following == LF) << 63));
      const quoteBits = quote == NO_QUOTE ? 0 : maskOf(a, b, c, d, quotes);
      if ((quoteBits | inQuotes) != 0) {
        const quoted = runningParity(quoteBits) ^ inQuotes;
        const edges = separators | breaks | returnBits | quoteBits;
        const mayOpen = (edges << 1) | u64(at == from || isEdge(byteAt(at - 1)));
        const mayClose = (edges >> 1) | (u64(isEdge(following)) << 63);
        strays = quoteBits & ((quoted & ~mayOpen) | (~quoted & ~mayClose));
        if ((breaks & quoted) != 0) needsLineCount = true;
        const trusted = ~quoted & ((strays & -strays) - 1);
        breaks &= trusted;
        separators &= trusted;
        inQuotes = u64(i64(quoted) >> 63);
      }
    }

    separators |= breaks;
    writeAddresses(out, at, separators);

    while (breaks != 0) {
      const upToBreak = breaks ^ (breaks - 1);
      const lineEnd = at + usize(ctz(breaks));
      const nextRowEnds = out + (usize(popcnt(separators & upToBreak)) << 2);
      if (nextRowEnds != rowEnds + rowSize) return finishAt(rowStart, rows);

      const text = rowStart + usize(byteAt(rowStart) == quote);
      const word = load<u64>(text);
      const mayBeHeader = (word & nameMask) == nameWord && byteAt(text + nameEnd) - 0x30 >= 10;
      if (mayBeHeader || load<bool>(SUSPECT_BYTES + u8(word)) || (hasSpareField && isFilled(nextRowEnds))) {
        if (isUnusual(rowStart, rowEnds)) return finishAt(rowStart, rows);
      }

      setSpan(rowSpans, rows++, rowStart, lineEnd - rowStart);
      rowStart = lineEnd + 1;
      rowEnds = nextRowEnds;
      if (rowStart >= stop || rows == capacity) return finishAt(rowStart, rows);
      breaks &= ~upToBreak;
    }

    out += usize(popcnt(separators)) << 2;
    if (strays != 0 || out > rowEnds + rowSize) break;
  }
  return finishAt(rowStart, rows);
}

// @inline
function finishAt(rowStart: usize, rows: u32): usize {
  scan.rows = rows;
  return rowStart;
}

/** Whether the field whose end is stored just before `slot` has any bytes but a CR. */
// @inline
function isFilled(slot: usize): bool {
  const start = usize(load<u32>(slot - 8)) + 1;
  return start + usize(byteAt(start) == CR) < usize(load<u32>(slot - 4));
}

// @inline
function isEdge(byte: u32): bool {
  return (u32(byte == dialect.delimiter) | u32(byte == dialect.quote) | u32(byte == LF) | u32(byte == CR)) != 0;
}

/** One bit for each of 64 bytes, set where it equals `wanted`. */
// @inline
function maskOf(a: v128, b: v128, c: v128, d: v128, wanted: v128): u64 {
  const low = i8x16.bitmask(i8x16.eq(a, wanted)) | (i8x16.bitmask(i8x16.eq(b, wanted)) << 16);
  const high = i8x16.bitmask(i8x16.eq(c, wanted)) | (i8x16.bitmask(i8x16.eq(d, wanted)) << 16);
  return u64(u32(low)) | (u64(high) << 32);
}

// @inline
function hasEither(a: v128, b: v128, c: v128, d: v128, one: v128, other: v128): bool {
  const ones = v128.or(v128.or(i8x16.eq(a, one), i8x16.eq(b, one)), v128.or(i8x16.eq(c, one), i8x16.eq(d, one)));
  const firstOthers = v128.or(i8x16.eq(a, other), i8x16.eq(b, other));
  const lastOthers = v128.or(i8x16.eq(c, other), i8x16.eq(d, other));
  return v128.any_true(v128.or(ones, v128.or(firstOthers, lastOthers)));
}

/** Sets each bit that has an odd number of set bits at or below it. */
// @inline
function runningParity(bits: u64): u64 {
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
}

/** Writes six addresses at a time, needed or not, since a branch for each would often be mispredicted. */
// @inline
function writeAddresses(out: usize, base: usize, bits: u64): void {
  do {
    store<u32>(out, base + usize(ctz(bits)));
    bits &= bits - 1;
    store<u32>(out, base + usize(ctz(bits)), 4);
    bits &= bits - 1;
    store<u32>(out, base + usize(ctz(bits)), 8);
    bits &= bits - 1;
    store<u32>(out, base + usize(ctz(bits)), 12);
    bits &= bits - 1;
    store<u32>(out, base + usize(ctz(bits)), 16);
    bits &= bits - 1;
    store<u32>(out, base + usize(ctz(bits)), 20);
    bits &= bits - 1;
    out += 24;
  } while (bits != 0);
}
