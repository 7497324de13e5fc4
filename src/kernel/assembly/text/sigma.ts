// A capital sigma is lowered to ς at the end of a word, and to σ elsewhere. Only the plain cases are settled here.
import { byteAt, COMMA, isDigit, MINUS, SPACE } from '../memory/bytes';

/** The two bytes of each, the first lowest. */
export const CAPITAL_SIGMA: u32 = 0xa3ce;
const SIGMA: u32 = 0x83cf;
const FINAL_SIGMA: u32 = 0x82cf;

const enum Neighbour {
  Letter,
  /** It ends a word, as the text's own ends do. */
  Break,
  Unknown,
}

/** The bytes for the sigma at `at` of a text, or 0 if its neighbours leave that in doubt. */
export function loweredSigma(start: usize, at: usize, end: usize): u32 {
  const before = at == start ? Neighbour.Break : neighbourAt(at - (byteAt(at - 1) < 0x80 ? 1 : 2));
  const after = at + 2 == end ? Neighbour.Break : neighbourAt(at + 2);
  if (before == Neighbour.Unknown || after == Neighbour.Unknown) return 0;
  return before == Neighbour.Letter && after == Neighbour.Break ? FINAL_SIGMA : SIGMA;
}

function neighbourAt(at: usize): Neighbour {
  const first = byteAt(at);
  if (first == SPACE || first == COMMA || first == MINUS || isDigit(first)) return Neighbour.Break;
  const point = (first & 0xfe) == 0xce ? ((first & 0x1f) << 6) | (byteAt(at + 1) & 0x3f) : 0;
  // From Ό to ώ, where two code points are not assigned.
  const isGreek = point >= 0x38c && point <= 0x3ce && point != 0x38d && point != 0x3a2;
  return isGreek ? Neighbour.Letter : Neighbour.Unknown;
}
