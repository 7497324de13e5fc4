// What the tiers of the number parser share.
import { MAX_UNITS } from './arithmetic';
import { COMMA, POINT } from '../memory/bytes';
import { powerOfTen } from './digits';
import { LIMB_BYTES, writeLimbs } from './limbs';

// @shared
export const enum MarkRule {
  Point,
  Comma,
  Unsettled,
  Doubtful,
}

/** A tier that suits only some columns is tried on so many rows before it is run on all. */
export const TRIAL_ROWS: usize = 32;

/** A column's scale rises only for a number this short, or one double of many digits would make all others long. */
const SHORT_UNITS: u64 = 100_000_000_000_000;
const SHORT_SCALE = 12;

export let rule = MarkRule.Point;

export function prepareNumbers(markRule: MarkRule): void {
  rule = markRule;
}

export function columnMark(): u32 {
  return rule == MarkRule.Comma ? COMMA : POINT;
}

/** One column's buffers and results. */
// @shared
@unmanaged
export class Parse {
  spans: usize;
  /** 0 for CSV. */
  types: usize;
  rows: usize;
  units: usize;
  limbs: usize;
  /** The rows that are still to be parsed. */
  list: usize;
  scale: i32;
  listed: usize;
  empty: usize;
  long: usize;
}

/** Returns false if it has raised the scale instead. */
// @inline
export function setNumber(parse: Parse, row: usize, digits: u64, places: i32, isNegative: bool): bool {
  const slot = parse.units + (row << 3);
  const sign = 1 - 2 * i32(isNegative);
  const shift = u32(parse.scale - places);
  if (u32(shift <= 15) & u32(digits <= u64(MAX_UNITS))) {
    const size = f64(i64(digits) * sign) * f64(i64(powerOfTen(shift)));
    store<f64>(slot, size);
    if (abs(size) <= MAX_UNITS) return true;
  } else if (u32(places > parse.scale) & u32(places <= SHORT_SCALE) & u32(digits < SHORT_UNITS)) {
    parse.scale = places;
    return false;
  }
  store<f64>(slot, Infinity);
  writeLimbs(parse.limbs + row * LIMB_BYTES, digits, places, sign);
  parse.long++;
  return true;
}
