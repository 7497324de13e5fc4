import { grown, taken, warm } from '../../values/arrays.js';
import { Numbers } from '../../values/numbers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** The number of rows in which all of these arguments are present. */
export function countOf(...present: number[]): Need<Numbers> {
  return { family: 'count', args: [], present, create: () => new Counts() };
}

class Counts implements State<Numbers> {
  private keyCount = 0;
  private counts = new Float64Array(0);

  get bytes(): number {
    return this.keyCount * 12;
  }

  grow(keyCount: number): void {
    this.counts = grown(this.counts, keyCount);
    this.keyCount = keyCount;
  }

  add({ ids, rows }: Feed): void {
    const { counts } = this;
    warm(counts, this.keyCount, rows.length);
    for (let i = 0; i < rows.length; i++) counts[ids[rows[i]]]++;
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.array(taken(this.counts, ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const { counts } = this;
    const others = input.doubles();
    for (let i = 0; i < ids.length; i++) counts[ids[i]] += others[i];
  }

  read(ids: Int32Array): Numbers {
    return new Numbers(taken(this.counts, ids));
  }
}
