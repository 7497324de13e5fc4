import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { doublesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { HUGE, LIMB_STRIDE, Numbers } from '../numbers/numbers.js';
import { viewAtScale } from '../numbers/scaling.js';
import { TRUE, type Truths } from '../truths.js';

/** The address of items of `size` bytes: from `a` where the condition is true, and else from `b`. */
export function chosen({ values, length }: Truths, size: number, a: ArrayBufferView, b: ArrayBufferView): number {
  const out = scratch.address(length * size);
  kernel.chooseItems(scratch.place(values), scratch.place(a), scratch.place(b), size, length, out);
  return out;
}

export function chooseNumbers(condition: Truths, left: Numbers, right: Numbers): Numbers {
  const rows = condition.length;
  const scale = Math.max(left.scale, right.scale);
  const [a, b] = [viewAtScale(left, scale), viewAtScale(right, scale)];
  const numbers = new Numbers(doublesAt(chosen(condition, 8, a.units, b.units), rows), scale);
  const limbs = [a, b].filter((side) => side.limbs.length > 0).map((side) => side.reserveLimbs());
  if (limbs.length > 0)
    numbers.limbs = integersAt(chosen(condition, LIMB_BYTES, limbs[0], limbs.at(-1)!), rows * LIMB_STRIDE);
  numbers.isComplete = left.isComplete && right.isComplete;
  numbers.widest = Math.max(a.widest, b.widest);
  for (const row of [...a.decimals.keys(), ...b.decimals.keys()]) {
    if (numbers.units[row] === HUGE) numbers.set(row, (condition.values[row] === TRUE ? a : b).at(row));
  }
  return numbers;
}
