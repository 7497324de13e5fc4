// Runs a regex's automaton. Its table has a u16 for each state and symbol: the next state. The first three states are the
// truths, of which `UNKNOWN` stands for an entry that TypeScript has yet to fill in.
import { byteAt, lengthOf, setSpan, spanAt, startOf } from '../memory/bytes';
import { TRUE } from '../truths/truths';
import { codePointAt, isAscii, widthOf } from './utf8';

/** It follows every text, and leads from any state to a truth. */
// @shared
export const END_SYMBOL: u32 = 0xff;
/** A lane is a row that has no truth yet: the span of what is unread, its state and its row. */
const LANE: usize = 16;
/** The room for the lanes that run together. */
// @shared
export const LANE_BYTES: usize = 2048;
// @shared
export const MOST_UNMET: usize = 4096;

/**
 * Writes the spans of the texts' symbols to `out`, and to `text` the symbols of those that are not ASCII. `symbols` has
 * them for the first `known` code points. Returns how many code points it listed in `unmet`, for want of one.
 */
export function writeSymbols(
  spans: usize,
  rows: usize,
  symbols: usize,
  known: u32,
  text: usize,
  out: usize,
  unmet: usize,
): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    let at = startOf(spanAt(spans, row));
    const end = at + lengthOf(spanAt(spans, row));
    setSpan(out, row, at, end - at);
    if (isAscii(at, end - at)) continue;
    const start = text;
    while (at < end) {
      const lead = byteAt(at);
      if (lead < 0x80) {
        const bytes = v128.load(at);
        const plain = min<usize>(usize(ctz(i8x16.bitmask(bytes) | 0x10000)), end - at);
        v128.store(text, bytes);
        text += plain;
        at += plain;
        continue;
      }
      const point = codePointAt(at);
      const symbol = point < known ? byteAt(symbols + point) : 0;
      if (symbol == 0) store<u32>(unmet + (listed++ << 2), point);
      if (listed == MOST_UNMET) return listed;
      store<u8>(text++, symbol);
      at += widthOf(lead);
    }
    setSpan(out, row, start, text - start);
  }
  return listed;
}

/** Writes a truth for each row to `out`, and to `reads` a double: how many symbols had been read by then, or a few more. */
export function runAutomaton(
  table: usize,
  start: u32,
  isBackward: bool,
  spans: usize,
  rows: usize,
  lanes: usize,
  out: usize,
  reads: usize,
): void {
  for (let row: usize = 0; row < rows;) {
    let end = lanes;
    for (const stop = min(row + LANE_BYTES / LANE, rows); row < stop; row++, end += LANE) {
      store<u64>(end, spanAt(spans, row));
      store<u64>(end, u64(start) | (u64(row) << 32), 8);
    }
    for (let read: f64 = 8; end > lanes; read += 8) {
      if (isBackward) end = advance(table, lanes, end, out, reads, read, true);
      else end = advance(table, lanes, end, out, reads, read, false);
    }
  }
}

/** Takes eight steps in each lane, with no branch, so that lanes overlap. Returns the end of those that are left. */
// @inline
function advance(table: usize, lanes: usize, end: usize, out: usize, reads: usize, read: f64, isBackward: bool): usize {
  let kept = lanes;
  let lane = lanes;
  do {
    const span = load<u64>(lane);
    const rest = load<u64>(lane, 8);
    const bits = u64(lengthOf(span)) << 3;
    const beyond = (isBackward ? u64.MAX_VALUE >> bits : u64.MAX_VALUE << bits) & -u64(bits < 64);
    const word = load<u64>(isBackward ? startOf(span) + lengthOf(span) - 8 : startOf(span)) | beyond;
    let state = fourSteps(table, u32(rest), u32(isBackward ? word >> 32 : word), isBackward);
    state = fourSteps(table, state, u32(isBackward ? word : word >> 32), isBackward);
    store<u8>(out + usize(rest >> 32), state);
    store<f64>(reads + (usize(rest >> 32) << 3), read);
    store<u64>(kept, span - (u64(8) << 32) + (isBackward ? 0 : 8));
    store<u64>(kept, ((rest >> 32) << 32) | u64(state), 8);
    kept += LANE & -usize(state > TRUE);
  } while ((lane += LANE) < end);
  return kept;
}

// @inline
function fourSteps(table: usize, state: u32, symbols: u32, isBackward: bool): u32 {
  state = step(table, state, symbols >> (isBackward ? 24 : 0));
  state = step(table, state, symbols >> (isBackward ? 16 : 8));
  state = step(table, state, symbols >> (isBackward ? 8 : 16));
  return step(table, state, symbols >> (isBackward ? 0 : 24));
}

// @inline
function step(table: usize, state: u32, symbol: u32): u32 {
  return load<u16>(table + ((symbol & 0xff) << 1) + (state << 9));
}
