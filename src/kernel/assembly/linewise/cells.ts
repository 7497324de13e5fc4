import { sawLoneSurrogate, escapeLength, unescape } from '../json/escapes';
import { BACKSLASH, byteAt, setSpan, spanLength, spanStart } from '../memory/bytes';

/** Set in the length of a field that has escapes. An absent field starts at 0. */
const ESCAPED: usize = 1 << 31;

// @inline
export function setField(cells: usize, index: usize, start: usize, end: usize, isEscaped: bool = false): void {
  setSpan(cells, index, start, (end - start) | (usize(isEscaped) * ESCAPED));
}

// @inline
export function fieldLength(cells: usize, index: usize): usize {
  return spanLength(cells, index) & ~ESCAPED;
}

/** What `lineCells` found. */
// @shared
@unmanaged
class LineCells {
  sawField: u32;
  sawLoneSurrogate: u32;
  spareEnd: usize;
}

const outcome = changetype<LineCells>(memory.data(offsetof<LineCells>(), 8));

/** Gives one column of scanned lines as spans. Cells with escapes are rewritten to `spare`. */
export function lineCells(cells: usize, width: usize, column: usize, rows: usize, out: usize, spare: usize): LineCells {
  let starts: usize = 0;
  outcome.sawLoneSurrogate = 0;
  for (let row: usize = 0; row < rows; row++, column += width) {
    let start = spanStart(cells, column);
    let length = spanLength(cells, column);
    starts |= start;
    if (length & ESCAPED) {
      length = withoutEscapes(start, start + (length ^ ESCAPED), spare) - spare;
      start = spare;
      spare += length;
    }
    // The parsers read a little before any cell.
    setSpan(out, row, start == 0 ? out : start, length);
  }
  outcome.sawField = u32(starts != 0);
  outcome.spareEnd = spare;
  return outcome;
}

/** Logs escape text as JSON does. What JSON lacks, such as `\x1b`, stays as written. */
function withoutEscapes(at: usize, end: usize, out: usize): usize {
  while (at < end) {
    const start = at;
    while (at < end) {
      const length = byteAt(at) == BACKSLASH ? escapeLength(at) : 1;
      if (length == 0) break;
      at += length;
    }
    out = unescape(start, at, out);
    if (sawLoneSurrogate) outcome.sawLoneSurrogate = 1;
    if (at < end) store<u8>(out++, byteAt(at++));
  }
  return out;
}
