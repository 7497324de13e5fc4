import { KeySet } from '../../columns/keys/key-set.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { Texts } from '../../columns/texts/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Feed, Need, State } from '../contract.js';
import { fed } from './fed.js';
import { Occurrences } from './occurrences.js';
import { sortByPosition } from './positions.js';

/** Some keys' distinct values. */
export interface Tallied {
  /** How many each key has. */
  counts: Int32Array;
  /** The values in order of first appearance, one key after another. */
  list(): Texts;
  /** Of each key's values, the first that came most often; empty for a key that has none. */
  commonest(): Texts;
}

/** The distinct values of an argument, compared as keys are. */
export function tallyOf(arg: number, ignoresCase: boolean): Need<Tallied> {
  return {
    family: 'tally',
    args: [arg],
    present: [arg],
    create: () => new Tally(ignoresCase),
    approximation: 'approx_distinct',
  };
}

/** An entry is a pair of a key id and a value. */
class Tally implements State<Tallied> {
  private readonly entries: KeySet;
  private readonly occurrences = new Occurrences();
  private intake = 0;

  constructor(ignoresCase: boolean) {
    this.entries = new KeySet(2, ignoresCase);
  }

  get bytes(): number {
    return this.entries.bytes + this.occurrences.bytes;
  }

  get valueCounts(): { distinct: number; all: number } {
    return { distinct: this.entries.size, all: this.intake };
  }

  grow(keyCount: number): void {
    this.occurrences.groupIds.keyCount = keyCount;
  }

  add(feed: Feed, [values]: readonly Vector[]): void {
    const { rows, position, offsets } = feed;
    const [groupIds, own] = fed(feed, values);
    const pairs = [spelled(groupIds), asTexts(own)];
    const entered = offsets
      ? this.entries.merge(pairs, gatherDoubles(offsets, rows), position)
      : this.entries.add(pairs, position, rows);
    this.occurrences.record(entered, groupIds);
    this.intake += rows.length;
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, items } = this.occurrences.groupIds.gather(ids);
    out.array(counts);
    out.array(gatherDoubles(this.entries.positions, items));
    out.array(this.occurrences.timesOf(items));
    writeTexts(out, this.entries.fields(items)[1]);
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = spread(ids, input.integers());
    const positions = input.doubles();
    const times = input.doubles();
    const entered = this.entries.merge([spelled(groupIds), readTexts(input)], positions, shift);
    this.occurrences.record(entered, groupIds, times);
  }

  read(ids: Int32Array): Tallied {
    const counts = this.occurrences.groupIds.countsOf(ids);
    return { counts, list: () => this.list(ids), commonest: () => this.commonest(ids) };
  }

  free(): void {
    this.entries.free();
    this.occurrences.free();
  }

  private list(ids: Int32Array): Texts {
    const { counts, items } = this.occurrences.groupIds.gather(ids);
    sortByPosition(items, counts, this.entries.positions);
    return this.entries.fields(items)[1];
  }

  private commonest(ids: Int32Array): Texts {
    const { counts, items } = this.occurrences.groupIds.gather(ids);
    if (items.length === 0) return Texts.filled(counts.length, '');
    const times = this.occurrences.timesOf(items);
    const positions = gatherDoubles(this.entries.positions, items);
    const chosen = new Int32Array(counts.length);
    const valueless: number[] = [];
    for (let key = 0, at = 0; key < counts.length; key++) {
      let best = at;
      for (const end = at + counts[key]; at < end; at++) {
        if (times[at] > times[best] || (times[at] === times[best] && positions[at] < positions[best])) best = at;
      }
      if (counts[key] === 0) valueless.push(key);
      else chosen[key] = items[best];
    }
    return this.entries.fields(chosen)[1].patched(valueless, () => '');
  }
}

function spelled(ids: Int32Array): Texts {
  const spans = scratch.integers(ids.length * 2);
  kernel.spellIds(scratch.place(ids), ids.length, scratch.address(ids.length * 8), spans.byteOffset);
  return Texts.ofSpans(spans);
}
