import { Buckets } from '../../kernel/buckets.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherDoubles, gatherIntegers, gatherNumbers, putNumbers } from '../../kernel/selection.js';
import { joinFields, readTexts, writeTexts } from '../../kernel/spans.js';
import { TextLog } from '../../kernel/text-store.js';
import { Texts } from '../../kernel/texts.js';
import { asTexts, type Vector } from '../../kernel/vector.js';
import { copyInto, grown, range, repeated } from '../../values/arrays.js';
import type { Dates } from '../../values/dates.js';
import { Numbers } from '../../values/numbers.js';
import { POWERS } from '../../values/powers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';
import { Owners } from './owners.js';

/** Each key's best rows, best first, one key after another. Several cells are joined by field breaks. */
export interface Leading {
  counts: Int32Array;
  cells: Texts;
}

/** The `cells` of the `size` rows that rank highest or lowest `by` a number or a date. The earliest wins a tie. */
export function leadersOf(by: number, cells: number[], direction: Direction, size: number): Need<Leading> {
  const family = `${direction > 0 ? 'top' : 'bottom'} ${size}`;
  return { family, args: [by, ...cells], present: [by], create: () => new Leaders(direction, size) };
}

/** Rows that may be among their keys' best. */
interface Entrants {
  owners: Int32Array;
  ranks: Numbers;
  positions: Float64Array;
}

function entrantsAt({ owners, ranks, positions }: Entrants, rows: Int32Array): Entrants {
  return {
    owners: gatherIntegers(owners, rows),
    ranks: gatherNumbers(ranks, rows),
    positions: gatherDoubles(positions, rows),
  };
}

/** A list of entrants with their cells. */
class Entries {
  readonly owners = new Owners();
  readonly ranks = Numbers.missing(0);
  readonly cells = new TextLog();
  positions = new Float64Array(0);

  append({ owners, ranks, positions }: Entrants, cells: Texts): void {
    const start = this.owners.length;
    this.owners.append(owners, range(0, owners.length));
    putNumbers(this.ranks, start, ranks);
    copyInto((this.positions = grown(this.positions, start + owners.length)), positions, start);
    this.cells.append(cells);
  }

  free(): void {
    this.owners.free();
    this.cells.free();
  }
}

/** The list is cut back to the leaders when it is this many times as long as they could be. */
const SLACK = 2;
/** Up to this many leaders are found by insertion, and more by sorting. */
const FEW = 16;

/** A row that clears its key's bar is only added to a list, which keeps the work on it sequential. */
class Leaders implements State<Leading> {
  private keyCount = 0;
  private entries = new Entries();
  /** How many of the entries are known to be leaders, in order. */
  private settled = 0;
  /** For each key, the best scores so far, lowest first. With many leaders there is only that one, set by `best`. */
  private readonly marks = new KeptDoubles(-Infinity);
  private readonly width: number;

  constructor(
    private readonly direction: Direction,
    private readonly size: number,
  ) {
    this.width = size <= FEW ? size : 1;
  }

  get bytes(): number {
    const { owners, ranks, cells } = this.entries;
    return this.keyCount * (4 + 12 * this.width) + owners.length * (20 + ranks.bytesPerRow) + cells.bytes;
  }

  grow(keyCount: number): void {
    this.keyCount = this.entries.owners.keyCount = keyCount;
    this.marks.grow(keyCount * this.width);
  }

  add({ ids, rows, position }: Feed, [by, ...cells]: readonly Vector[]): void {
    const ranks = by.type === 'number' ? by : (by as Dates).instants();
    const entrantsIn = (own: Int32Array): Entrants => {
      const positions = new Float64Array(own);
      for (let i = 0; i < positions.length; i++) positions[i] += position;
      return { owners: gatherIntegers(ids, own), ranks: gatherNumbers(ranks, own), positions };
    };
    let entering = this.contenders(ids, ranks, rows, true);
    if (entering.length > this.size * this.keyCount)
      entering = gatherIntegers(entering, this.best(entrantsIn(entering)));
    if (entering.length === 0) return;
    const kept = cells.map((vector) => asTexts(vector.take(entering)));
    this.enter(entrantsIn(entering), kept.length === 1 ? kept[0] : Texts.ofSpans(joinFields(kept)));
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { owners, ranks, positions, cells } = this.settle();
    const { counts, items } = owners.gather(ids);
    out.array(counts);
    out.numbers(gatherNumbers(ranks, items));
    out.array(gatherDoubles(positions, items));
    writeTexts(out, cells.take(items));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const owners = repeated(ids, input.integers());
    const ranks = input.numbers();
    const positions = shift === 0 ? input.doubles() : input.doubles().map((position) => position + shift);
    const rows = this.contenders(owners, ranks, range(0, owners.length), true);
    this.enter(entrantsAt({ owners, ranks, positions }, rows), readTexts(input).take(rows));
  }

