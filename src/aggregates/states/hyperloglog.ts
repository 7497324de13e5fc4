import { grown } from '../../base/arrays.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { digest } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Feed, Need, State } from '../contract.js';
import { fed } from './fed.js';
import { IntegerTally } from './integer-tally.js';
import { estimate, raise, REGISTERS } from './registers.js';

/** Up to this many values are counted one by one. */
export const MAX_COUPONS = 1024;

export function sketchOf(arg: number, ignoresCase: boolean): Need<Numbers> {
  const form = ignoresCase ? TextForm.Folded : TextForm.Composed;
  return { family: 'hyperloglog', args: [arg], present: [arg], create: () => new HyperLogLogs(form) };
}

/**
 * A key keeps its coupons while they are few, which counts them all but exactly, and after that registers. The coupons
 * that it had until then go into its registers when those are wanted.
 */
class HyperLogLogs implements State<Numbers> {
  private readonly coupons = new IntegerTally();
  /** For each key, how many coupons it has, or else the complement of its place in `dense`. */
  private sizes = new Int32Array(0);
  private readonly dense: Uint8Array[] = [];

  constructor(private readonly form: TextForm) {}

  get bytes(): number {
    return this.coupons.bytes + this.sizes.byteLength + this.dense.length * REGISTERS;
  }

  grow(keyCount: number): void {
    this.coupons.grow(keyCount);
    this.sizes = grown(this.sizes, keyCount);
  }

  add(feed: Feed, [values]: readonly Vector[]): void {
    const [groupIds, own] = fed(feed, values);
    const spans = inForm(asTexts(own), this.form).spans();
    withScratch(() => this.addCoupons(groupIds, digest(spans, 'sketchSpans')));
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, coupons, dense } = this.sketchesOf(ids);
    out.array(counts);
    out.array(coupons);
    out.array(Buffer.concat(dense));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const counts = input.integers();
    const groupIds = spread(
      ids,
      counts.map((count) => Math.max(count, 0)),
    );
    this.addCoupons(groupIds, input.integers());
    const others = input.bytes();
    for (let i = 0, at = 0; at < others.length; i++) {
      if (counts[i] >= 0) continue;
      const registers = this.registersOf(ids[i]);
      for (let index = 0; index < REGISTERS; index++) registers[index] = Math.max(registers[index], others[at++]);
    }
  }

  read(ids: Int32Array): Numbers {
    const { counts, dense } = this.sketchesOf(ids);
    const estimates = new Float64Array(counts);
    for (let i = 0, used = 0; used < dense.length; i++) {
      if (counts[i] < 0) estimates[i] = Math.round(estimate(dense[used++]));
    }
    return new Numbers(estimates);
  }

  free(): void {
    this.coupons.free();
  }

  private addCoupons(groupIds: Int32Array, coupons: Int32Array): void {
    const { sizes, dense } = this;
    const rest = scratch.integers(coupons.length);
    let count = 0;
    for (let i = 0; i < coupons.length; i++) {
      if (dense.length > 0 && sizes[groupIds[i]] < 0) raise(dense[~sizes[groupIds[i]]], coupons[i]);
      else rest[count++] = i;
    }
    if (count === 0) return;
    const rows = rest.subarray(0, count);
    const owners = this.coupons.add(gatherIntegers(groupIds, rows), gatherIntegers(coupons, rows));
    for (let i = 0; i < owners.length; i++) {
      if (sizes[owners[i]] >= 0 && ++sizes[owners[i]] > MAX_COUPONS) this.registersOf(owners[i]);
    }
  }

  private registersOf(id: number): Uint8Array {
    if (this.sizes[id] >= 0) this.sizes[id] = ~(this.dense.push(new Uint8Array(REGISTERS)) - 1);
    return this.dense[~this.sizes[id]];
  }

  /** As they are saved: a count of -1 stands for the next of the `dense` sketches. */
  private sketchesOf(ids: Int32Array): { counts: Int32Array; coupons: Int32Array; dense: Uint8Array[] } {
    const { counts, values } = this.coupons.gather(ids);
    if (this.dense.length === 0) return { counts, coupons: values, dense: [] };
    const dense: Uint8Array[] = [];
    let kept = 0;
    for (let i = 0, at = 0; i < ids.length; i++) {
      const registers = this.sizes[ids[i]] < 0 ? this.registersOf(ids[i]) : undefined;
      for (const end = at + counts[i]; at < end; at++) {
        if (registers) raise(registers, values[at]);
        else values[kept++] = values[at];
      }
      if (!registers) continue;
      counts[i] = -1;
      dense.push(registers);
    }
    return { counts, coupons: values.subarray(0, kept), dense };
  }
}
