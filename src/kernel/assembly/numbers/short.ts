// The tier of fixed.ts for cells of up to eight bytes. Two fit in a vector, and are parsed without ever leaving it.
import { ZERO } from '../memory/bytes';
import { eightsOf } from './digits';
import { columnMark, Parse } from './tiers';
import { areOverlong, lanesOfTwo, lastBytesOfTwo, listFaulty, signsOfTwo, withSigns } from './two-cells';

/** With more places, a digit and the mark do not fit. */
export const MOST_SHORT_PLACES = 6;

// For each lane: as in fixed.ts, and whether even the shortest number has a digit or its mark there.
const EXPECTED = memory.data(16, 16);
const LARGEST = memory.data(16, 16);
const DIGIT_LANES = memory.data(16, 16);
const REQUIRED = memory.data(16, 16);

function writePattern(scale: i32): void {
  const markLane = scale == 0 ? -1 : 7 - scale;
  for (let lane = 0; lane < 16; lane++) {
    const own = lane & 7;
    store<u8>(EXPECTED + lane, own == markLane ? columnMark() : ZERO);
    store<u8>(LARGEST + lane, own == markLane ? 0 : 9);
    store<u8>(DIGIT_LANES + lane, own > markLane ? lane : own == 0 ? -1 : lane - 1);
    store<u8>(REQUIRED + lane, own >= (scale == 0 ? 7 : markLane - 1) ? -1 : 0);
  }
}

/** Parses the first rows, and returns how many of them it listed as not fitting. An odd one at the end is listed. */
export function parseShort(parse: Parse, rows: usize): usize {
  const spans = parse.spans;
  const units = parse.units;
  writePattern(parse.scale);
  const expected = v128.load(EXPECTED);
  const largest = v128.load(LARGEST);
  const digitLanes = v128.load(DIGIT_LANES);
  const required = v128.load(REQUIRED);

  let list = parse.list;
  let row: usize = 0;
  if (rows >= 2) {
    do {
      const pair = v128.load(spans + (row << 3));
      const text = lastBytesOfTwo(spans, row);
      const signs = signsOfTwo(pair, text);
      const body = v128.andnot(lanesOfTwo(pair), signs);
      const values = v128.and(v128.xor(text, expected), body);
      const sizes = eightsOf(i8x16.swizzle(values, digitLanes));
      v128.store(units + (row << 3), withSigns(sizes, signs));

      const misshapen = v128.or(v128.andnot(required, body), areOverlong(pair));
      list = listFaulty(list, row, v128.or(i8x16.sub_sat_u(values, largest), misshapen));
    } while ((row += 2) + 1 < rows);
  }
  store<usize>(list, row);
  return ((list - parse.list) >> 2) + (rows & 1);
}
