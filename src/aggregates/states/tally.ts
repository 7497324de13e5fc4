import { KeySet } from '../../columns/keys/key-set.js';
import { printNumbers } from '../../columns/print.js';
import { readTexts, writeTexts } from '../../columns/spans.js';
import type { Texts } from '../../columns/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { grown, range, repeated, taken } from '../../base/arrays.js';
import { Numbers } from '../../columns/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { sortByPosition } from './lists.js';
import { GroupIds } from './group-ids.js';

/** Some keys' distinct values. */
export interface Tallied {
  /** How many each key has. */
  counts: Int32Array;
  /** The values in order of first appearance, one key after another, and how often each came. */
  list(): { values: Texts; times: Float64Array };
}

/** The distinct values of an argument, compared as keys are. */
export function tallyOf(arg: number, ignoresCase: boolean): Need<Tallied> {
  const create = (): Tally => new Tally(ignoresCase);
  return { family: 'tally', args: [arg], present: [arg], create, approximation: 'approx_distinct' };
}

/** An entry is a pair of a key id, in digits, and a value. */
class Tally implements State<Tallied> {
  private readonly entries: KeySet;
  private readonly groupIds = new GroupIds();
  private times = new Float64Array(0);

  constructor(ignoresCase: boolean) {
    this.entries = new KeySet(2, ignoresCase);
  }

  get bytes(): number {
    return this.entries.bytes + this.entries.size * 20 + this.groupIds.keyCount * 4;
  }

  grow(keyCount: number): void {
    this.groupIds.keyCount = keyCount;
  }

  add({ ids, rows, position }: Feed, [values]: readonly Vector[]): void {
    const groupIds = taken(ids, rows);
    const entries = this.entries.add([digitsOf(groupIds), asTexts(values.take(rows))], position, rows);
    this.count(entries, groupIds, () => 1);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, items } = this.groupIds.gather(ids);
    out.array(counts);
    out.array(taken(this.entries.positions, items));
    out.array(taken(this.times, items));
    writeTexts(out, this.entries.fields(items)[1]);
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = repeated(ids, input.integers());
    const positions = input.doubles();
    const times = input.doubles();
    const entries = this.entries.merge([digitsOf(groupIds), readTexts(input)], positions, shift);
    this.count(entries, groupIds, (i) => times[i]);
  }

  read(ids: Int32Array): Tallied {
    const { counts, items } = this.groupIds.gather(ids);
    const list: Tallied['list'] = () => {
      sortByPosition(items, counts, this.entries.positions);
      return { values: this.entries.fields(items)[1], times: taken(this.times, items) };
    };
    return { counts, list };
  }

  free(): void {
    this.entries.free();
    this.groupIds.free();
  }

  private count(entries: Int32Array, groupIds: Int32Array, timesOf: (index: number) => number): void {
    const known = this.groupIds.length;
    const newGroupIds = new Int32Array(this.entries.size - known);
    const times = (this.times = grown(this.times, this.entries.size));
    for (let i = 0; i < entries.length; i++) {
      times[entries[i]] += timesOf(i);
      if (entries[i] >= known) newGroupIds[entries[i] - known] = groupIds[i];
    }
    this.groupIds.append(newGroupIds, range(0, newGroupIds.length));
  }
}

function digitsOf(ids: Int32Array): Texts {
  return printNumbers(new Numbers(new Float64Array(ids))).typed(undefined);
}
