import { repeated } from '../../base/arrays.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Numbers } from '../../columns/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import type { Ranking } from './values.js';

/** Each bucket ends this many times further from zero than it starts, so its middle is within 1% of all in it. */
const GROWTH = 1.019;
const DECADES_PER_BUCKET = Math.log10(GROWTH);
/** Added to a bucket's number so that its sign can be the values' sign. Bucket 0 is for zero. */
const BIAS = 2 ** 30;

/** How many values fall in each of a series of buckets that grow geometrically. */
export function bucketsOf(arg: number): Need<Ranking> {
  return { family: 'ddsketch', args: [arg], present: [arg], create: () => new Sketches() };
}

class Sketches implements State<Ranking> {
  bytes = 0;
  private readonly sketches: Map<number, number>[] = [];

  grow(keyCount: number): void {
    for (; this.sketches.length < keyCount; this.bytes += 250) this.sketches.push(new Map());
  }

  add({ ids, rows }: Feed, [values]: readonly Numbers[]): void {
    for (let i = 0; i < rows.length; i++) this.count(ids[rows[i]], bucketOf(values, rows[i]), 1);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const sketches = Array.from(ids, (id) => this.sketches[id]);
    out.array(Int32Array.from(sketches, (sketch) => sketch.size));
    out.array(Int32Array.from(sketches.flatMap((sketch) => [...sketch.keys()])));
    out.array(Float64Array.from(sketches.flatMap((sketch) => [...sketch.values()])));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const groupIds = repeated(ids, input.integers());
    const buckets = input.integers();
    input.doubles().forEach((times, i) => this.count(groupIds[i], buckets[i], times));
  }

  read(ids: Int32Array): Ranking {
    const sorted = Array.from(ids, (id) => [...this.sketches[id]].sort(([a], [b]) => a - b));
    return {
      counts: sorted.map((buckets) => buckets.reduce((sum, [, times]) => sum + times, 0)),
      at: (index, rank) => middleOf(sorted[index].find(([, times]) => (rank -= times) < 0)![0]),
    };
  }

  private count(id: number, bucket: number, times: number): void {
    const sketch = this.sketches[id];
    const before = sketch.get(bucket) ?? 0;
    if (before === 0) this.bytes += 40;
    sketch.set(bucket, before + times);
  }
}

function bucketOf(values: Numbers, row: number): number {
  const estimate = values.estimate(row);
  const place = Math.log10(Math.abs(estimate)) / DECADES_PER_BUCKET;
  const isClear = Math.abs(place - Math.round(place)) > 1e-6 && Math.abs(estimate) > 1e-300;
  if (isClear) return Math.sign(estimate) * (Math.ceil(place) + BIAS);

  // Near an edge the bucket is taken from the digits, so that it cannot depend on how the number is held.
  const { units, scale, sign } = values.at(row)!;
  if (sign === 0) return 0;
  const digits = (units * BigInt(sign)).toString();
  const decades = Math.log10(Number(`${digits[0]}.${digits.slice(1)}`)) + (digits.length - 1 - scale);
  return sign * (Math.ceil(decades / DECADES_PER_BUCKET) + BIAS);
}

/** To four significant digits. */
function middleOf(bucket: number): Decimal {
  if (bucket === 0) return Decimal.ZERO;
  const decades = (Math.abs(bucket) - BIAS) * DECADES_PER_BUCKET + Math.log10(2 / (1 + GROWTH));
  const exponent = Math.floor(decades) - 3;
  return new Decimal(BigInt(Math.sign(bucket) * Math.round(10 ** (decades - exponent))), -exponent);
}
