import {
  ESTIMATE_ERROR,
  FARTHEST_PLACE,
  LIMB,
  LIMB_BYTES,
  LIMB_DIGITS,
  MAX_UNITS,
} from '../../kernel/bindings.generated.js';
import { grown } from '../../base/arrays.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Rounded } from '../../scalars/rounding.js';
import { POWERS } from '../../scalars/powers.js';
import { estimateWide, wideAt } from './wide.js';

export const LONG = Infinity;
export const HUGE = -Infinity;

/** A long number is four limbs, lowest first, and then the place of the lowest. */
export const LIMB_STRIDE = LIMB_BYTES / 4;

export const LONG_LIMBS = LIMB_STRIDE - 1;

/** A number of a scale beyond this is huge. */
const FARTHEST_SCALE = FARTHEST_PLACE * LIMB_DIGITS;
const NO_LIMBS: Int32Array = new Int32Array(0);

/**
 * A column of exact decimals. `units[row]` says how each is held:
 *
 * - a safe integer: the number is `units[row] / 10^scale`. Nearly all numbers are such "short" ones;
 * - `LONG`: it is the sum of `limb[i] * LIMB^(place + i)`, in `limbs`. Doubles of 17 digits go here;
 * - `HUGE`: it is in `decimals`. Or it is "wide": it has more limbs, which lie elsewhere in the kernel's memory, as a
 *   rule in scratch, and `limbs` has their count and address. A product of two doubles goes here;
 * - NaN: it is missing.
 *
 * All three marks fail `Math.abs(x) <= MAX_UNITS` after any arithmetic, so a hot loop needs that one test.
 */
export class Numbers {
  readonly type = 'number';
  /** True if it is known that no row is missing. */
  isComplete = false;
  /** The most limbs that a row has. */
  widest = LONG_LIMBS;

  constructor(
    public units: Float64Array,
    public scale = 0,
    public limbs: Int32Array = NO_LIMBS,
    readonly decimals = new Map<number, Decimal>(),
  ) {}

  static missing(length: number, scale = 0): Numbers {
    return new Numbers(new Float64Array(length).fill(NaN), scale);
  }

  /** One row that holds `value`, as a short number if it can be one. */
  static of(value: Decimal): Numbers {
    const numbers = Numbers.missing(1, Math.min(Math.max(value.scale, 0), 15));
    numbers.set(0, value);
    numbers.isComplete = true;
    return numbers;
  }

  get length(): number {
    return this.units.length;
  }

  /** Whether it is known that no row is long or huge. */
  get isShort(): boolean {
    return this.limbs.length === 0 && this.decimals.size === 0;
  }

  get bytesPerRow(): number {
    return 8 + (this.limbs.length > 0 ? 4 * LIMB_STRIDE : 0) + (this.decimals.size * 200) / (this.length || 1);
  }

  isMissing(row: number): boolean {
    return Number.isNaN(this.units[row]);
  }

  at(row: number): Decimal | null {
    const units = this.units[row];
    if (units === HUGE) return this.decimals.get(row) ?? wideAt(this.limbs, row * LIMB_STRIDE);
    if (units !== LONG) return Number.isNaN(units) ? null : new Decimal(BigInt(units), this.scale);
    const { limbs } = this;
    const at = row * LIMB_STRIDE;
    const high = BigInt(limbs[at + 3] * LIMB + limbs[at + 2]);
    return new Decimal(high * 10n ** 14n + BigInt(limbs[at + 1] * LIMB + limbs[at]), -LIMB_DIGITS * limbs[at + 4]);
  }

