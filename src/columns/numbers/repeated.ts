import { FARTHEST_PLACE, LIMB, LIMB_DIGITS, MOST_LIMBS } from '../../kernel/bindings.generated.js';
import { zeros } from '../../kernel/ranges.js';
import type { Decimal } from '../../scalars/decimal.js';
import { gatherNumbers } from '../rows/selection.js';
import { HUGE, LONG, LONG_LIMBS, Numbers } from './numbers.js';
import { unpackNumbers } from './packing.js';

/** A column of one value, in scratch memory. */
export function repeated(value: Decimal, length: number): Numbers {
  return gatherNumbers(inLimbs(value), zeros(length));
}

/** One row, which is no decimal if limbs can hold it, so that the kernel can work on it. */
export function inLimbs(value: Decimal): Numbers {
  const one = Numbers.of(value);
  return (one.units[0] === HUGE && cutIntoLimbs(value)) || one;
}

function cutIntoLimbs(value: Decimal): Numbers | undefined {
  const place = Math.floor(-value.scale / LIMB_DIGITS);
  const limbs: number[] = [];
  let rest = value.unitsAt(-place * LIMB_DIGITS);
  for (; (rest !== 0n || limbs.length < LONG_LIMBS) && limbs.length < MOST_LIMBS; rest /= BigInt(LIMB))
    limbs.push(Number(rest % BigInt(LIMB)));
  if (rest !== 0n || Math.abs(place) + limbs.length > FARTHEST_PLACE) return undefined;
  const [mark, packed] =
    limbs.length > LONG_LIMBS ? [HUGE, [place, limbs.length, ...limbs]] : [LONG, [...limbs, place]];
  return unpackNumbers({ units: Float64Array.of(mark), scale: 0, limbs: Int32Array.from(packed), huge: [] });
}
