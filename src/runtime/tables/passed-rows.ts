// Rows whose keys, or tallied values, seldom come again. Combining them where they are read would miss the cache for every state, so they
// are passed on to their parts as they are, and combined there.
import { copyInto, grown } from '../../base/arrays.js';
import { bitsOf, inClusters } from '../../columns/keys/hash-bits.js';
import { hashesOfKeys } from '../../columns/keys/key-set.js';
import { Buckets } from '../../columns/rows/buckets.js';
import { gatherBytes, gatherIntegers, offsetBy } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import { joinFields } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { TRUE, Truths } from '../../columns/truths.js';
import { asTexts, trueRows, type Vector } from '../../columns/vector.js';
import { WireReader, WireWriter } from '../../columns/wire.js';
import { bytesAt } from '../../kernel/instance.js';
import { KeptIntegers } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { HeldRows } from '../../operators/result/held-rows.js';
import { readRows, writeRows } from '../../operators/result/pages.js';
import { keep } from '../../operators/result/rows.js';
import type { GroupTable, Piece } from './group-table.js';
import type { KeyCensus } from './key-census.js';
import { keysOf, type Reshaped } from './reshaped.js';
import type { StateLayout } from './state-layout.js';
import type { ValueCensus } from './value-census.js';

const NONE = new Uint8Array(0);

/** Rows on their way to the parts: each one's key, with its fields joined, and then the columns of its value tuple. */
export class PassedRows {
  private readonly held = new HeldRows();
  private readonly parts = new KeptIntegers();
  /** A byte for each row, absent until it says something: each field's type, and each selection's truth. */
  private readonly types: (Uint8Array | undefined)[];
  private readonly selections = new Map<string, Uint8Array>();

  /** A row's part is the first `bits` of its key's hash. */
  constructor(
    private readonly layout: StateLayout,
    private readonly bits: number,
    private readonly census: KeyCensus,
    private readonly valueCensus?: ValueCensus,
  ) {
    this.types = layout.plan.keys.map(() => undefined);
  }

  get length(): number {
    return this.held.length;
  }

  get bytes(): number {
    return this.held.bytes;
  }

  add(batch: Reshaped): void {
    const { keyed, length, feeds } = batch;
    const start = this.length;
    const fields = batch.fields.length > 0 ? keysOf(batch) : [Texts.filled(keyed.length, '')];
    const keys = joinFields(fields);
    const hashes = hashesOfKeys(keys, Math.max(batch.fields.length, 1), this.layout.plan.ignoresCase);
    this.census.add(hashes);
    this.valueCensus?.add(hashes, feeds[this.valueCensus.slot].args[0], keyed);

    // With the rows of a part in runs, they are quick to take out again.
    const order = inClusters(hashes, this.bits);
    const rows = keyed.length === length ? order : gatherIntegers(keyed, order);
    const values = this.layout.tuple.map(({ slot, from, to }) =>
      joinedIfSeveral(feeds[slot].args.slice(from, to), rows),
    );
    this.held.add({ columns: [Texts.ofSpans(keys).take(order), ...values], positions: offsetBy(batch.position, rows) });
    copyInto(this.parts.grow(this.length), bitsOf(gatherIntegers(hashes, order), 0, this.bits), start);
    this.noteTypes(fields, order, start);
    this.noteSelections(batch, rows, start);
  }

  /** Hands over the rows of each part as a piece. Its first section is empty, as that of a piece of combiners never is. */
  split(take: (part: number, piece: Piece) => void): void {
    if (this.length === 0) return;
    const selections = this.layout.selections.map((signature) => this.selections.get(signature));
    withScratch(() => {
      const all = this.held.all();
      const marks = [...this.types, ...selections].map((bytes) => bytes && bytesAt(scratch.place(bytes), bytes.length));
      const buckets = Buckets.ofIndexes(this.parts.array.subarray(0, this.length), 2 ** this.bits);
      for (const part of buckets.filled()) {
        withScratch(() => {
          const rows = buckets.of(part);
          const out = new WireWriter();
          out.array(NONE);
          writeRows(out, keep(all, rows));
          for (const bytes of marks) out.array(bytes ? gatherBytes(bytes, rows) : NONE);
          take(part, out.finish());
        });
      }
    });
  }

  free(): void {
    this.held.clear();
    this.parts.free();
  }

  private noteTypes(fields: readonly Texts[], order: Int32Array, start: number): void {
    this.types.forEach((known, field) => {
      const types = fields.at(field)?.types;
      if (!types && !known) return;
      this.types[field] = grown(known ?? NONE, this.length);
      if (types) copyInto(this.types[field], gatherBytes(types, order), start);
    });
  }

  private noteSelections({ keyed, length, feeds }: Reshaped, rows: Int32Array, start: number): void {
    const selected = new Map(this.layout.slots.map(({ rowsSignature }, slot) => [rowsSignature, feeds[slot].rows]));
    for (const [signature, own] of selected) {
      if (own === keyed && !this.selections.has(signature)) continue;
      const all = grown(this.selections.get(signature) ?? NONE, this.length, TRUE);
      this.selections.set(signature, all);
      if (own !== keyed) copyInto(all, gatherBytes(Truths.ofRows(own, length).values, rows), start);
    }
  }
}

function joinedIfSeveral(columns: readonly Vector[], rows: Int32Array): Vector {
  return takeRows(columns.length === 1 ? columns[0] : Texts.ofSpans(joinFields(columns.map(asTexts))), rows);
}

export function isPassed(piece: Piece): boolean {
  return new WireReader(piece).bytes().length === 0;
}

/** Combines the rows of a piece that `PassedRows` made. */
export function combinePassed(piece: Piece, table: GroupTable): void {
  const { plan, slots, selections } = table.layout;
  withScratch(() => {
    const input = new WireReader(piece);
    input.bytes();
    const { columns, positions } = readRows(input);
    const [keys, ...tuple] = columns;
    const types = plan.keys.map(() => input.bytes()).map((bytes) => (bytes.length > 0 ? bytes : undefined));
    const all = range(0, positions.length);
    const selected = selections
      .map(() => input.bytes())
      .map((bytes) => (bytes.length > 0 ? trueRows(new Truths(bytes), all) : all));
    const feeds = slots.map(({ rowsSignature, columns: own }) => ({
      rows: selected[selections.indexOf(rowsSignature)],
      args: own.map((column) => tuple[column]),
    }));
    table.addPassed((keys as Texts).spans(), types, positions, feeds);
  });
}
