import { LIMB_BYTES, MAX_UNITS } from '../../kernel/bindings.generated.js';
import { doublesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { POWERS } from '../../scalars/powers.js';
import { HUGE, LIMB_STRIDE, Numbers } from '../numbers/numbers.js';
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
  numbers.widest = Math.max(a.widest, b.widest);
  for (const row of [...a.decimals.keys(), ...b.decimals.keys()]) {
    if (numbers.units[row] === HUGE) numbers.set(row, (condition.values[row] === TRUE ? a : b).at(row));
  }
  return numbers;
}

/** As `atScale`, but it shares the limbs if no short row outgrows its units. */
function viewAtScale(numbers: Numbers, scale: number): Numbers {
  if (scale === numbers.scale) return numbers;
  const from = numbers.units;
  const units = scratch.doubles(from.length);
  const factor = POWERS[scale - numbers.scale];
  for (let row = 0; row < units.length; row++) {
    const raised = (units[row] = from[row] * factor);
    if (Math.abs(raised) > MAX_UNITS && Math.abs(raised) < Infinity) return numbers.atScale(scale);
  }
  return numbers.with(units, numbers.limbs, scale);
}
