// Reads a wide number: five limbs or more, whose count, address and place are items 0, 1 and 4 from `at` in `limbs`.
import { LIMB, LIMB_DIGITS } from '../../kernel/bindings.generated.js';
import { heap, integersAt } from '../../kernel/instance.js';
import { Decimal } from '../../scalars/decimal.js';
import { POWERS } from '../../scalars/powers.js';

/** So many of the highest limbs have more digits than a double does. */
const ESTIMATED_LIMBS = 4;

export function wideAt(limbs: Int32Array, at: number): Decimal {
  const units = integersAt(limbs[at + 1], limbs[at]).reduceRight(
    (above, limb) => above * BigInt(LIMB) + BigInt(limb),
    0n,
  );
  return new Decimal(units, -LIMB_DIGITS * limbs[at + 4]);
}

/** Within a few units in the last place. */
export function estimateWide(limbs: Int32Array, at: number): number {
  const exponent = LIMB_DIGITS * (limbs[at + 4] + limbs[at] - ESTIMATED_LIMBS);
  if (Math.abs(exponent) > 280) return wideAt(limbs, at).toNumber();
  const bytes = heap();
  let digits = 0;
  for (let i = 1; i <= ESTIMATED_LIMBS; i++)
    digits = digits * LIMB + bytes.readInt32LE(limbs[at + 1] + 4 * (limbs[at] - i));
  return exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent];
}
