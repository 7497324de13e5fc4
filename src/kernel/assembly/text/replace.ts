import { setSpan, spanLength, spanStart } from '../memory/bytes';
import { copyOver } from '../memory/vectors';
import { find } from './search';

// Where the new texts go, how many bytes there is room for, and how many they have needed so far.
let text: usize = 0;
let room: u64 = 0;
let written: u64 = 0;

function beginWriting(address: usize, size: usize): void {
  text = address;
  room = u64(size);
  written = 0;
}

// @inline
function append(from: usize, length: usize): void {
  if (written + u64(length) <= room) copyOver(text + usize(written), from, length);
  written += u64(length);
}

/** Makes a row all that has been appended since `written` was `start`. */
// @inline
function endRow(out: usize, row: usize, start: u64): void {
  setSpan(out, row, text + usize(start), usize(written - start));
}

/** Changes every `old` to `fresh`. Returns the room that this needs: if there was less, the result is unusable. */
export function replaceTexts(
  spans: usize,
  olds: usize,
  fresh: usize,
  rows: usize,
  address: usize,
  size: usize,
  out: usize,
): f64 {
  beginWriting(address, size);
  for (let row: usize = 0; row < rows; row++) {
    const start = written;
    let at = spanStart(spans, row);
    const end = at + spanLength(spans, row);
    const width = spanLength(olds, row);
    while (width > 0) {
      const found = find(at, end, spanStart(olds, row), width);
      if (found == 0) break;
      append(at, found - at);
      append(spanStart(fresh, row), spanLength(fresh, row));
      at = found + width;
    }
    append(at, end - at);
    endRow(out, row, start);
  }
  return f64(written);
}
