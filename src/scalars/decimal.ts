const powers: bigint[] = [];

export function powerOfTen(exponent: number): bigint {
  return (powers[exponent] ??= 10n ** BigInt(exponent));
}

export type Rounding = 'half-away' | 'floor' | 'ceil' | 'trunc';

/** An exact decimal of any size: `units` / 10^`scale`. The scale may be negative. */
export class Decimal {
  static readonly ZERO = new Decimal(0n, 0);
  static readonly ONE = new Decimal(1n, 0);

  #nearest?: number;

  constructor(
    readonly units: bigint,
    readonly scale: number,
  ) {}

  /** Reads digits with an optional sign, point and exponent. The text must be well formed. */
  static parse(text: string): Decimal {
    const [mantissa, exponent = '0'] = text.split(/e/i);
    const [whole, fraction = ''] = mantissa.split('.');
    return new Decimal(BigInt(whole + fraction), fraction.length - Number(exponent));
  }

  /** The shortest decimal that reads back as this finite double. */
  static of(value: number): Decimal {
    return Number.isSafeInteger(value) ? new Decimal(BigInt(value), 0) : Decimal.parse(String(value));
  }

  get sign(): number {
    return this.units > 0n ? 1 : this.units < 0n ? -1 : 0;
  }

  /** The units at a scale that is at least this one's. */
  unitsAt(scale: number): bigint {
    return scale === this.scale ? this.units : this.units * powerOfTen(scale - this.scale);
  }

  plus(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.unitsAt(scale) + other.unitsAt(scale), scale);
  }

  minus(other: Decimal): Decimal {
    return this.plus(other.negated());
  }

  times(other: Decimal): Decimal {
    return new Decimal(this.units * other.units, this.scale + other.scale);
  }

  negated(): Decimal {
    return new Decimal(-this.units, this.scale);
  }

  absolute(): Decimal {
    return this.sign < 0 ? this.negated() : this;
  }

  /** The remainder, which has this number's sign as in SQL. `divisor` is not zero. */
  remainder(divisor: Decimal): Decimal {
    const scale = Math.max(this.scale, divisor.scale);
    return new Decimal(this.unitsAt(scale) % divisor.unitsAt(scale), scale);
  }

  compare(other: Decimal): number {
    return this.minus(other).sign;
  }

  rounded(places: number, mode: Rounding = 'half-away'): Decimal {
    if (this.scale <= places) return this;
    const step = powerOfTen(this.scale - places);
    const rest = this.units % step;
    const isHalfOrMore = 2n * rest >= step || 2n * rest <= -step;
    const goesAway = mode === 'half-away' ? isHalfOrMore : rest !== 0n && mode === (rest < 0n ? 'floor' : 'ceil');
    return new Decimal(this.units / step + (goesAway ? BigInt(this.sign) : 0n), places);
  }

  /** The nearest double. */
  toNumber(): number {
    return (this.#nearest ??= Number(`${this.units}e${-this.scale}`));
  }

  /** Plain digits, with no exponent and no trailing zeros. */
  toString(): string {
    if (this.scale <= 0) return this.unitsAt(0).toString();
    const text = this.toFixed(this.scale);
    let end = text.length;
    while (text[end - 1] === '0') end--;
    return text.slice(0, text[end - 1] === '.' ? end - 1 : end);
  }

  /** Exactly `places` places, rounded half away from zero. */
  toFixed(places: number): string {
    const units = this.rounded(places).unitsAt(places);
    const digits = (units < 0n ? -units : units).toString().padStart(places + 1, '0');
    const point = digits.length - places;
    return (units < 0n ? '-' : '') + digits.slice(0, point) + (places > 0 ? `.${digits.slice(point)}` : '');
  }
}
