import { KeySet } from '../../columns/keys/key-set.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { Texts } from '../../columns/texts/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { kernel } from '../../kernel/instance.js';
import { range, zeros } from '../../kernel/ranges.js';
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

/** Values of a lone key, each with its first position, and how often it came if that may be more than once. */
export interface Sightings {
  values: Texts;
  positions: Float64Array;
  times?: Float64Array;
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
export class Tally implements State<Tallied> {
  private readonly entries: KeySet;
  private readonly occurrences = new Occurrences();
  private intake = 0;
  /** A lone key's values that a gist has left out. They count against the budget still, so no refusal depends on gists. */
  private readonly omitted = { count: 0, bytes: 0 };

  constructor(ignoresCase: boolean) {
    this.entries = new KeySet(2, ignoresCase);
  }

  get bytes(): number {
    return this.entries.bytes + this.occurrences.bytes + this.omitted.bytes;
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
    this.write(counts, items, out);
    if (this.omitted.count > 0) out.array(Float64Array.of(this.omitted.count, this.omitted.bytes));
  }

  /** A lone key's commonest value, and how many others it has. It merges only with states that have none of them. */
  saveGist(out: WireWriter): void {
    this.write(Int32Array.of(1), this.commonestEntries(range(0, 1)), out);
    out.array(Float64Array.of(this.entries.size - 1, this.bytes));
  }

  sightings(entries: Int32Array): Required<Sightings> {
    const positions = gatherDoubles(this.entries.positions, entries);
    return { values: this.entries.fields(entries)[1], positions, times: this.occurrences.timesOf(entries) };
  }

  enter({ values, positions, times }: Sightings, groupIds = zeros(values.length), shift = 0): void {
    this.occurrences.record(this.entries.merge([spelled(groupIds), values], positions, shift), groupIds, times);
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = spread(ids, input.integers());
    const positions = input.doubles();
    const times = input.doubles();
    this.enter({ values: readTexts(input), positions, times }, groupIds, shift);
    if (input.isAtEnd) return;
    const [count, bytes] = input.doubles();
    this.omitted.count += count;
    this.omitted.bytes += bytes;
  }

  read(ids: Int32Array): Tallied {
    const counts = this.occurrences.groupIds.countsOf(ids);
    if (this.omitted.count > 0) counts[0] += this.omitted.count;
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

  private write(counts: Int32Array, entries: Int32Array, out: WireWriter): void {
    const { values, positions, times } = this.sightings(entries);
    for (const section of [counts, positions, times]) out.array(section);
    writeTexts(out, values);
  }

  private commonest(ids: Int32Array): Texts {
    if (this.entries.size === 0) return Texts.filled(ids.length, '');
    const counts = this.occurrences.groupIds.countsOf(ids);
    const valueless = range(0, ids.length).filter((key) => counts[key] === 0);
    return this.entries.fields(this.commonestEntries(ids))[1].patched(valueless, () => '');
  }

  /** It is 0 for a key that has none. */
  private commonestEntries(ids: Int32Array): Int32Array {
    const { counts, items } = this.occurrences.groupIds.gather(ids);
    const times = this.occurrences.timesOf(items);
    const positions = gatherDoubles(this.entries.positions, items);
    const chosen = new Int32Array(counts.length);
    for (let key = 0, at = 0; key < counts.length; key++) {
      let best = at;
      for (const end = at + counts[key]; at < end; at++) {
        if (times[at] > times[best] || (times[at] === times[best] && positions[at] < positions[best])) best = at;
      }
      if (counts[key] > 0) chosen[key] = items[best];
    }
    return chosen;
  }
}

function spelled(ids: Int32Array): Texts {
  const spans = scratch.integers(ids.length * 2);
  kernel.spellIds(scratch.place(ids), ids.length, scratch.address(ids.length * 8), spans.byteOffset);
  return Texts.ofSpans(spans);
}
