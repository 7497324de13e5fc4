import { Lanes } from '../../kernel/lanes.js';
import { Decimal } from '../../values/decimal.js';
import { MAX_UNITS, Numbers } from '../../values/numbers.js';
import { POWERS } from '../../values/powers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** The sum of an argument, over the rows in which it and the `others` are present. */
export function sumOf(arg: number, ...others: number[]): Need<Numbers> {
  return { family: 'sum', args: [arg], present: [arg, ...others], create: () => new Sums() };
}

/** The sum of the product of two arguments, over the rows in which they and the `others` are present. */
export function productsOf(a: number, b: number, ...others: number[]): Need<Numbers> {
  return { family: 'products', args: [a, b], present: [a, b, ...others], create: () => new Sums() };
}

type Lane = ReturnType<Lanes['read']>[number];

class Sums implements State<Numbers> {
  private keyCount = 0;
  private readonly lanes = new Lanes();
  /** What was too large for lanes. */
  private readonly huge = new Map<number, Decimal>();

  get bytes(): number {
    return this.keyCount * this.lanes.count * 12 + this.huge.size * 200;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.lanes.grow(keyCount);
  }

  add({ ids, rows }: Feed, factors: readonly Numbers[]): void {
    for (const row of this.lanes.add(ids, rows, factors)) {
      const product = factors.reduce((result, factor) => result.times(factor.at(row)!), Decimal.ONE);
      this.addHuge(ids[row], product);
    }
  }

  save(ids: Int32Array, out: WireWriter): void {
    const lanes = this.lanes.read(ids);
    const huge = this.huge.size === 0 ? [] : [...ids.entries()].filter(([, id]) => this.huge.has(id));
    const rest = huge.map(([index, id]) => [index, this.huge.get(id)!.toString()]);
    out.json({ exponents: lanes.map(({ exponent }) => exponent), rest });
    for (const { units } of lanes) out.array(units);
  }

  merge(ids: Int32Array, input: WireReader): void {
    const { exponents, rest } = input.json<{ exponents: number[]; rest: [number, string][] }>();
    for (const exponent of exponents) this.lanes.merge(ids, exponent, input.doubles());
    for (const [index, text] of rest) this.addHuge(ids[index], Decimal.parse(text));
  }

  read(ids: Int32Array): Numbers {
    const lanes = this.lanes.read(ids);
    const scale = Math.min(Math.max(0, ...lanes.map(({ exponent }) => -exponent)), 22);
    if (lanes.length === 1 && lanes[0].exponent === -scale && this.huge.size === 0)
      return new Numbers(lanes[0].units, scale);

    const sums = new Numbers(new Float64Array(ids.length), scale);
    for (const lane of lanes) addShort(sums, lane);
    ids.forEach((id, index) => {
      if (sums.isMissing(index) || this.huge.has(id)) sums.set(index, exactSum(lanes, index, this.huge.get(id)));
    });
    return sums;
  }

  free(): void {
    this.lanes.free();
  }

  private addHuge(id: number, value: Decimal): void {
    this.huge.set(id, value.plus(this.huge.get(id) ?? Decimal.ZERO));
  }
}

/** A sum that leaves the short numbers becomes missing. */
function addShort({ units: sums, scale }: Numbers, { exponent, units }: Lane): void {
  const factor = exponent + scale >= 0 ? POWERS[Math.min(exponent + scale, 17)] : Infinity;
  for (let i = 0; i < sums.length; i++) {
    const term = units[i] === 0 ? 0 : units[i] * factor;
    sums[i] = Math.abs(term) + Math.abs(sums[i]) <= MAX_UNITS ? sums[i] + term : NaN;
  }
}

function exactSum(lanes: readonly Lane[], index: number, rest = Decimal.ZERO): Decimal {
  const filled = lanes.filter(({ units }) => units[index] !== 0);
  return filled.reduce((sum, { exponent, units }) => sum.plus(new Decimal(BigInt(units[index]), -exponent)), rest);
}
