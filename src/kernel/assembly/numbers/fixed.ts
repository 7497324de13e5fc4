// The first tier of the number parser: cells of up to 15 digits that have just their column's number of places.
// A cell is read as the 16 bytes up to its end, so its mark and its thousands separators are always in the same lanes.
import { byteAt, COMMA, endOf, lengthOf, MINUS, POINT, spanAt, startOf, ZERO } from '../memory/bytes';
import { halvesOf } from './digits';
import { MOST_SHORT_PLACES, parseShort } from './short';
import { columnMark, MarkRule, Parse, rule, TRIAL_ROWS } from './tiers';
import { parseTrimmed } from './trimmed';
import { firstBytes } from '../memory/vectors';

// For each lane: the byte that stands for 0 there, the most by which a byte may differ from it, and where the digits are.
const EXPECTED = memory.data(16, 16);
const LARGEST = memory.data(16, 16);
const DIGIT_LANES = memory.data(16, 16);

/** Returns false, having done nothing, if the column is not of this kind. */
export function parseFixed(parse: Parse): bool {
  if (rule == MarkRule.Doubtful && parse.scale == 3) return false;
  const trial = min(parse.rows, TRIAL_ROWS);
  const plainMisses = run(parse, trial, false);
  // A JSON number's point is never a thousands separator.
  const mayGroup = plainMisses > 0 && rule <= MarkRule.Comma && parse.types == 0;
  const misses = mayGroup ? min(plainMisses, run(parse, trial, true)) : plainMisses;
  if (misses > TRIAL_ROWS / 16 && mayBeTrimmed(parse.scale) && parseTrimmed(parse, trial) + TRIAL_ROWS / 16 < misses) {
    parse.listed = parseTrimmed(parse, parse.rows);
    return true;
  }
  if (misses > TRIAL_ROWS / 2) return false;
  const isShort = parse.scale <= MOST_SHORT_PLACES && parseShort(parse, trial) <= misses + TRIAL_ROWS / 16;
  parse.listed = isShort ? parseShort(parse, parse.rows) : run(parse, parse.rows, misses < plainMisses);
  return true;
}

/** Three places are in doubt under that rule. */
function mayBeTrimmed(scale: i32): bool {
  return scale > 0 && scale <= (rule == MarkRule.Doubtful ? 2 : MOST_SHORT_PLACES);
}

function writePattern(scale: i32, isGrouped: bool): void {
  const markLane = scale == 0 ? 16 : 15 - scale;
  v128.store(DIGIT_LANES, i8x16.splat(-1));
  for (let lane = 15, digit = 15; lane >= 0; lane--) {
    const isSeparator = isGrouped && lane < markLane && (markLane - lane) % 4 == 0;
    const isDigit = lane != markLane && !isSeparator;
    store<u8>(EXPECTED + lane, isDigit ? ZERO : isSeparator ? POINT ^ COMMA ^ columnMark() : columnMark());
    store<u8>(LARGEST + lane, isDigit ? 9 : 0);
    if (isDigit) store<u8>(DIGIT_LANES + digit--, lane);
  }
}

/** Parses the first rows, and returns how many of them it listed as not fitting. */
function run(parse: Parse, rows: usize, isGrouped: bool): usize {
  const spans = parse.spans;
  const units = parse.units;
  const scale = parse.scale;
  writePattern(scale, isGrouped);
  const expected = v128.load(EXPECTED);
  const largest = v128.load(LARGEST);
  const digitLanes = v128.load(DIGIT_LANES);
  const shortest = usize(scale == 0 ? 1 : scale + 2);
  const spread = usize(scale == 0 ? 15 : 16) - shortest;

  let list = parse.list;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const end = endOf(span);
    const isNegative = usize(byteAt(startOf(span)) == MINUS);
    const length = lengthOf(span) - isNegative;
    const values = v128.andnot(v128.xor(v128.load(end - 16), expected), firstBytes((16 - length) & 15));
    const halves = halvesOf(i8x16.swizzle(values, digitLanes));
    const sign = -i64(isNegative);
    const size = i64(u32(halves)) * 100_000_000 + i64(halves >> 32);
    store<f64>(units + (row << 3), f64((size ^ sign) - sign));

    let isWrong = u32(v128.any_true(i8x16.sub_sat_u(values, largest))) | u32(length - shortest > spread);
    // A number with a separator starts with neither that nor a zero.
    if (isGrouped) isWrong |= u32(length - shortest > 2) & u32(byteAt(end - length) <= ZERO);
    if (isWrong) {
      store<usize>(list, row);
      list += 4;
    }
  } while (++row < rows);
  return (list - parse.list) >> 2;
}
