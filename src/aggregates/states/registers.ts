// A dense HyperLogLog sketch: for each value of a hash's first bits, the highest rank that the rest has had.

const INDEX_BITS = 14;
export const REGISTERS = 2 ** INDEX_BITS;
/** A coupon has 25 bits of hash and then 6 of rank. These of the 25 are not needed to pick a register. */
const SPARE_BITS = 25 - INDEX_BITS;
const MAX_RANK = 64 - INDEX_BITS + 1;

export function raise(registers: Uint8Array, coupon: number): void {
  const index = coupon >> (6 + SPARE_BITS);
  const spare = (coupon >> 6) & ((1 << SPARE_BITS) - 1);
  const rank = spare === 0 ? SPARE_BITS + (coupon & 63) : Math.clz32(spare) - (32 - SPARE_BITS) + 1;
  if (rank > registers[index]) registers[index] = rank;
}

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
