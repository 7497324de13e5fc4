import { HUGE, LIMB, LIMB_DIGITS, LIMB_STRIDE, LONG, MAX_UNITS, type Numbers } from '../../values/numbers.js';
import type { Feed, Need } from '../contract.js';
import { ExactSums } from './exact-sums.js';

/** The sum of the product of two arguments, over the rows in which they and the `others` are present. */
export function productsOf(a: number, b: number, ...others: number[]): Need<Numbers> {
  return { family: 'products', args: [a, b], present: [a, b, ...others], create: () => new Products() };
}

/** Four limbs and their exponent. */
const left = new Float64Array(5);
const right = new Float64Array(5);

class Products extends ExactSums {
  add({ ids, rows }: Feed, [a, b]: readonly Numbers[]): void {
    const x = a.units;
    const y = b.units;
    const exponent = -a.scale - b.scale;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const product = x[row] * y[row];
      if (Math.abs(product) <= MAX_UNITS) {
        this.addUnits(ids[row], product, exponent);
      } else if (Math.abs(x[row]) < LIMB * LIMB && Math.abs(y[row]) < LIMB * LIMB) {
        this.addShortProduct(ids[row], x[row], y[row], exponent);
      } else if (x[row] === HUGE || y[row] === HUGE) {
        this.addHuge(ids[row], a.at(row)!.times(b.at(row)!));
      } else {
        readLimbs(a, row, left);
        readLimbs(b, row, right);
        this.addLongProduct(ids[row]);
      }
    }
  }

  /** Long multiplication of two limbs by two. */
  private addShortProduct(id: number, x: number, y: number, exponent: number): void {
    const xHigh = Math.trunc(x / LIMB);
    const yHigh = Math.trunc(y / LIMB);
    const xLow = x - xHigh * LIMB;
    const yLow = y - yHigh * LIMB;
    this.addUnits(id, xLow * yLow, exponent);
    this.addUnits(id, xLow * yHigh + xHigh * yLow, exponent + LIMB_DIGITS);
    this.addUnits(id, xHigh * yHigh, exponent + 2 * LIMB_DIGITS);
  }

  /** Long multiplication of `left` by `right`. */
  private addLongProduct(id: number): void {
    const x = left;
    const y = right;
    const exponent = x[4] + y[4];
    this.addUnits(id, x[0] * y[0], exponent);
    this.addUnits(id, x[0] * y[1] + x[1] * y[0], exponent + LIMB_DIGITS);
    this.addUnits(id, x[0] * y[2] + x[1] * y[1] + x[2] * y[0], exponent + 2 * LIMB_DIGITS);
    this.addUnits(id, x[0] * y[3] + x[1] * y[2] + x[2] * y[1] + x[3] * y[0], exponent + 3 * LIMB_DIGITS);
    this.addUnits(id, x[1] * y[3] + x[2] * y[2] + x[3] * y[1], exponent + 4 * LIMB_DIGITS);
    this.addUnits(id, x[2] * y[3] + x[3] * y[2], exponent + 5 * LIMB_DIGITS);
    this.addUnits(id, x[3] * y[3], exponent + 6 * LIMB_DIGITS);
  }
}

function readLimbs(numbers: Numbers, row: number, out: Float64Array): void {
  let units = numbers.units[row];
  if (units === LONG) {
    for (let limb = 0; limb < 4; limb++) out[limb] = numbers.limbs[row * LIMB_STRIDE + limb];
    out[4] = numbers.limbs[row * LIMB_STRIDE + 4] * LIMB_DIGITS;
    return;
  }
  for (let limb = 0; limb < 4; limb++) {
    const rest = Math.trunc(units / LIMB);
    out[limb] = units - rest * LIMB;
    units = rest;
  }
  out[4] = -numbers.scale;
}
