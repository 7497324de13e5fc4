// What a dense HyperLogLog sketch says. The kernel fills its registers.
import { INDEX_BITS } from '../../kernel/bindings.generated.js';

export const REGISTERS = 2 ** INDEX_BITS;
const MAX_RANK = 64 - INDEX_BITS + 1;

/** Ertl's estimator, which needs no table of biases. Full registers would take 2^50 values, so they get no term. */
export function estimate(registers: Uint8Array): number {
  const histogram = new Float64Array(MAX_RANK + 1);
  for (const rank of registers) histogram[rank]++;
  let sum = 0;
  for (let rank = MAX_RANK; rank >= 1; rank--) sum = (sum + histogram[rank]) / 2;

  let power = histogram[0] / REGISTERS;
  let emptyTerm = power;
  for (let weight = 1; power > 1e-20; weight *= 2) {
    power *= power;
    emptyTerm += power * weight;
  }
  return (REGISTERS * REGISTERS) / (2 * Math.LN2) / (sum + REGISTERS * emptyTerm);
}
