import { kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';

/** The number of rows in which all of these arguments are present. */
export function countOf(...present: number[]): Need<Numbers> {
  return { family: 'count', args: [], present, create: () => new Counts() };
}

class Counts implements State<Numbers> {
  private keyCount = 0;
  private readonly counts = new KeptDoubles();

  get bytes(): number {
    return this.keyCount * 12;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.counts.grow(keyCount);
  }

  add({ ids, rows }: Feed): void {
    kernel.countRows(this.counts.array.byteOffset, this.keyCount, scratch.place(ids), scratch.place(rows), rows.length);
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.array(this.read(ids).units);
  }

  merge(ids: Int32Array, input: WireReader): void {
    kernel.addCounts(this.counts.array.byteOffset, scratch.place(ids), ids.length, scratch.place(input.doubles()));
  }

  read(ids: Int32Array): Numbers {
    return new Numbers(gatherDoubles(this.counts.array, ids));
  }

  free(): void {
    this.counts.free();
  }
}
