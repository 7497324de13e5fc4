// A *run* is some denominations, each a limb above the last. The columns of a long multiplication are added to one uncarried.
import { carry, CARRY_AT, denominationOf, LIMB_DIGITS, runSlot, Sums } from './denominations';

// @inline
export function openRun(sums: Sums, exponent: i32, length: i32): void {
  if (i32(load<u8>(runSlot(exponent))) >= length) return;
  for (let step = 0; step < length; step++) denominationOf(sums, exponent + step * LIMB_DIGITS);
  store<u8>(runSlot(exponent), length);
}

export function carryRun(sums: Sums, id: usize, exponent: i32, length: i32): void {
  for (let step = 0; step < length; step++) carry(sums, id, exponent + step * LIMB_DIGITS);
}

/** Adds to a run that is open from the slot `run`. The result is negative if it now has to carry. */
// @inline
export function addInRun(run: usize, step: usize, id: usize, units: i64): i64 {
  return addWord(wordsInRun(run, step), id, units);
}

// @inline
export function wordsInRun(run: usize, step: usize): usize {
  return load<usize>(run + step * LIMB_DIGITS * 4);
}

// @inline
export function addWord(words: usize, id: usize, units: i64): i64 {
  const slot = words + (id << 3);
  const sum = load<i64>(slot) + units;
  store<i64>(slot, sum);
  return sum + CARRY_AT;
}
