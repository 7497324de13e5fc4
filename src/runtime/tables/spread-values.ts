// A query with no key has one group, which cannot be split by key. Its tallies are split by the hash of each value instead.
// The parts then share no value, so any thread can count one by itself, and only the gist of each need be merged.
import { Tally, type Sightings } from '../../aggregates/states/tally.js';
import { bitsOf } from '../../columns/keys/hash-bits.js';
import { hashesOfKeys } from '../../columns/keys/key-set.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { offsetBy } from '../../columns/rows/selection.js';
import { textsAt } from '../../columns/rows/stacking.js';
import type { Texts } from '../../columns/texts/texts.js';
import { WireReader, WireWriter } from '../../columns/wire.js';
import { inRuns, range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { PageDealer } from '../../operators/result/page-dealer.js';
import { readRows } from '../../operators/result/pages.js';
import { sizeOf } from '../../operators/result/rows.js';
import { GroupTable, type Piece } from './group-table.js';
import { KeyCensus } from './key-census.js';
import { refuseOversize } from './oversize.js';
import { FIRST_BITS, PART_COUNT, type MergeRoom, type Part } from './parts.js';
import type { SlotFeed } from './reshaped.js';
import { discard, fetchStored } from './spill-store.js';

/** Values are put aside so many at a time, since each page has a cost of its own. */
const HELD_VALUES = 300_000;
const HELD_BYTES = 16 * 2 ** 20;

/** The values of one tally that one thread has put aside. */
export class SpreadValues {
  private readonly parts: Part[] = [];
  private readonly census = new KeyCensus();
  private readonly dealer: PageDealer;
  private intake = 0;
  private held = { values: 0, bytes: 0 };

  constructor(private readonly room: MergeRoom) {
    this.dealer = new PageDealer(PART_COUNT, (1.5 * HELD_VALUES) / PART_COUNT, (part, page) =>
      (this.parts[part] ??= []).push(room.spillStore.put(page)),
    );
  }

  /** How many times each has been put aside, on average. */
  get repeats(): number {
    return this.intake / (this.census.estimate || 1);
  }

  /** Takes the rows of a batch at `position`, in place of the tally. */
  add({ rows, args: [values] }: SlotFeed, position: number): void {
    if (rows.length > 0) this.deal({ values: textsAt(values, rows), positions: offsetBy(position, rows) });
  }

  takeFrom(tally: Tally): void {
    inRuns(tally.valueCounts.distinct, (entries) => withScratch(() => this.deal(tally.sightings(entries))));
  }

  finish(): Part[] {
    this.dealer.flush();
    this.free();
    return this.parts;
  }

  free(): void {
    this.dealer.free();
  }

  private deal({ values, positions, times }: Sightings): void {
    const { held, room } = this;
    const hashes = hashesOfKeys(values.spans(), 1, room.layout.plan.ignoresCase);
    const rows = { columns: times ? [values, new Numbers(times)] : [values], positions };
    this.census.add(hashes);
    this.dealer.deal(rows, bitsOf(hashes, 0, FIRST_BITS));
    this.intake += values.length;
    held.values += values.length;
    held.bytes += sizeOf(rows);
    if (held.values < HELD_VALUES && held.bytes < Math.min(HELD_BYTES, room.tableAllowance)) return;
    this.dealer.flush();
    this.held = { values: 0, bytes: 0 };
  }
}

/** Counts one part of a slot's values. */
export function gistOf(pages: Part, slot: number, { layout, memory }: MergeRoom): Piece {
  const table = new GroupTable(layout);
  try {
    withScratch(() => table.addBlank());
    const tally = table.states[slot] as Tally;
    for (const page of pages) {
      withScratch(() => tally.enter(sightingsIn(fetchStored(page))));
      refuseOversize(table, memory);
    }
    discard(pages);
    return withScratch(() => {
      const out = new WireWriter();
      tally.saveGist(out);
      return out.finish();
    });
  } finally {
    table.free();
  }
}

export function mergeGist(gist: Piece, slot: number, table: GroupTable): void {
  withScratch(() => {
    table.addBlank();
    table.states[slot].merge(range(0, 1), new WireReader(gist), 0);
  });
}

function sightingsIn(page: Uint8Array): Sightings {
  const { columns, positions } = readRows(new WireReader(page));
  return { values: columns[0] as Texts, positions, times: (columns.at(1) as Numbers | undefined)?.units };
}
