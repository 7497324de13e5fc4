import { ranksBy } from '../../columns/dates/order.js';
import { estimatesOf } from '../../columns/numbers/doubles.js';
import { textsAt } from '../../columns/rows/stacking.js';
import { spread } from '../../columns/rows/stretches.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherIntegers, gatherNumbers } from '../../columns/rows/selection.js';
import { joinCells } from '../../columns/texts/joined-cells.js';
import { pack, readTexts, writeTexts } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Vector } from '../../columns/vector.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { POWERS } from '../../scalars/powers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { bestOf, candidatesAt, Entries, type Candidates } from './candidates.js';
import type { Direction } from './extremes.js';
import { PRINTED_SWELLING } from './lists.js';
import { positionsOf, shifted } from './positions.js';

/** Each key's best rows, best first, one key after another. Their cells are joined by `joinCells`. */
export interface Leading {
  counts: Int32Array;
  cells: Texts;
}

/** The `cells` of the `size` rows that rank highest or lowest `by` a number or a date. The earliest wins a tie. */
export function leadersOf(by: number, cells: number[], direction: Direction, size: number): Need<Leading> {
  const family = `${direction > 0 ? 'top' : 'bottom'} ${size}`;
  return {
    family,
    args: [by, ...cells],
    present: [by],
    create: () => new Leaders(direction, size),
    joinsFrom: 1,
    swelling: PRINTED_SWELLING,
  };
}

/** Up to this many leaders have a mark each. */
const FEW = 16;
/** The list is trimmed when it has grown to this many times what it was, or what the leaders could be. */
const SLACK = 1.4;

/**
 * A row that clears its key's bar is only added to a list, which keeps the work on it sequential. Bars go by estimates,
 * so the list may hold more than the leaders; they are settled exactly when they are read.
 */
class Leaders implements State<Leading> {
  private keyCount = 0;
  private readonly entries = new Entries();
  /** The list's length when it was last trimmed, and whether it was then just the leaders, in order. */
  private trimmed = { length: 0, isExact: true };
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
    return this.keyCount * (4 + 12 * this.width) + this.entries.bytes;
  }

  grow(keyCount: number): void {
    this.keyCount = this.entries.groupIds.keyCount = keyCount;
    this.marks.grow(keyCount * this.width);
  }

  add(feed: Feed, [by, ...cells]: readonly Vector[]): void {
    const { ids, rows } = feed;
    const ranks = ranksBy(by as Numbers | Dates);
    const candidatesIn = (own: Int32Array): Candidates => ({
      groupIds: gatherIntegers(ids, own),
      ranks: gatherNumbers(ranks, own),
      positions: positionsOf(feed, own),
    });
    let entering = this.contenders(ids, ranks, rows, true);
    // In sorted input every row clears the bar, and then falls below it.
    if (entering.length > rows.length / 4) entering = this.contenders(ids, ranks, entering, false);
    if (entering.length > this.size * this.keyCount)
      entering = gatherIntegers(entering, this.best(candidatesIn(entering)));
    if (entering.length === 0) return;
    const kept = cells.map((vector) => textsAt(vector, entering));
    this.enter(candidatesIn(entering), joinCells(kept));
  }

  save(ids: Int32Array, out: WireWriter): void {
    this.trim(false);
    const { counts, items } = this.entries.groupIds.gather(ids);
    const { ranks, positions } = candidatesAt(this.entries.all(), items);
    out.array(counts);
    out.numbers(ranks);
    out.array(positions);
    writeTexts(out, this.entries.cells.take(items));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = spread(ids, input.integers());
    const ranks = input.numbers();
    const positions = shifted(input.doubles(), shift);
    const rows = this.contenders(groupIds, ranks, range(0, groupIds.length), true);
    this.enter(candidatesAt({ groupIds, ranks, positions }, rows), readTexts(input).take(rows));
  }

  read(ids: Int32Array): Leading {
    this.trim(true);
    const { counts, items } = this.entries.groupIds.gather(ids);
    const cells = this.entries.cells.take(items);
    // They lie scattered, and each later step would miss the cache for each.
    return { counts, cells: Texts.ofSpans(pack(cells.spans()).spans, cells.types) };
  }

  free(): void {
    this.entries.free();
    this.marks.free();
  }

  /** Those of `rows` that clear their key's bar. Rows that have not been seen before raise it. */
  private contenders(ids: Int32Array, ranks: Numbers, rows: Int32Array, areNew: boolean): Int32Array {
    const marks = [this.marks.array.byteOffset, this.keyCount, this.width, areNew && this.size <= FEW] as const;
    const feed = [scratch.place(ids), scratch.place(rows), rows.length] as const;
    const estimates = scratch.place(ranks.isShort ? ranks.units : estimatesOf(ranks));
    const factor = this.direction / (ranks.isShort ? POWERS[ranks.scale] : 1);
    const out = scratch.address(rows.length * 4);
    return integersAt(out, kernel.keepContenders(...marks, ...feed, estimates, factor, out));
  }

  private enter(candidates: Candidates, cells: Texts): void {
    this.entries.append(candidates, cells);
    if (this.entries.length > SLACK * Math.max(this.trimmed.length, this.keyCount * this.width)) this.trim(false);
  }

  /** Drops the entries that are now below their bars, and if asked, or if ties leave many, all but the leaders. */
  private trim(mustBeExact: boolean): void {
    const { entries, trimmed } = this;
    if (entries.length === trimmed.length && (trimmed.isExact || !mustBeExact)) return;
    const hasBars = this.size <= FEW && !mustBeExact;
    if (hasBars)
      entries.keep(({ groupIds, ranks }) => this.contenders(groupIds, ranks, range(0, groupIds.length), false));
    const isExact = !hasBars || entries.length > 1.1 * this.size * this.keyCount;
    if (isExact) entries.keep((candidates) => this.best(candidates), true);
    this.trimmed = { length: entries.length, isExact };
  }

  private best(candidates: Candidates): Int32Array {
    const { size, direction, marks } = this;
    const best = bestOf(candidates, this.keyCount, size, direction);
    for (let last = size - 1; size > FEW && last < best.length; last++) {
      const id = candidates.groupIds[best[last]];
      if (id !== candidates.groupIds[best[last - size + 1]] || candidates.ranks.isMissing(best[last])) continue;
      marks.array[id] = Math.max(marks.array[id], candidates.ranks.estimate(best[last]) * direction);
    }
    return best;
  }
}
