// Line ends, which are LF, CRLF or a lone CR.
import { byteAt, CR, LF } from '../memory/bytes';
import { matches, sumOfBytes } from '../memory/vectors';

/** Whether the text that `countLines` last counted was all ASCII. */
export let wasAscii = false;

/** Counts LF, CRLF and lone CR alike. */
export function countLines(from: usize, to: usize): u32 {
  let lines: u32 = 0;
  let at = from;
  let bits = i8x16.splat(0);
  while (at + 16 <= to) {
    // A lane counts to 255 at most.
    const stop = min(to, at + 255 * 16);
    let counts = i8x16.splat(0);
    do {
      const bytes = v128.load(at);
      const loneReturns = v128.andnot(matches(bytes, CR), matches(v128.load(at + 1), LF));
      counts = i8x16.sub(counts, v128.or(matches(bytes, LF), loneReturns));
      bits = v128.or(bits, bytes);
    } while ((at += 16) + 16 <= stop);
    lines += sumOfBytes(counts);
  }
  wasAscii = i8x16.bitmask(v128.or(bits, v128.load(at))) == 0;
  for (; at < to; at++) lines += u32(endsLine(at));
  return lines;
}

/** Whether this is the last byte of a line end. */
// @inline
export function endsLine(at: usize): bool {
  return byteAt(at) == LF || (byteAt(at) == CR && byteAt(at + 1) != LF);
}

export function endOfLine(at: usize, end: usize): usize {
  while (at < end && !endsLine(at)) at++;
  return at;
}
