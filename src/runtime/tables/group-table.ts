import type { Feed, State } from '../../aggregates/contract.js';
import { CombinerFailure } from '../../aggregates/custom/combiner.js';
import { KeySet } from '../../columns/keys/key-set.js';
import { inRuns, range, zeros } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { scatter } from '../../columns/rows/selection.js';
import { Texts } from '../../columns/texts/texts.js';
import { dataError, type Place } from '../../base/errors.js';
import { WireReader, WireWriter } from '../../columns/wire.js';
import { quoted } from '../../base/wording.js';
import { keysOf, type Reshaped, type SlotFeed } from './reshaped.js';
import type { StateLayout } from './state-layout.js';

/** Some keys and their combiners, serialised. This one form serves threads, spill, saved states and Spark. */
export type Piece = Uint8Array;

/** How a piece from another run fits this one: how far its positions move on, and which of its states, if any, each slot is. */
export interface Adoption {
  shift: number;
  sources?: number[];
}

/** Keys and their combiners. */
export class GroupTable {
  readonly keys: KeySet;
  readonly states: State[];
  /** How many rows and combiners have gone in. */
  intake = 0;

  /** A table of totals has the keys that they keep. Its other keys are blank. */
  constructor(
    readonly layout: StateLayout,
    private readonly kept?: readonly number[],
  ) {
    this.keys = new KeySet(layout.plan.keys.length, layout.plan.ignoresCase);
    this.states = layout.slots.map(({ need }) => need.create());
  }

  get size(): number {
    return this.keys.size;
  }

  get bytes(): number {
    return this.states.reduce((sum, state) => sum + state.bytes, this.keys.bytes);
  }

  /** Combines a batch that comes after all that it has had. A new key gets empty combiners. */
  add(batch: Reshaped): void {
    const { length, position, fields, keyed, feeds } = batch;
    const isWhole = keyed.length === length;
    const entered = this.keys.add(keysOf(batch), position, keyed).ids;
    const ids = fields.length === 0 ? zeros(length) : isWhole ? entered : scatter(entered, keyed, length);
    this.grow(keyed.length);
    this.guarding(() => this.feed({ ids, position }, feeds), batch.placeOf);
  }

  /** Makes sure that there is a group whose keys are all empty. */
  addBlank(): void {
    const fields = this.layout.plan.keys.map(() => Texts.of(['']));
    this.add({ length: 1, position: 0, fields, keyed: range(0, 1), feeds: [] });
  }

  /** Combines rows from anywhere in the input, given their keys' joined fields and the types of those. */
  addPassed(keys: Int32Array, types: (Uint8Array | undefined)[], positions: Float64Array, feeds: SlotFeed[]): void {
    const { ids } = this.keys.mergeJoined(keys, types, positions, 0);
    this.grow(ids.length);
    this.feed({ ids, position: 0, offsets: positions }, feeds);
  }

  save(ids = range(0, this.size)): Piece {
    return this.saveEach([ids])[0];
  }

  /**
   * Makes a piece of each list of groups, under their own keys or those of another set. It goes a state at a time, so that
   * all lists find that state in the cache.
   */
  saveEach(lists: readonly Int32Array[], keys = this.keys, keyLists = lists): Piece[] {
    return withScratch(() => {
      const outs = lists.map(() => new WireWriter());
      keyLists.forEach((ids, at) => keys.save(ids, outs[at].nested()));
      for (const state of this.states) lists.forEach((ids, at) => state.save(ids, outs[at].nested()));
      return outs.map((out) => out.finish());
    });
  }

  saveAs(ids: Int32Array, keys: KeySet, keyIds: Int32Array): Piece {
    return this.saveEach([ids], keys, [keyIds])[0];
  }

  /** Saves all keys, some thousands to a piece. */
  saveInRuns(take: (piece: Piece) => void): void {
    inRuns(this.size, (ids) => take(this.save(ids)));
  }

  merge(piece: Piece, { shift, sources }: Adoption = { shift: 0 }): void {
    withScratch(() => {
      const [keys, ...states] = new WireReader(piece).allNested();
      const own = sources?.map((source) => states[source]?.copy()) ?? states;
      this.mergeStates(this.keys.load(keys, shift), own, shift);
    });
  }

  /** Merges some of another table's keys under other keys, as for totals. */
  mergeAs(other: GroupTable, ids: Int32Array, fields: readonly Texts[], positions: Float64Array): void {
    const out = new WireWriter();
    for (const state of other.states) state.save(ids, out.nested());
    const states = new WireReader(out.finish()).allNested();
    this.mergeStates(this.keys.merge(fields, positions, 0).ids, states, 0);
  }

  /** A key as a message shows it. */
  keyText(id: number): string {
    const fields = withScratch(() => this.keys.fields(Int32Array.of(id)).map((field) => quoted(field.at(0))));
    const { kept } = this;
    if (!kept) return fields.length > 0 ? `key ${fields.join(', ')}` : 'the one group';
    return kept.length > 0 ? `the total for ${kept.map((key) => fields[key]).join(', ')}` : 'the grand total';
  }

  /** Runs a step that may call a user's functions, and words their exceptions. */
  guarding<T>(step: () => T, placeOf?: (row: number) => Place): T {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof CombinerFailure)) throw error;
      const reason = `aggregate "${error.aggregate}": ${error.step} failed for ${this.keyText(error.id!)}: ${error.message}`;
      throw dataError({ reason }, error.row === undefined ? undefined : placeOf?.(error.row));
    }
  }

  /** Empties one state of all keys. */
  reset(slot: number): void {
    this.states[slot].free?.();
    this.states[slot] = this.layout.slots[slot].need.create();
    this.states[slot].grow(this.size);
  }

  free(): void {
    this.keys.free();
    for (const state of this.states) state.free?.();
  }

  private feed(batch: Omit<Feed, 'rows'>, feeds: readonly SlotFeed[]): void {
    const byRows = new Map(feeds.map(({ rows }) => [rows, { ...batch, rows }]));
    feeds.forEach(({ rows, args }, slot) => rows.length > 0 && this.states[slot].add(byRows.get(rows)!, args));
  }

  private grow(intake: number): void {
    this.intake += intake;
    for (const state of this.states) state.grow(this.size);
  }

  private mergeStates(ids: Int32Array, inputs: (WireReader | undefined)[], shift: number): void {
    this.grow(ids.length);
    this.guarding(() => this.states.forEach((state, slot) => inputs[slot] && state.merge(ids, inputs[slot], shift)));
  }
}
