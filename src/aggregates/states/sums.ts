import type { Numbers } from '../../columns/numbers/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Feed, Need, State } from '../contract.js';
import { Denominations } from './denominations.js';
import { Totals } from './totals.js';

/** The sum of an argument, over the rows in which it and the `others` are present. */
export function sumOf(arg: number, ...others: number[]): Need<Totals> {
  return { family: 'sum', args: [arg], present: [arg, ...others], create: () => new Sums() };
}

/** The sum of the product of two arguments, over the rows in which they and the `others` are present. */
export function productsOf(a: number, b: number, ...others: number[]): Need<Totals> {
  return { family: 'products', args: [a, b], present: [a, b, ...others], create: () => new Sums() };
}

export function powersOf(arg: number, degree: 3 | 4): Need<Totals> {
  const args = Array.from({ length: degree }, () => arg);
  return { family: 'products', args, present: [arg], create: () => new Sums() };
}

/** The sum of the products of its arguments. More than two must all be the same. */
export class Sums implements State<Totals> {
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
    const { terms, huge } = this.read(ids);
    const rest = Array.from(huge, ([index, sum]) => [index, sum.toString()]);
    out.json({ exponents: terms.map(({ exponent }) => exponent), rest });
    for (const { units } of terms) out.array(units);
  }

  merge(ids: Int32Array, input: WireReader): void {
    const { exponents, rest } = input.json<{ exponents: number[]; rest: [number, string][] }>();
    for (const exponent of exponents) this.denominations.merge(ids, exponent, input.doubles());
    for (const [index, text] of rest) this.addHuge(ids[index], Decimal.parse(text));
  }

  read(ids: Int32Array): Totals {
    const huge = new Map<number, Decimal>();
    if (this.huge.size > 0) ids.forEach((id, index) => this.huge.has(id) && huge.set(index, this.huge.get(id)!));
    return new Totals(ids.length, this.denominations.read(ids), huge);
  }

  show(id: number): string {
    return this.read(Int32Array.of(id)).at(0).toString();
  }

  free(): void {
    this.denominations.free();
  }

  private addHuge(id: number, value: Decimal): void {
    this.huge.set(id, value.plus(this.huge.get(id) ?? Decimal.ZERO));
  }
}
