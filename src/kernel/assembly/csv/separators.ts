// Lists the separators of CSV text, 64 bytes at a time.
//
// Each chunk becomes bit masks of its delimiters, line ends and quotes. Quote parity says which separators are inside
// a field, and it is trusted only up to the first quote that does not stand where RFC 4180 puts one.
import { byteAt, CR, LF } from '../memory/bytes';
import { maskOf, masksWithLineEnds, runningParity } from '../memory/masks';
import { dialect, NO_QUOTE } from './dialect';

/** How far the listing has come. It starts at the start of a row, and can go on after any chunk. */
@unmanaged
export class Listing {
  at: usize;
  /** Where the next separator's address goes. */
  out: usize;
  /** How many of the separators end a line. */
  breaks: u32;
  /** All ones if `at` is inside quotes, and 1 if a quote has closed just before it. */
  quoting: u64;
  /** 1 if a quote at `at` may open a field. */
  mayOpen: u64;
  hasStrayQuote: bool;
  /** All that have been passed, listed or not. */
  lineEnds: u32;
  // These are not reset with the rest.
  hasQuotedBreak: bool;
  isBeyondAscii: bool;
  /** All ones once a CRLF has been met. Until then only a chunk that may have one is searched for CRs. */
  hasReturns: u64;
}

export const listing = changetype<Listing>(memory.data(offsetof<Listing>(), 8));

const MASKS = memory.data(16, 16);
const LAST_BIT: u64 = 1 << 63;

export function startListing(at: usize, out: usize): void {
  listing.at = at;
  listing.out = out;
  listing.breaks = listing.lineEnds = 0;
  listing.quoting = 0;
  listing.mayOpen = 1;
  listing.hasStrayQuote = false;
}

/** Goes on to `stop`, or to the first stray quote. */
export function listSeparators(stop: usize): void {
  const delimiters = i8x16.splat(i8(dialect.delimiter));
  const quotes = i8x16.splat(i8(dialect.quote == NO_QUOTE ? LF : dialect.quote));
  let at = listing.at;
  let out = listing.out;
  let breakCount: u32 = 0;
  let quoting = listing.quoting;
  let mayOpen = listing.mayOpen;
  let bits = i8x16.splat(0);
  let separators: u64 = 0;
  let size: usize = 0;

  do {
    const a = v128.load(at);
    const b = v128.load(at + 16);
    const c = v128.load(at + 32);
    const d = v128.load(at + 48);
    bits = v128.or(bits, v128.or(v128.or(a, b), v128.or(c, d)));
    // The last chunk's separators are written while this one's masks are on their way. The store holds V8 to that order.
    v128.store(MASKS, masksWithLineEnds(a, b, c, d, delimiters, quotes));
    out = writeAddresses(out, size, at - 64, separators);

    separators = load<u64>(MASKS);
    const edges = separators | load<u64>(MASKS, 8);
    const quoteBits = edges ^ separators;
    let breaks = separators & load<u64>(MASKS, 8);
    if (((breaks & ((breaks >> 1) | LAST_BIT)) | listing.hasReturns) != 0) {
      const returns = maskOf(a, b, c, d, CR);
      const paired = returns & (((breaks ^ returns) >> 1) | (u64(byteAt(at + 64) == LF) << 63));
      breaks ^= paired;
      separators ^= paired;
      listing.hasReturns |= -u64(paired != 0);
    }
    if ((quoteBits | quoting) != 0) {
      const quoted = runningParity(quoteBits) ^ u64(i64(quoting) >> 63);
      const closings = quoteBits & ~quoted;
      const strayOpenings = quoteBits & quoted & ~((edges << 1) | mayOpen);
      const strays = strayOpenings | (((closings << 1) | u64(quoting == 1)) & ~edges);
      const trusted = ~quoted & ((strays & -strays) - 1);
      if (((breaks & quoted) | strays) != 0) {
        listing.lineEnds += u32(popcnt(breaks & ~trusted));
        if (breaks & quoted) listing.hasQuotedBreak = true;
        listing.hasStrayQuote = strays != 0;
        if (strays != 0) stop = at;
      }
      breaks &= trusted;
      separators &= trusted;
      quoting = u64(i64(quoted) >> 63) | (closings >> 63);
    }
    mayOpen = edges >> 63;
    breakCount += u32(popcnt(breaks));
    size = usize(popcnt(separators)) << 2;
  } while ((at += 64) < stop);

  listing.at = at;
  listing.out = writeAddresses(out, size, at - 64, separators);
  listing.breaks += breakCount;
  listing.quoting = quoting;
  listing.mayOpen = mayOpen;
  listing.lineEnds += breakCount;
  if (i8x16.bitmask(bits) != 0) listing.isBeyondAscii = true;
}

/** Fills `size` bytes, four addresses at a time, and returns their end. What it writes beyond is overwritten later. */
// @inline
function writeAddresses(out: usize, size: usize, base: usize, bits: u64): usize {
  const bases = u64(base) | (u64(base) << 32);
  const end = out + size;
  do {
    const second = bits & (bits - 1);
    const third = second & (second - 1);
    const fourth = third & (third - 1);
    store<u64>(out, bases + (ctz(bits) | (ctz(second) << 32)));
    store<u64>(out, bases + (ctz(third) | (ctz(fourth) << 32)), 8);
    bits = fourth & (fourth - 1);
    out += 16;
  } while (out < end);
  return end;
}
