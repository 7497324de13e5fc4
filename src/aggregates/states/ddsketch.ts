import { copyInto } from '../../base/arrays.js';
import { estimatesOf } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { gatherDoubles, gatherIntegers, offsetBy } from '../../columns/rows/selection.js';
import { sortStretches, spread } from '../../columns/rows/stretches.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { BUCKET_BIAS } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { POWERS } from '../../scalars/powers.js';
import type { Feed, Need, State } from '../contract.js';
import { IntegerTally } from './integer-tally.js';
import type { Ranking } from './ranking.js';

/** Each bucket ends this many times further from zero than it starts, so its middle is within 1% of all in it. */
const GROWTH = 1.019;
const DECADES_PER_BUCKET = Math.log10(GROWTH);
const BUCKETS_PER_LN = 1 / Math.log(GROWTH);
/** A bucket's middle has so many significant digits. */
const DIGITS = 4;

/** How many values fall in each of a series of buckets that grow geometrically. */
export function bucketsOf(arg: number): Need<Ranking> {
  return { family: 'ddsketch', args: [arg], present: [arg], create: () => new Sketches() };
}

class Sketches implements State<Ranking> {
  private readonly buckets = new IntegerTally();

  get bytes(): number {
    return this.buckets.bytes;
  }

  grow(keyCount: number): void {
    this.buckets.grow(keyCount);
  }

  add({ ids, rows }: Feed, [values]: readonly Numbers[]): void {
    const buckets = scratch.integers(rows.length);
    const list = scratch.address(rows.length * 4);
    const feed = [estimatesOf(values).byteOffset, scratch.place(rows), rows.length] as const;
    for (const index of integersAt(list, kernel.findBuckets(...feed, BUCKETS_PER_LN, buckets.byteOffset, list)))
      buckets[index] = bucketNearEdge(values, rows[index]);
    this.buckets.add(gatherIntegers(ids, rows), buckets);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, values, times } = this.buckets.gather(ids);
    for (const section of [counts, values, times]) out.array(section);
  }

  merge(ids: Int32Array, input: WireReader): void {
    this.buckets.add(spread(ids, input.integers()), input.integers(), input.doubles());
  }

  read(ids: Int32Array): Ranking {
    const { counts: sizes, values, times } = this.buckets.gather(ids);
    const buckets = offsetBy(0, values);
    const order = scratch.integers(values.length);
    copyInto(order, range(0, values.length));
    sortStretches(sizes, buckets, order);
    return rankingOf(sizes, buckets, gatherDoubles(times, order));
  }

  free(): void {
    this.buckets.free();
  }
}

/** Each key has a stretch of `buckets`, in rising order. */
function rankingOf(sizes: Int32Array, buckets: Float64Array, times: Float64Array): Ranking {
  const counts = new Float64Array(sizes.length);
  for (let key = 0, at = 0; key < sizes.length; key++) {
    for (const end = at + sizes[key]; at < end; at++) counts[key] += times[at];
  }
  const middlesAt = (ranks: Float64Array, step: number): Numbers => {
    const middles = Numbers.missing(sizes.length, DIGITS);
    for (let key = 0, start = 0; key < sizes.length; start += sizes[key++]) {
      let at = start;
      for (let rank = Math.min(ranks[key] + step, counts[key] - 1); rank >= times[at];) rank -= times[at++];
      if (sizes[key] > 0) setMiddle(middles, key, buckets[at]);
    }
    return middles;
  };
  return { counts, neighbours: (ranks) => [middlesAt(ranks, 0), middlesAt(ranks, 1)] };
}

/** It is taken from the digits, so that it cannot depend on how the number is held. */
function bucketNearEdge(values: Numbers, row: number): number {
  const short = values.units[row];
  if (short === 0 || Math.abs(short) === POWERS[values.scale]) return Math.sign(short) * BUCKET_BIAS;
  const { units, scale, sign } = values.at(row)!;
  if (sign === 0) return 0;
  const digits = (units * BigInt(sign)).toString();
  const decades = Math.log10(Number(`${digits[0]}.${digits.slice(1)}`)) + (digits.length - 1 - scale);
  return sign * (Math.ceil(decades / DECADES_PER_BUCKET) + BUCKET_BIAS);
}

function setMiddle(middles: Numbers, row: number, bucket: number): void {
  if (bucket === 0) return middles.setScaled(row, 0, 0);
  const decades = (Math.abs(bucket) - BUCKET_BIAS) * DECADES_PER_BUCKET + Math.log10(2 / (1 + GROWTH));
  const exponent = Math.floor(decades) + 1 - DIGITS;
  middles.setScaled(row, Math.sign(bucket) * Math.round(10 ** (decades - exponent)), -exponent);
}
