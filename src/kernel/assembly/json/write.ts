// Writes cells as JSON values, alone or in arrays. With no `types`, all cells are strings.
import { BACKSLASH, byteAt, COMMA, isDigit, QUOTE, setSpan, SPACE, spanLength, spanStart } from '../memory/bytes';
import { copyOver, firstBytes, matches, sumOfBytes } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { CellType } from './cells';
import { NULL_WORD, skipNumber } from './text';

/** `null`, or two quotes, and a comma. */
const MOST_EXTRA: u64 = 5;
/** A control character becomes such as `\u001b`. */
const ESCAPE_EXTRA: u64 = 5;
const U00: u32 = 0x3030755c;
/** The letters for the characters from backspace to carriage return. A vertical tab has none. */
const LETTERS = memory.data<u8>([0x62, 0x74, 0x6e, 0, 0x66, 0x72]);

/** The most bytes that these cells take as JSON, each with a comma. */
export function roomForValues(spans: usize, types: usize, rows: usize): f64 {
  let room = u64(rows) * MOST_EXTRA;
  for (let row: usize = 0; row < rows; row++) {
    const length = spanLength(spans, row);
    const type = typeAt(types, row);
    room += length;
    if (type != CellType.Text && type != CellType.Loose) continue;
    for (let done: usize = 0; done < length; done += 16) {
      const found = v128.and(toEscape(spanStart(spans, row) + done), firstBytes(min<usize>(length - done, 16)));
      if (v128.any_true(found)) room += ESCAPE_EXTRA * sumOfBytes(i8x16.neg(found));
    }
  }
  return f64(room);
}

export function writeValues(spans: usize, types: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const end = writeValue(text, spanStart(spans, row), spanLength(spans, row), typeAt(types, row));
    setSpan(out, row, text, end - text);
    text = end;
  }
}

export function writeArrays(spans: usize, types: usize, counts: usize, arrays: usize, text: usize, out: usize): void {
  let row: usize = 0;
  for (let array: usize = 0; array < arrays; array++) {
    const start = text;
    store<u8>(text++, 0x5b);
    for (const end = row + itemAt(counts, array); row < end; row++) {
      text = writeValue(text, spanStart(spans, row), spanLength(spans, row), typeAt(types, row));
      store<u8>(text, COMMA);
      text += usize(row + 1 < end);
    }
    store<u8>(text++, 0x5d);
    setSpan(out, array, start, text - start);
  }
}

// @inline
function typeAt(types: usize, row: usize): i32 {
  return types == 0 ? CellType.Text : byteAt(types + row);
}

// @inline
function writeValue(out: usize, start: usize, length: usize, type: i32): usize {
  if (type != CellType.Text) {
    store<u32>(out, NULL_WORD);
    if (length == 0) return out + 4;
    copyOver(out, start, length);
    const end = out + length;
    store<u8>(end, COMMA);
    // The scanner takes NaN and Infinity for numbers too, but JSON does not.
    if (type != CellType.Loose || (isDigit(byteAt(end - 1)) && skipNumber(out) == end)) return end;
  }
  return writeString(out, start, start + length);
}

// @inline
function writeString(out: usize, at: usize, end: usize): usize {
  store<u8>(out++, QUOTE);
  while (at < end) {
    v128.store(out, v128.load(at));
    const length = min<usize>(end - at, 16);
    const found = v128.and(toEscape(at), firstBytes(length));
    // A branch lets the next bytes be loaded before these have been looked at.
    if (!v128.any_true(found)) {
      out += length;
      at += length;
      continue;
    }
    const plain = usize(ctz(i8x16.bitmask(found)));
    out = writeEscape(out + plain, byteAt(at + plain));
    at += plain + 1;
  }
  store<u8>(out, QUOTE);
  return out + 1;
}

/** Which of 16 bytes a string cannot hold as they are. */
// @inline
function toEscape(at: usize): v128 {
  const bytes = v128.load(at);
  const marks = v128.or(matches(bytes, QUOTE), matches(bytes, BACKSLASH));
  return v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(i8(SPACE))));
}

function writeEscape(out: usize, byte: u32): usize {
  const letter = byte >= SPACE ? byte : byte - 8 < 6 ? byteAt(LETTERS + byte - 8) : 0;
  if (letter != 0) {
    store<u16>(out, BACKSLASH | (letter << 8));
    return out + 2;
  }
  const low = byte & 15;
  store<u32>(out, U00);
  store<u8>(out, 0x30 + (byte >> 4), 4);
  store<u8>(out, low + (low < 10 ? 0x30 : 0x61 - 10), 5);
  return out + 6;
}
