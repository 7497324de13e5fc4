import { MAX_UNITS } from '../../kernel/bindings.generated.js';
import { Denominations } from './denominations.js';
import { Decimal } from '../../scalars/decimal.js';
import { Numbers } from '../../columns/numbers.js';
import { POWERS } from '../../scalars/powers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** The sum of an argument, over the rows in which it and the `others` are present. */
export function sumOf(arg: number, ...others: number[]): Need<Numbers> {
  return { family: 'sum', args: [arg], present: [arg, ...others], create: () => new Sums() };
}

/** The sum of the product of two arguments, over the rows in which they and the `others` are present. */
export function productsOf(a: number, b: number, ...others: number[]): Need<Numbers> {
  return { family: 'products', args: [a, b], present: [a, b, ...others], create: () => new Sums() };
}

type Denomination = ReturnType<Denominations['read']>[number];

class Sums implements State<Numbers> {
  private keyCount = 0;
  private readonly denominations = new Denominations();
  /** What was too large for denominations. */
  private readonly huge = new Map<number, Decimal>();

  get bytes(): number {
    return this.keyCount * this.denominations.count * 12 + this.huge.size * 200;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.denominations.grow(keyCount);
  }

  add({ ids, rows }: Feed, factors: readonly Numbers[]): void {
    for (const row of this.denominations.add(ids, rows, factors)) {
      const product = factors.reduce((result, factor) => result.times(factor.at(row)!), Decimal.ONE);
      this.addHuge(ids[row], product);
    }
  }

  save(ids: Int32Array, out: WireWriter): void {
    const denominations = this.denominations.read(ids);
    const huge = this.huge.size === 0 ? [] : [...ids.entries()].filter(([, id]) => this.huge.has(id));
    const rest = huge.map(([index, id]) => [index, this.huge.get(id)!.toString()]);
    out.json({ exponents: denominations.map(({ exponent }) => exponent), rest });
    for (const { units } of denominations) out.array(units);
  }

  merge(ids: Int32Array, input: WireReader): void {
    const { exponents, rest } = input.json<{ exponents: number[]; rest: [number, string][] }>();
    for (const exponent of exponents) this.denominations.merge(ids, exponent, input.doubles());
    for (const [index, text] of rest) this.addHuge(ids[index], Decimal.parse(text));
  }

  read(ids: Int32Array): Numbers {
    const denominations = this.denominations.read(ids);
    const scale = Math.min(Math.max(0, ...denominations.map(({ exponent }) => -exponent)), 22);
    if (denominations.length === 1 && denominations[0].exponent === -scale && this.huge.size === 0)
      return new Numbers(denominations[0].units, scale);

    const sums = new Numbers(new Float64Array(ids.length), scale);
    for (const denomination of denominations) addShort(sums, denomination);
    ids.forEach((id, index) => {
      if (sums.isMissing(index) || this.huge.has(id))
        sums.set(index, exactSum(denominations, index, this.huge.get(id)));
    });
    return sums;
  }

  free(): void {
    this.denominations.free();
  }

  private addHuge(id: number, value: Decimal): void {
    this.huge.set(id, value.plus(this.huge.get(id) ?? Decimal.ZERO));
  }
}

/** A sum that leaves the short numbers becomes missing. */
function addShort({ units: sums, scale }: Numbers, { exponent, units }: Denomination): void {
  const factor = exponent + scale >= 0 ? POWERS[Math.min(exponent + scale, 17)] : Infinity;
  for (let i = 0; i < sums.length; i++) {
    const term = units[i] === 0 ? 0 : units[i] * factor;
    sums[i] = Math.abs(term) + Math.abs(sums[i]) <= MAX_UNITS ? sums[i] + term : NaN;
  }
}

function exactSum(denominations: readonly Denomination[], index: number, rest = Decimal.ZERO): Decimal {
  const filled = denominations.filter(({ units }) => units[index] !== 0);
  return filled.reduce((sum, { exponent, units }) => sum.plus(new Decimal(BigInt(units[index]), -exponent)), rest);
}
