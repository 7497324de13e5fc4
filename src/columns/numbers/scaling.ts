import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { POWERS } from '../../scalars/powers.js';
import type { Numbers } from './numbers.js';

/** As `atScale`, but if no short row outgrows its units, those are in scratch memory and the limbs are shared. */
export function viewAtScale(numbers: Numbers, scale: number): Numbers {
  if (scale === numbers.scale) return numbers;
  const units = scratch.doubles(numbers.length);
  const factor = POWERS[scale - numbers.scale];
  const outgrown = kernel.scaleUnits(scratch.place(numbers.units), factor, units.length, units.byteOffset);
  return outgrown > 0 ? numbers.atScale(scale) : numbers.with(units, numbers.limbs, scale);
}
