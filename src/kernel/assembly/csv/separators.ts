// Lists the separators of CSV text, 64 bytes at a time.
//
// Each chunk becomes bit masks of its delimiters, line ends and quotes. Quote parity says which separators are inside
// a field, and it is trusted only up to the first quote that does not stand where RFC 4180 puts one.
import { byteAt, CR, LF } from '../memory/bytes';
import { dialect, NO_QUOTE } from './dialect';

/** How far the listing has come. It starts at the start of a row, and can go on after any chunk. */
@unmanaged
export class Listing {
  at: usize;
  /** Where the next separator's address goes. */
  out: usize;
  /** How many of the separators end a line. */
  breaks: u32;
  /** All ones if `at` is inside quotes, and 1 if a quote at `at` may open a field. */
  inQuotes: u64;
  mayOpen: u64;
  hasStrayQuote: bool;
  /** All that have been passed, listed or not. */
  lineEnds: u32;
  // These two are not reset with the rest.
  hasQuotedBreak: bool;
  isBeyondAscii: bool;
}

export const listing = changetype<Listing>(memory.data(offsetof<Listing>(), 8));

/** Addresses are written in groups of four, this many for every chunk: a branch on the count would be mispredicted. */
let usualGroups: usize = 2;

export function startListing(at: usize, out: usize): void {
  listing.at = at;
  listing.out = out;
  listing.breaks = listing.lineEnds = 0;
  listing.inQuotes = 0;
  listing.mayOpen = 1;
  listing.hasStrayQuote = false;
}

/** Goes on to `stop`, or to the first stray quote. */
export function listSeparators(stop: usize): void {
  const delimiters = i8x16.splat(i8(dialect.delimiter));
  const quotes = i8x16.splat(i8(dialect.quote == NO_QUOTE ? CR : dialect.quote));
  const lineFeeds = i8x16.splat(i8(LF));
  const returns = i8x16.splat(i8(CR));
  const quoteFilter: u64 = dialect.quote == NO_QUOTE ? 0 : u64.MAX_VALUE;
  const groupBytes = usualGroups << 4;
  let at = listing.at;
  let out = listing.out;
  let breakCount: u64 = 0;
  let inQuotes = listing.inQuotes;
  let mayOpen = listing.mayOpen;
  let unlisted: u64 = 0;
  let bits = i8x16.splat(0);

  do {
    // Vector `a` gets bytes 0, 4, 8…, `b` bytes 1, 5, 9…, and so on, which is the order that `nibblesOf` needs.
    const firstEven = evenBytes(v128.load(at), v128.load(at, 16));
    const firstOdd = oddBytes(v128.load(at), v128.load(at, 16));
    const lastEven = evenBytes(v128.load(at, 32), v128.load(at, 48));
    const lastOdd = oddBytes(v128.load(at, 32), v128.load(at, 48));
    const a = evenBytes(firstEven, lastEven);
    const b = evenBytes(firstOdd, lastOdd);
    const c = oddBytes(firstEven, lastEven);
    const d = oddBytes(firstOdd, lastOdd);

    bits = v128.or(bits, v128.or(v128.or(a, b), v128.or(c, d)));

    const plain = masksOf(nibblesOf(a, b, c, d, delimiters), nibblesOf(a, b, c, d, lineFeeds));
    const special = masksOf(nibblesOf(a, b, c, d, quotes), nibblesOf(a, b, c, d, returns));
    let breaks = u64(i64x2.extract_lane(plain, 1));
    let separators = u64(i64x2.extract_lane(plain, 0)) | breaks;
    const quoteBits = u64(i64x2.extract_lane(special, 0)) & quoteFilter;
    const returnBits = u64(i64x2.extract_lane(special, 1));
    const edges = separators | returnBits | quoteBits;

    if ((quoteBits | returnBits | inQuotes) != 0) {
      const following = byteAt(at + 64);
      breaks |= returnBits & ~((breaks >> 1) | (u64(following == LF) << 63));
      const quoted = runningParity(quoteBits) ^ inQuotes;
      const openings = (edges << 1) | mayOpen;
      const closings = (edges >> 1) | (u64(isEdge(following)) << 63);
      const strays = quoteBits & ~((quoted & openings) | (~quoted & closings));
      const trusted = ~quoted & ((strays & -strays) - 1);
      if (breaks & ~trusted) {
        unlisted += popcnt(breaks & ~trusted);
        if (breaks & quoted) listing.hasQuotedBreak = true;
      }
      breaks &= trusted;
      separators = (separators | breaks) & trusted;
      inQuotes = u64(i64(quoted) >> 63);
      if (strays != 0) {
        listing.hasStrayQuote = true;
        stop = at;
      }
    }
    mayOpen = edges >> 63;
    breakCount += popcnt(breaks);

    const size = usize(popcnt(separators)) << 2;
    writeAddresses(out, select<usize>(size, groupBytes, size > groupBytes), at, separators);
    out += size;
    at += 64;
  } while (at < stop);

  const chunks = (at - listing.at) >> 6;
  if (chunks >= 16) usualGroups = ((((out - listing.out) >> 2) * 9) / (chunks * 8) + 4) >> 2;
  listing.at = at;
  listing.out = out;
  listing.breaks += u32(breakCount);
  listing.inQuotes = inQuotes;
  listing.mayOpen = mayOpen;
  listing.lineEnds += u32(breakCount + unlisted);
  if (i8x16.bitmask(bits) != 0) listing.isBeyondAscii = true;
}

// @inline
function isEdge(byte: u32): u32 {
  return u32(byte == dialect.delimiter) | u32(byte == dialect.quote) | u32(byte == LF) | u32(byte == CR);
}

// @inline
function evenBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

// @inline
function oddBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

/** Byte `i` says, in both its halves, which of the chunk's bytes `4i` to `4i + 3` are `wanted`. */
// @inline
function nibblesOf(a: v128, b: v128, c: v128, d: v128, wanted: v128): v128 {
  const low = v128.bitselect(i8x16.eq(a, wanted), i8x16.eq(b, wanted), i8x16.splat(0x55));
  const high = v128.bitselect(i8x16.eq(c, wanted), i8x16.eq(d, wanted), i8x16.splat(0x55));
  return v128.bitselect(low, high, i8x16.splat(0x33));
}

/** Two 64-bit masks, with a bit for each byte of the chunk. On Arm this is far cheaper than `bitmask`. */
// @inline
function masksOf(first: v128, second: v128): v128 {
  return v128.bitselect(evenBytes(first, second), oddBytes(first, second), i8x16.splat(0x0f));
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

/** Fills at least `size` bytes. What is written beyond the last set bit is rubbish that will be overwritten. */
// @inline
function writeAddresses(out: usize, size: usize, base: usize, bits: u64): void {
  const bases = u64(base) | (u64(base) << 32);
  const end = out + size;
  do {
    const second = bits & (bits - 1);
    const third = second & (second - 1);
    const fourth = third & (third - 1);
    store<u64>(out, bases + ctz(bits) + (ctz(second) << 32));
    store<u64>(out, bases + ctz(third) + (ctz(fourth) << 32), 8);
    bits = fourth & (fourth - 1);
    out += 16;
  } while (out < end);
}
