import { copyInto } from '../../base/arrays.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { TextLog } from '../../columns/texts/store.js';
import type { Texts } from '../../columns/texts/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { KeptDoubles } from '../../kernel/kept.js';
import type { Feed, Need, State } from '../contract.js';
import { fed } from './fed.js';
import { GroupIds } from './group-ids.js';
import { positionsOf, shifted, sortByPosition } from './positions.js';

/** Some keys' values in the input's order, one key after another. */
export interface Listing {
  counts: Int32Array;
  values: Texts;
}

/** Texts that are printed whole are copied as they are joined, quoted and sent on. */
export const PRINTED_SWELLING = 3;

/** Every value of an argument, as written. */
export function listOf(arg: number): Need<Listing> {
  return { family: 'list', args: [arg], present: [arg], create: () => new Lists(), swelling: PRINTED_SWELLING };
}

class Lists implements State<Listing> {
  readonly onlyLists = true;
  private readonly groupIds = new GroupIds();
  private readonly positions = new KeptDoubles();
  private readonly values = new TextLog();

  get bytes(): number {
    return this.groupIds.length * 20 + this.groupIds.keyCount * 4 + this.values.bytes;
  }

  grow(keyCount: number): void {
    this.groupIds.keyCount = keyCount;
  }

  add(feed: Feed, [values]: readonly Vector[]): void {
    const [groupIds, own] = fed(feed, values);
    this.append(groupIds, positionsOf(feed, feed.rows), asTexts(own));
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, items } = this.groupIds.gather(ids);
    out.array(counts);
    out.array(gatherDoubles(this.positions.array, items));
    writeTexts(out, this.values.take(items));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    this.append(spread(ids, input.integers()), shifted(input.doubles(), shift), readTexts(input));
  }

  read(ids: Int32Array): Listing {
    const { counts, items } = this.groupIds.gather(ids);
    sortByPosition(items, counts, this.positions.array);
    return { counts, values: this.values.take(items) };
  }

  free(): void {
    this.groupIds.free();
    this.positions.free();
    this.values.free();
  }

  private append(groupIds: Int32Array, positions: Float64Array, values: Texts): void {
    const start = this.groupIds.length;
    this.groupIds.append(groupIds);
    copyInto(this.positions.grow(this.groupIds.length), positions, start);
    this.values.append(values);
  }
}
