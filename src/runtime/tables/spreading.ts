// Decides which tallies of one thread's lone group put their values aside, and when.
import type { Tally } from '../../aggregates/states/tally.js';
import { range } from '../../kernel/ranges.js';
import type { GroupTable } from './group-table.js';
import { CACHED_KEYS, WORTHWHILE_REPEATS, type MergeRoom, type Part } from './parts.js';
import type { Reshaped } from './reshaped.js';
import { SpreadValues } from './spread-values.js';

/** With fewer values, it is quicker to look each up and to merge the threads' tallies on one. */
const VAST_VALUES = 500_000;
/** A tally that has left the cache will get that far, if this share of its rows had a new value. */
const NEW_SHARE = 0.9;

export class Spreading {
  private readonly spread = new Map<number, SpreadValues>();

  constructor(
    private readonly slots: readonly number[],
    private readonly room: MergeRoom,
  ) {}

  /** Those that have put any values aside. */
  get spreadSlots(): number[] {
    return [...this.spread.keys()];
  }

  /** Takes the rows of the tallies whose values seldom come again, and gives the batch without those. */
  divert(batch: Reshaped): Reshaped {
    const feeds = batch.feeds.map((feed, slot) => {
      const values = this.spread.get(slot);
      if (!values || values.repeats >= WORTHWHILE_REPEATS) return feed;
      values.add(feed, batch.position);
      return { ...feed, rows: range(0, 0) };
    });
    return { ...batch, feeds };
  }

  /** Empties the tallies that have just turned out to be vast. */
  relieve(table: GroupTable): void {
    for (const slot of this.slots) {
      const { distinct, all } = table.states[slot].valueCounts!;
      const isVast = distinct > VAST_VALUES || (distinct > CACHED_KEYS && distinct > NEW_SHARE * all);
      if (isVast && !this.spread.has(slot)) this.drain(table, slot);
    }
  }

  /** For a table that is to be shed, whose values could otherwise be in a part too. */
  drainAll(table: GroupTable): void {
    for (const slot of this.slots) this.drain(table, slot);
  }

  /** All the values of these slots, by part. */
  finish(table: GroupTable, slots: readonly number[]): Part[][] {
    return slots.map((slot) => this.drain(table, slot).finish());
  }

  free(): void {
    for (const values of this.spread.values()) values.free();
  }

  private drain(table: GroupTable, slot: number): SpreadValues {
    const values = this.spread.get(slot) ?? new SpreadValues(this.room);
    this.spread.set(slot, values);
    values.takeFrom(table.states[slot] as Tally);
    table.reset(slot);
    return values;
  }
}