  read(ids: Int32Array): Leading {
    const { owners, cells } = this.settle();
    const { counts, items } = owners.gather(ids);
    return { counts, cells: cells.take(items) };
  }

  free(): void {
    this.entries.free();
    this.marks.free();
  }

  /** Those of `rows` that clear their key's bar. Rows that have not been seen before raise it. */
  private contenders(ids: Int32Array, ranks: Numbers, rows: Int32Array, areNew: boolean): Int32Array {
    const marks = [this.marks.array.byteOffset, this.keyCount, this.width, areNew && this.size <= FEW];
    const scores = ranks.isShort
      ? [scratch.place(ranks.units), this.direction / POWERS[ranks.scale]]
      : [scratch.place(ranks.estimates()), this.direction];
    const out = scratch.address(rows.length * 4);
    return integersAt(
      out,
      kernel.keepContenders(...marks, scratch.place(ids), scratch.place(rows), rows.length, ...scores, out),
    );
  }

  private enter(entrants: Entrants, cells: Texts): void {
    this.entries.append(entrants, cells);
    if (this.entries.owners.length > SLACK * Math.max(this.settled, this.keyCount * Math.min(this.size, FEW)))
      this.settle();
  }

  /** Cuts the entries back to the leaders. */
  private settle(): Entries {
    const { owners, ranks, positions, cells } = this.entries;
    if (this.settled === owners.length) return this.entries;
    const all = { owners: owners.list(), ranks: ranks.first(owners.length), positions };
    const rows = this.contenders(all.owners, all.ranks, range(0, owners.length), false);
    const best = gatherIntegers(rows, this.best(entrantsAt(all, rows)));
    const leaders = entrantsAt(all, best);
    const old = this.entries;
    this.entries = new Entries();
    this.entries.owners.keyCount = this.keyCount;
    this.entries.append(leaders, cells.take(best));
    this.settled = best.length;
    old.free();
    return this.entries;
  }

  /** Which of the entrants lead, by key and best first. */
  private best({ owners, ranks, positions }: Entrants): Int32Array {
    const { size, direction } = this;
    const { starts, items } = Buckets.ofIndexes(owners, this.keyCount);
    // Gathered first, so that the comparisons below do not wait on memory.
    const sorted = gatherNumbers(ranks, items);
    const order = (a: number, b: number): number =>
      sorted.compare(b, sorted, a) * direction || positions[items[a]] - positions[items[b]];
    const best = new Int32Array(items.length);
    let filled = 0;
    for (let id = 0; id < this.keyCount; id++) {
      const count = (size <= FEW ? insertBest : sortBest)(starts[id], starts[id + 1], size, order, best, filled);
      filled += count;
      if (count < size || size <= FEW) continue;
      this.marks.array[id] = Math.max(this.marks.array[id], sorted.estimate(best[filled - 1]) * direction);
    }
    return gatherIntegers(items, best.subarray(0, filled));
  }
}

type Order = (a: number, b: number) => number;

/** Writes to `out`, from `at`, the first `size` in `order` of the numbers from `start` to `end`. Returns how many. */
function insertBest(start: number, end: number, size: number, order: Order, out: Int32Array, at: number): number {
  let count = 0;
  for (let item = start; item < end; item++) {
    if (count === size && order(item, out[at + size - 1]) > 0) continue;
    let place = at + (count < size ? count++ : size - 1);
    for (; place > at && order(item, out[place - 1]) < 0; place--) out[place] = out[place - 1];
    out[place] = item;
  }
  return count;
}

function sortBest(start: number, end: number, size: number, order: Order, out: Int32Array, at: number): number {
  const best = Array.from(range(start, end)).sort(order).slice(0, size);
  out.set(best, at);
  return best.length;
}
