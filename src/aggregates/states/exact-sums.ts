import { grown, taken } from '../../values/arrays.js';
import { Decimal } from '../../values/decimal.js';
import { LIMB, LIMB_DIGITS, MAX_UNITS, Numbers } from '../../values/numbers.js';
import { POWERS } from '../../values/shortest.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, State } from '../contract.js';
import type { Vector } from '../../kernel/vector.js';

/** Lanes are stored by exponent plus this, which is more than any long number or product of two needs. */
const BIAS = 512;

/**
 * An exact sum for each key, in doubles. A *lane* holds, for one power of ten, a safe integer for each key, and a
 * key's sum is the total over the lanes. An addition that would leave the safe range carries into the lane seven
 * places up. Most columns never need a second lane.
 */
export abstract class ExactSums implements State<Numbers> {
  protected keyCount = 0;
  private readonly lanes: (Float64Array | undefined)[] = new Array<undefined>(2 * BIAS).fill(undefined);
  private readonly exponents: number[] = [];
  /** What was too large for lanes. */
  private readonly huge = new Map<number, Decimal>();

  abstract add(feed: Feed, args: readonly Vector[]): void;

  get bytes(): number {
    return this.keyCount * this.exponents.length * 12 + this.huge.size * 200;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    for (const exponent of this.exponents) this.lanes[exponent + BIAS] = grown(this.lane(exponent), keyCount);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const huge = this.huge.size === 0 ? [] : [...ids.entries()].filter(([, id]) => this.huge.has(id));
    out.json({ exponents: this.exponents, rest: huge.map(([i, id]) => [i, this.huge.get(id)!.toString()]) });
    for (const exponent of this.exponents) out.array(taken(this.lane(exponent), ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const { exponents, rest } = input.json<{ exponents: number[]; rest: [number, string][] }>();
    for (const exponent of exponents) {
      const units = input.doubles();
      for (let i = 0; i < ids.length; i++) this.addUnits(ids[i], units[i], exponent);
    }
    for (const [i, text] of rest) this.addHuge(ids[i], Decimal.parse(text));
  }

  read(ids: Int32Array): Numbers {
    const scale = Math.min(-Math.min(0, ...this.exponents), 22);
    const units = new Float64Array(ids.length);
    for (const exponent of this.exponents) {
      const lane = this.lane(exponent);
      const factor = exponent + scale >= 0 ? POWERS[Math.min(exponent + scale, 17)] : Infinity;
      for (let i = 0; i < ids.length; i++) {
        const term = lane[ids[i]] === 0 ? 0 : lane[ids[i]] * factor;
        const sum = units[i] + term;
        units[i] = Math.abs(term) <= MAX_UNITS && Math.abs(sum) <= MAX_UNITS ? sum : NaN;
      }
    }
    const sums = new Numbers(units, scale);
    const hasHuge = this.huge.size > 0;
    for (let i = 0; i < ids.length; i++) {
      if (Number.isNaN(units[i]) || (hasHuge && this.huge.has(ids[i]))) sums.set(i, this.exactSum(ids[i]));
    }
    return sums;
  }

  protected lane(exponent: number): Float64Array {
    return this.lanes[exponent + BIAS] ?? this.openLane(exponent);
  }

  /** Adds `units * 10^exponent`, where `units` is a safe integer. */
  protected addUnits(id: number, units: number, exponent: number): void {
    const lane = this.lane(exponent);
    const sum = lane[id] + units;
    if (Math.abs(sum) <= MAX_UNITS) lane[id] = sum;
    else this.carry(id, units, exponent);
  }

  protected addHuge(id: number, value: Decimal): void {
    this.huge.set(id, value.plus(this.huge.get(id) ?? Decimal.ZERO));
  }

  private carry(id: number, units: number, exponent: number): void {
    const lane = this.lane(exponent);
    const held = Math.trunc(lane[id] / LIMB);
    const added = Math.trunc(units / LIMB);
    lane[id] = lane[id] - held * LIMB + (units - added * LIMB);
    this.addUnits(id, held + added, exponent + LIMB_DIGITS);
  }

  private openLane(exponent: number): Float64Array {
    this.exponents.push(exponent);
    return (this.lanes[exponent + BIAS] = new Float64Array(this.keyCount));
  }

  private exactSum(id: number): Decimal {
    let sum = this.huge.get(id) ?? Decimal.ZERO;
    for (const exponent of this.exponents) {
      const units = this.lane(exponent)[id];
      if (units !== 0) sum = sum.plus(new Decimal(BigInt(units), -exponent));
    }
    return sum;
  }
}
