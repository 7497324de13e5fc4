// What the tiers of the number parser share.
import { COMMA, POINT, spanLength, spanStart } from '../memory/bytes';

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
export let currency: usize = 0;
export let currencyLength: usize = 0;

/** `symbol` is a span: the currency that this column is already known to have, which may be passed over. */
export function prepareNumbers(markRule: MarkRule, symbol: usize): void {
  rule = markRule;
  currency = spanStart(symbol, 0);
  currencyLength = spanLength(symbol, 0);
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
