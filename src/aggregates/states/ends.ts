import { readTexts, writeTexts } from '../../columns/spans.js';
import { TextSlots } from '../../columns/text-store.js';
import type { Texts } from '../../columns/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { grown, taken } from '../../base/arrays.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { Pending } from './pending.js';

/** The first or the last value in the input's order. */
export function endOf(arg: number, end: 'first' | 'last'): Need<Texts> {
  return { family: end, args: [arg], present: [arg], create: () => new Ends(end === 'last' ? 1 : -1) };
}

class Ends implements State<Texts> {
  private keyCount = 0;
  /** NaN for a key with no value yet. */
  private positions = new Float64Array(0);
  private readonly values = new TextSlots();
  private readonly pending = new Pending();

  constructor(private readonly direction: number) {}

  get bytes(): number {
    return this.keyCount * 20 + this.values.bytes;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.positions = grown(this.positions, keyCount, NaN);
    this.values.grow(keyCount);
  }

  add({ ids, rows, position }: Feed, [values]: readonly Vector[]): void {
    for (let i = 0; i < rows.length; i++) this.offer(ids[rows[i]], rows[i], position + rows[i]);
    this.keep(values);
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.array(taken(this.positions, ids));
    writeTexts(out, this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    input.doubles().forEach((position, row) => {
      if (!Number.isNaN(position)) this.offer(ids[row], row, position + shift);
    });
    this.keep(readTexts(input));
  }

  read(ids: Int32Array): Texts {
    return this.values.take(ids);
  }

  free(): void {
    this.values.free();
  }

  private offer(id: number, row: number, position: number): void {
    if ((position - this.positions[id]) * this.direction <= 0) return;
    this.positions[id] = position;
    this.pending.assign(id, row);
  }

  private keep(values: Vector): void {
    const { slots, rows } = this.pending.drain();
    if (slots.length > 0) this.values.set(slots, asTexts(values.take(rows)));
  }
}
