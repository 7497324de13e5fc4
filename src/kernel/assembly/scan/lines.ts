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
    const start = at;
    let counts = i8x16.splat(0);
    let returns = i8x16.splat(0);
    do {
      const bytes = v128.load(at);
      counts = i8x16.sub(counts, matches(bytes, LF));
      returns = v128.or(returns, matches(bytes, CR));
      bits = v128.or(bits, bytes);
    } while ((at += 16) + 16 <= stop);
    lines += sumOfBytes(counts);
    if (v128.any_true(returns)) lines += countLoneReturns(start, at);
  }
  wasAscii = i8x16.bitmask(v128.or(bits, v128.load(at))) == 0;
  for (; at < to; at++) lines += u32(endsLine(at));
  return lines;
}

/** In from 1 to 255 whole vectors. */
function countLoneReturns(at: usize, end: usize): u32 {
  let counts = i8x16.splat(0);
  do counts = i8x16.sub(counts, v128.andnot(matches(v128.load(at), CR), matches(v128.load(at + 1), LF)));
  while ((at += 16) < end);
  return sumOfBytes(counts);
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
