// What the tiers of the number parser share.
import { COMMA, POINT } from '../memory/bytes';

// @shared
export const enum MarkRule {
  Point,
  Comma,
  Unsettled,
  Doubtful,
}

/** A tier that suits only some columns is tried on so many rows before it is run on all. */
export const TRIAL_ROWS: usize = 32;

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
