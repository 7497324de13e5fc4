import { Numbers } from '../../columns/numbers/numbers.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { digest } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { Holding } from '../../kernel/holding.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { KeptIntegers } from '../../kernel/kept.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Feed, Need, State } from '../contract.js';
import { fed } from './fed.js';
import { IntegerTally } from './integer-tally.js';
import { estimate, REGISTERS } from './registers.js';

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
  /** For each key, how many coupons it has, or else the complement of its registers' address. */
  private readonly sizes = new KeptIntegers();
  private readonly dense = new Holding();

  constructor(private readonly form: TextForm) {}

  get bytes(): number {
    return this.coupons.bytes + this.sizes.array.byteLength + this.dense.bytes;
  }

  grow(keyCount: number): void {
    this.coupons.grow(keyCount);
    this.sizes.grow(keyCount);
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
      const own = others.subarray(at, (at += REGISTERS));
      withScratch(() => kernel.mergeRegisters(this.registersOf(ids[i]).byteOffset, scratch.place(own)));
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
    for (const part of [this.coupons, this.sizes, this.dense]) part.free();
  }

  private addCoupons(groupIds: Int32Array, coupons: Int32Array): void {
    const sizes = this.sizes.array;
    const rows = this.raise(groupIds, coupons);
    if (rows.length === 0) return;
    const owners = this.coupons.add(gatherIntegers(groupIds, rows), gatherIntegers(coupons, rows));
    for (let i = 0; i < owners.length; i++) {
      if (sizes[owners[i]] >= 0 && ++sizes[owners[i]] > MAX_COUPONS) this.registersOf(owners[i]);
    }
  }

  /** Enters the coupons of the keys that have registers, and gives the other rows. */
  private raise(groupIds: Int32Array, coupons: Int32Array): Int32Array {
    const list = scratch.address(4 * coupons.length);
    const column = [scratch.place(groupIds), scratch.place(coupons), coupons.length] as const;
    return integersAt(list, kernel.raiseRegisters(this.sizes.array.byteOffset, ...column, list));
  }

  private registersOf(id: number): Buffer {
    const sizes = this.sizes.array;
    if (sizes[id] >= 0) sizes[id] = ~bytesAt(this.dense.allocate(REGISTERS), REGISTERS).fill(0).byteOffset;
    return bytesAt(~sizes[id], REGISTERS);
  }

  /** As they are saved: a count of -1 stands for the next of the `dense` sketches. */
  private sketchesOf(ids: Int32Array): { counts: Int32Array; coupons: Int32Array; dense: Uint8Array[] } {
    const { counts, values } = this.coupons.gather(ids);
    if (this.dense.bytes === 0) return { counts, coupons: values, dense: [] };
    const coupons = gatherIntegers(values, this.raise(spread(ids, counts), values));
    const dense: Uint8Array[] = [];
    for (let i = 0; i < ids.length; i++) {
      if (this.sizes.array[ids[i]] >= 0) continue;
      counts[i] = -1;
      dense.push(this.registersOf(ids[i]));
    }
    return { counts, coupons, dense };
  }
}
