import { gatherDoubles, gatherIntegers } from '../../columns/rows/selection.js';
import { textsAt } from '../../columns/rows/stacking.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { TextSlots } from '../../columns/texts/store.js';
import type { Texts } from '../../columns/texts/texts.js';
import { presentRows, type Vector } from '../../columns/vector.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';

/** The first or the last value in the input's order. */
export function endOf(arg: number, end: 'first' | 'last'): Need<Texts> {
  return { family: end, args: [arg], present: [arg], create: () => new Ends(end === 'last' ? 1 : -1) };
}

class Ends implements State<Texts> {
  /** The position of each key's value, times the direction. */
  private readonly scores = new KeptDoubles(-Infinity);
  private readonly values = new TextSlots();

  constructor(private readonly direction: Direction) {}

  get bytes(): number {
    return this.values.length * 12 + this.values.bytes;
  }

  grow(keyCount: number): void {
    this.scores.grow(keyCount);
    this.values.grow(keyCount);
  }

  add({ ids, rows: all, position, offsets }: Feed, [values]: readonly Vector[]): void {
    // Rows in order that all have one key need no contest.
    const end = this.direction > 0 ? all.length - 1 : 0;
    const rows = this.values.length === 1 && !offsets ? all.subarray(end, end + 1) : all;
    const feed = [
      scratch.place(ids),
      scratch.place(rows),
      rows.length,
      offsets ? scratch.place(offsets) : 0,
      position,
    ] as const;
    kernel.warm(this.scores.array.byteOffset, this.values.length, rows.length);
    const list = scratch.address(rows.length * 4);
    const leading = integersAt(list, kernel.keepEnds(this.scores.array.byteOffset, ...feed, this.direction, list));
    if (leading.length > 0) this.values.set(gatherIntegers(ids, leading), textsAt(values, leading));
  }

  save(ids: Int32Array, out: WireWriter): void {
    const positions = gatherDoubles(this.scores.array, ids);
    for (let i = 0; i < ids.length; i++) positions[i] = positions[i] === -Infinity ? NaN : Math.abs(positions[i]);
    out.array(positions);
    writeTexts(out, this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const positions = new Numbers(input.doubles());
    const rows = presentRows(positions, range(0, ids.length));
    this.add({ ids, rows, position: shift, offsets: positions.units }, [readTexts(input)]);
  }

  read(ids: Int32Array): Texts {
    return this.values.take(ids);
  }

  free(): void {
    this.scores.free();
    this.values.free();
  }
}
