import { warm } from '../../values/arrays.js';
import { HUGE, LIMB_DIGITS, LIMB_STRIDE, LONG, MAX_UNITS, type Numbers } from '../../values/numbers.js';
import type { Feed, Need } from '../contract.js';
import { ExactSums } from './exact-sums.js';

/** The sum of an argument, over the rows in which it and the `others` are present. */
export function sumOf(arg: number, ...others: number[]): Need<Numbers> {
  return { family: 'sum', args: [arg], present: [arg, ...others], create: () => new Sums() };
}

class Sums extends ExactSums {
  add({ ids, rows }: Feed, [values]: readonly Numbers[]): void {
    const { units } = values;
    const lane = this.lane(-values.scale);
    warm(lane, this.keyCount, rows.length);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const id = ids[row];
      const sum = lane[id] + units[row];
      if (Math.abs(sum) <= MAX_UNITS) lane[id] = sum;
      else if (units[row] === LONG) this.addLimbs(id, values.limbs, row * LIMB_STRIDE);
      else if (units[row] === HUGE) this.addHuge(id, values.at(row)!);
      else this.addUnits(id, units[row], -values.scale);
    }
  }

  private addLimbs(id: number, limbs: Int32Array, at: number): void {
    const exponent = limbs[at + 4] * LIMB_DIGITS;
    for (let limb = 0; limb < 4; limb++) this.addUnits(id, limbs[at + limb], exponent + limb * LIMB_DIGITS);
  }
}
