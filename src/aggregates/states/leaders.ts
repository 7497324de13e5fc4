import { joinFields, readTexts, writeTexts } from '../../kernel/spans.js';
import { TextSlots } from '../../kernel/text-store.js';
import { Texts } from '../../kernel/texts.js';
import { asTexts, type Vector } from '../../kernel/vector.js';
import { grown, repeated, taken } from '../../values/arrays.js';
import type { Dates } from '../../values/dates.js';
import { Numbers } from '../../values/numbers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';
import { Pending } from './pending.js';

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

/** A row that is kept has a slot. Each key's slots form a heap, with the worst at its root. */
class Leaders implements State<Leading> {
  private keyCount = 0;
  private slotCount = 0;
  private readonly ranks = Numbers.missing(0);
  private positions = new Float64Array(0);
  private readonly cells = new TextSlots();
  private readonly pending = new Pending();

  /** The heaps lie in one pool. One that is full at a power of two moves to a place twice as large. */
  private pool = new Int32Array(0);
  private poolUsed = 0;
  private starts = new Int32Array(0);
  private counts = new Int32Array(0);
  /** For a key with a full heap, a little less than its worst rank times the direction. Most rows stop at this. */
  private bars = new Float64Array(0);

  constructor(
    private readonly direction: Direction,
    private readonly size: number,
  ) {}

  get bytes(): number {
    return this.keyCount * 24 + this.slotCount * (32 + this.ranks.bytesPerRow) + this.cells.bytes;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.starts = grown(this.starts, keyCount);
    this.counts = grown(this.counts, keyCount);
    this.bars = grown(this.bars, keyCount, -Infinity);
  }

  add({ ids, rows, position }: Feed, [by, ...cells]: readonly Vector[]): void {
    const ranks = this.ranks.align(by.type === 'number' ? by : (by as Dates).instants());
    const { bars, direction } = this;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (ranks.estimate(row) * direction < bars[ids[row]]) continue;
      this.offer(ids[row], ranks, row, position + row);
    }
    this.keep(cells);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const slots = this.slotsOf(ids);
    out.array(taken(this.counts, ids));
    out.numbers(this.ranks.take(slots));
    out.array(taken(this.positions, slots));
    writeTexts(out, this.cells.take(slots));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const owners = repeated(ids, input.integers());
    const ranks = this.ranks.align(input.numbers());
    const positions = input.doubles();
    for (let row = 0; row < owners.length; row++) this.offer(owners[row], ranks, row, positions[row] + shift);
    this.keep([readTexts(input)]);
  }

  read(ids: Int32Array): Leading {
    const counts = taken(this.counts, ids);
    const slots = this.slotsOf(ids);
    let start = 0;
    for (const count of counts) {
      // A heap of two is in order already, worst first.
      const own = slots.subarray(start, (start += count));
      if (count > 2) own.sort((a, b) => this.order(a, b));
      own.reverse();
    }
    return { counts, cells: this.cells.take(slots) };
  }

  free(): void {
    this.cells.free();
  }

  private offer(id: number, ranks: Numbers, row: number, position: number): void {
    const isFull = this.counts[id] === this.size;
    const slot = isFull ? this.pool[this.starts[id]] : this.addSlot(id);
    if (isFull && (ranks.compare(row, this.ranks, slot) * this.direction || this.positions[slot] - position) < 0)
      return;
    this.ranks.copy(slot, ranks, row);
    this.positions[slot] = position;
    this.pending.assign(slot, row);
    if (isFull) this.sink(this.starts[id], slot);
    else this.raise(this.starts[id], this.counts[id] - 1, slot);

    if (this.counts[id] < this.size) return;
    const worst = this.ranks.estimate(this.pool[this.starts[id]]) * this.direction;
    this.bars[id] = worst - Math.abs(worst) * 1e-14 - 1e-300;
  }

  private addSlot(id: number): number {
    const count = this.counts[id]++;
    if ((count & (count - 1)) === 0) {
      const room = Math.min(Math.max(2 * count, 1), this.size);
      this.pool = grown(this.pool, this.poolUsed + room);
      for (let i = 0; i < count; i++) this.pool[this.poolUsed + i] = this.pool[this.starts[id] + i];
      this.starts[id] = this.poolUsed;
      this.poolUsed += room;
    }
    if (this.slotCount === this.positions.length) {
      this.positions = grown(this.positions, this.slotCount + 1);
      this.ranks.grow(this.positions.length);
      this.cells.grow(this.positions.length);
    }
    return this.slotCount++;
  }

  /** Negative if slot `a` is the worse. */
  private order(a: number, b: number): number {
    return this.ranks.compare(a, this.ranks, b) * this.direction || this.positions[b] - this.positions[a];
  }

  private raise(start: number, index: number, slot: number): void {
    const { pool } = this;
    for (; index > 0 && this.order(slot, pool[start + ((index - 1) >> 1)]) < 0; index = (index - 1) >> 1) {
      pool[start + index] = pool[start + ((index - 1) >> 1)];
    }
    pool[start + index] = slot;
  }

  private sink(start: number, slot: number): void {
    const { pool, size } = this;
    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size && this.order(pool[start + child + 1], pool[start + child]) < 0) child++;
      if (this.order(slot, pool[start + child]) < 0) break;
      pool[start + index] = pool[start + child];
      index = child;
    }
    pool[start + index] = slot;
  }

  private keep(cells: readonly Vector[]): void {
    const { slots, rows } = this.pending.drain();
    if (slots.length === 0) return;
    const kept = cells.map((vector) => asTexts(vector.take(rows)));
    this.cells.set(slots, kept.length === 1 ? kept[0] : Texts.ofSpans(joinFields(kept)));
  }

  private slotsOf(ids: Int32Array): Int32Array {
    const slots = new Int32Array(ids.reduce((sum, id) => sum + this.counts[id], 0));
    let filled = 0;
    for (const id of ids) {
      for (let i = 0; i < this.counts[id]; i++) slots[filled++] = this.pool[this.starts[id] + i];
    }
    return slots;
  }
}
