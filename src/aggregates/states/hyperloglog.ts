import { BEYOND_ASCII, ByteSet, digest } from '../../columns/spans.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { repeated } from '../../base/arrays.js';
import { Numbers } from '../../columns/numbers.js';
import { canonical } from '../../base/text.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';

const INDEX_BITS = 14;
const REGISTERS = 2 ** INDEX_BITS;
/** A coupon has 25 bits of hash and then 6 of rank. These of the 25 are not needed to pick a register. */
const SPARE_BITS = 25 - INDEX_BITS;
const MAX_RANK = 64 - INDEX_BITS + 1;
/** Up to this many values are counted one by one. */
export const MAX_COUPONS = 1024;

export function sketchOf(arg: number, ignoresCase: boolean): Need<Numbers> {
  return { family: 'hyperloglog', args: [arg], present: [arg], create: () => new HyperLogLogs(ignoresCase) };
}

/** A key keeps its coupons while they are few, which counts them all but exactly, and after that registers. */
class HyperLogLogs implements State<Numbers> {
  bytes = 0;
  private readonly sketches: (Set<number> | Uint8Array | undefined)[] = [];
  private readonly changeable: ByteSet;

  constructor(private readonly ignoresCase: boolean) {
    this.changeable = ignoresCase ? new ByteSet(/[A-Z\x80-\xff]/) : BEYOND_ASCII;
  }

  grow(keyCount: number): void {
    for (; this.sketches.length < keyCount; this.bytes += 200) this.sketches.push(undefined);
  }

  add({ ids, rows }: Feed, [values]: readonly Vector[]): void {
    const texts = asTexts(values);
    const forms = texts.patched(this.changeable.find(texts), (row) => canonical(texts.at(row), this.ignoresCase));
    const coupons = digest(forms.spans(), 'sketchSpans');
    for (let i = 0; i < rows.length; i++) this.addCoupon(ids[rows[i]], coupons[rows[i]]);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const sketches = Array.from(ids, (id) => this.sketches[id] ?? new Set<number>());
    out.array(Int32Array.from(sketches, (sketch) => (sketch instanceof Set ? sketch.size : -1)));
    out.array(Int32Array.from(sketches.flatMap((sketch) => (sketch instanceof Set ? [...sketch] : []))));
    out.array(Buffer.concat(sketches.filter((sketch) => sketch instanceof Uint8Array)));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const counts = input.integers();
    const couponCounts = counts.map((count) => Math.max(count, 0));
    const groupIds = repeated(ids, couponCounts);
    input.integers().forEach((coupon, i) => this.addCoupon(groupIds[i], coupon));
    const others = input.bytes();
    const denseIds = ids.filter((_, i) => counts[i] < 0);
    denseIds.forEach((id, index) => {
      const registers = this.registersOf(id);
      for (let i = 0; i < REGISTERS; i++) registers[i] = Math.max(registers[i], others[index * REGISTERS + i]);
    });
  }

  read(ids: Int32Array): Numbers {
    return Numbers.from(ids.length, (i) => {
      const sketch = this.sketches[ids[i]];
      return sketch instanceof Uint8Array ? Math.round(estimate(sketch)) : (sketch?.size ?? 0);
    });
  }

  private addCoupon(id: number, coupon: number): void {
    const sketch = (this.sketches[id] ??= new Set());
    if (sketch instanceof Uint8Array) return raise(sketch, coupon);
    if (sketch.has(coupon)) return;
    sketch.add(coupon);
    this.bytes += 24;
    if (sketch.size > MAX_COUPONS) this.registersOf(id);
  }

  private registersOf(id: number): Uint8Array {
    const sketch = this.sketches[id] ?? new Set();
    if (sketch instanceof Uint8Array) return sketch;
    const registers = new Uint8Array(REGISTERS);
    for (const coupon of sketch) raise(registers, coupon);
    this.bytes += REGISTERS - sketch.size * 24;
    return (this.sketches[id] = registers);
  }
}

function raise(registers: Uint8Array, coupon: number): void {
  const index = coupon >> (6 + SPARE_BITS);
  const spare = (coupon >> 6) & (2 ** SPARE_BITS - 1);
  const rank = spare === 0 ? SPARE_BITS + (coupon & 63) : Math.clz32(spare) - (32 - SPARE_BITS) + 1;
  if (rank > registers[index]) registers[index] = rank;
}

/** Ertl's estimator, which needs no table of biases. Full registers would take 2^50 values, so they get no term. */
function estimate(registers: Uint8Array): number {
  const histogram = new Float64Array(MAX_RANK + 1);
  for (const rank of registers) histogram[rank]++;
  let sum = 0;
  for (let rank = MAX_RANK; rank >= 1; rank--) sum = (sum + histogram[rank]) / 2;

  let power = histogram[0] / REGISTERS;
  let emptyTerm = power;
  for (let weight = 1; power > 1e-20; weight *= 2) {
    power *= power;
    emptyTerm += power * weight;
  }
  return (REGISTERS * REGISTERS) / (2 * Math.LN2) / (sum + REGISTERS * emptyTerm);
}
