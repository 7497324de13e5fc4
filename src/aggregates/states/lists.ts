import { readTexts, writeTexts } from '../../columns/spans.js';
import { TextLog } from '../../columns/text-store.js';
import type { Texts } from '../../columns/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { grown, range, repeated, taken } from '../../base/arrays.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { GroupIds } from './group-ids.js';

/** Some keys' values in the input's order, one key after another. */
export interface Listing {
  counts: Int32Array;
  values: Texts;
}

/** Every value of an argument, as written. */
export function listOf(arg: number): Need<Listing> {
  return { family: 'list', args: [arg], present: [arg], create: () => new Lists() };
}

/** Sorts each key's stretch of `items` by position. */
export function sortByPosition(items: Int32Array, counts: Int32Array, positions: Float64Array): void {
  let start = 0;
  for (const count of counts) {
    if (count > 1) items.subarray(start, start + count).sort((a, b) => positions[a] - positions[b]);
    start += count;
  }
}

class Lists implements State<Listing> {
  readonly onlyLists = true;
  private readonly groupIds = new GroupIds();
  private positions = new Float64Array(0);
  private readonly values = new TextLog();

  get bytes(): number {
    return this.groupIds.length * 20 + this.groupIds.keyCount * 4 + this.values.bytes;
  }

  grow(keyCount: number): void {
    this.groupIds.keyCount = keyCount;
  }

  add({ ids, rows, position }: Feed, [values]: readonly Vector[]): void {
    this.append(ids, rows, asTexts(values.take(rows)), (i) => position + rows[i]);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, items } = this.groupIds.gather(ids);
    out.array(counts);
    out.array(taken(this.positions, items));
    writeTexts(out, this.values.take(items));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = repeated(ids, input.integers());
    const positions = input.doubles();
    this.append(groupIds, range(0, groupIds.length), readTexts(input), (i) => positions[i] + shift);
  }

  read(ids: Int32Array): Listing {
    const { counts, items } = this.groupIds.gather(ids);
    sortByPosition(items, counts, this.positions);
    return { counts, values: this.values.take(items) };
  }

  free(): void {
    this.values.free();
    this.groupIds.free();
  }

  private append(ids: Int32Array, rows: Int32Array, values: Texts, positionOf: (index: number) => number): void {
    const start = this.groupIds.length;
    this.groupIds.append(ids, rows);
    this.values.append(values);
    this.positions = grown(this.positions, start + rows.length);
    for (let i = 0; i < rows.length; i++) this.positions[start + i] = positionOf(i);
  }
}