  /** A double within a few units in the last place, or NaN if the row is missing. */
  estimate(row: number): number {
    const units = this.units[row];
    if (units === HUGE) return this.decimals.get(row)?.toNumber() ?? estimateWide(this.limbs, row * LIMB_STRIDE);
    if (units !== LONG) return units / POWERS[this.scale];
    const { limbs } = this;
    const at = row * LIMB_STRIDE;
    const digits = ((limbs[at + 3] * LIMB + limbs[at + 2]) * LIMB + limbs[at + 1]) * LIMB + limbs[at];
    const exponent = LIMB_DIGITS * limbs[at + 4];
    if (Math.abs(exponent) >= POWERS.length) return this.at(row)!.toNumber();
    return exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent];
  }

  /** The nearest double, or NaN if the row is missing. */
  toNumber(row: number): number {
    return Math.abs(this.units[row]) === Infinity ? this.at(row)!.toNumber() : this.estimate(row);
  }

  /** Orders two rows that are not missing, exactly. */
  compare(row: number, other: Numbers, otherRow: number): number {
    const gap = this.units[row] - other.units[otherRow];
    if (this.scale === other.scale && Number.isFinite(gap)) return gap;
    if (this.units[row] === LONG && other.units[otherRow] === LONG) {
      const limbGap = gapOfLimbs(this.limbs, row * LIMB_STRIDE, other.limbs, otherRow * LIMB_STRIDE);
      if (!Number.isNaN(limbGap)) return limbGap;
    }
    const a = this.estimate(row);
    const b = other.estimate(otherRow);
    if (Math.abs(a - b) > Math.abs(a) * ESTIMATE_ERROR + 1e-300 && Number.isFinite(b)) return a - b;
    return this.at(row)!.compare(other.at(otherRow)!);
  }

  /** A double stands for its shortest decimal. */
  set(row: number, value: Rounded | null): void {
    if (typeof value === 'number')
      return Number.isSafeInteger(value) ? this.setScaled(row, value, 0) : this.set(row, Decimal.of(value));
    if (value === null) {
      this.units[row] = NaN;
      this.isComplete = false;
      return;
    }
    const units = Number(value.units);
    if (Math.abs(value.scale) <= FARTHEST_SCALE && Math.abs(units) < 1e21) {
      if (Math.abs(units) <= MAX_UNITS) return this.setScaled(row, units, value.scale);
      return this.setLong(row, Number(value.units / 10n ** 7n), Number(value.units % 10n ** 7n), value.scale);
    }
    this.setHuge(row, value);
  }

  private setHuge(row: number, value: Decimal): void {
    this.units[row] = HUGE;
    this.decimals.set(row, value);
    if (row * LIMB_STRIDE < this.limbs.length) this.limbs[row * LIMB_STRIDE] = 0;
  }

  /** Sets a row to `units / 10^scale`, where `units` is a safe integer. */
  setScaled(row: number, units: number, scale: number): void {
    const raised = scale <= this.scale ? units * POWERS[this.scale - scale] : NaN;
    if (Math.abs(raised) <= MAX_UNITS) {
      this.units[row] = raised;
    } else if (Math.abs(scale) > FARTHEST_SCALE) {
      this.set(row, new Decimal(BigInt(units), scale));
    } else {
      const high = Math.trunc(units / LIMB);
      this.setLong(row, high, units - high * LIMB, scale);
    }
  }

  /** Sets a row to `(high * LIMB + low) / 10^scale`. The two parts have one sign, and `high` is below LIMB². */
  setLong(row: number, high: number, low: number, scale: number): void {
    const limbs = this.reserveLimbs();
    const at = row * LIMB_STRIDE;
    const place = Math.floor(-scale / LIMB_DIGITS);
    const factor = POWERS[-scale - place * LIMB_DIGITS];
    const top = Math.trunc(high / LIMB);

    const first = low * factor;
    const firstCarry = Math.trunc(first / LIMB);
    const second = (high - top * LIMB) * factor + firstCarry;
    const secondCarry = Math.trunc(second / LIMB);
    const third = top * factor + secondCarry;
    const thirdCarry = Math.trunc(third / LIMB);

    limbs[at] = first - firstCarry * LIMB;
    limbs[at + 1] = second - secondCarry * LIMB;
    limbs[at + 2] = third - thirdCarry * LIMB;
    limbs[at + 3] = thirdCarry;
    limbs[at + 4] = place;
    this.units[row] = LONG;
  }

  reserveLimbs(): Int32Array {
    if (this.limbs.length < this.length * LIMB_STRIDE) this.limbs = grown(this.limbs, this.length * LIMB_STRIDE);
    return this.limbs;
  }

  copy(row: number, source: Numbers, sourceRow: number): void {
    const units = source.units[sourceRow];
    if (Number.isFinite(units) && source.scale !== this.scale) return this.setScaled(row, units, source.scale);
    this.units[row] = units;
    this.isComplete = false;
    if (units === HUGE) this.setHuge(row, source.at(sourceRow)!);
    if (units === LONG) copyLimbs(this.reserveLimbs(), row, source.limbs, sourceRow);
  }

  take(rows: Int32Array): Numbers {
    const { units, limbs } = this;
    const result = new Numbers(new Float64Array(rows.length), this.scale);
    const to = result.units;
    let toLimbs = NO_LIMBS;
    for (let i = 0; i < rows.length; i++) {
      to[i] = units[rows[i]];
      if (to[i] === HUGE) result.setHuge(i, this.at(rows[i])!);
      if (to[i] !== LONG) continue;
      if (toLimbs === NO_LIMBS) toLimbs = result.reserveLimbs();
      copyLimbs(toLimbs, i, limbs, rows[i]);
    }
    return result;
  }

  /** A view of the first rows. */
  first(length: number): Numbers {
    return this.with(this.units.subarray(0, length), this.limbs.subarray(0, length * LIMB_STRIDE));
  }

  /** A column of these arrays, which has the same huge rows. */
  with(units: Float64Array, limbs: Int32Array, scale = this.scale): Numbers {
    return Object.assign(new Numbers(units, scale, limbs, this.decimals), { widest: this.widest });
  }

  /** The same numbers at a scale that is at least this one. */
  atScale(scale: number): Numbers {
    if (scale === this.scale) return this;
    const result = this.with(new Float64Array(this.length), new Int32Array(this.limbs), scale);
    const factor = POWERS[scale - this.scale];
    const from = this.units;
    const to = result.units;
    for (let row = 0; row < from.length; row++) {
      const units = from[row] * factor;
      if (Math.abs(units) <= MAX_UNITS || !Number.isFinite(from[row])) to[row] = units;
      else result.setScaled(row, from[row], this.scale);
    }
    return result;
  }

  /** Brings this column and `source` to one scale. This one changes in place; `source` may be copied. */
  align(source: Numbers): Numbers {
    if (source.scale <= this.scale) return source.atScale(this.scale);
    const raised = this.atScale(source.scale);
    this.units = raised.units;
    this.limbs = raised.limbs;
    this.scale = raised.scale;
    return source;
  }

  /** Makes room for `length` rows. New ones are missing. */
  grow(length: number): void {
    this.units = grown(this.units, length, NaN);
    this.isComplete = false;
  }
}

/** A double with the sign of the difference of two long numbers, or NaN if their limbs have other places. */
function gapOfLimbs(a: Int32Array, at: number, b: Int32Array, otherAt: number): number {
  if (a[at + LONG_LIMBS] !== b[otherAt + LONG_LIMBS]) return NaN;
  const high = (a[at + 3] - b[otherAt + 3]) * LIMB + (a[at + 2] - b[otherAt + 2]);
  const low = (a[at + 1] - b[otherAt + 1]) * LIMB + (a[at] - b[otherAt]);
  return high * LIMB * LIMB + low;
}

export function copyLimbs(to: Int32Array, row: number, from: Int32Array, sourceRow: number): void {
  const at = row * LIMB_STRIDE;
  const source = sourceRow * LIMB_STRIDE;
  to[at] = from[source];
  to[at + 1] = from[source + 1];
  to[at + 2] = from[source + 2];
  to[at + 3] = from[source + 3];
  to[at + 4] = from[source + 4];
}
