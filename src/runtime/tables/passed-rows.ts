// Rows whose keys, or tallied values, seldom come again. Combining them where they are read would miss the cache for every
// state, so they are passed on to their parts as they are, and combined there.
import { bitsOf } from '../../columns/keys/hash-bits.js';
import { hashesOfKeys } from '../../columns/keys/key-set.js';
import { gatherBytes, offsetBy, rowsWithByte } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import { joinCells } from '../../columns/texts/joined-cells.js';
import { joinFields } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { FALSE, Truths } from '../../columns/truths.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { WireReader } from '../../columns/wire.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { PageDealer, type Marks, type TakePage } from '../../operators/result/page-dealer.js';
import { readRows } from '../../operators/result/pages.js';
import { sizeOf } from '../../operators/result/rows.js';
import type { GroupTable, Piece } from './group-table.js';
import type { KeyCensus } from './key-census.js';
import { keysOf, type Reshaped } from './reshaped.js';
import type { StateLayout } from './state-layout.js';
import type { ValueCensus } from './value-census.js';

/** Where passed rows go: to the part that the first `bits` of their key's hash give, some `pieceRows` at a time. */
export interface Passage {
  bits: number;
  pieceRows: number;
  take: TakePage;
}

/**
 * Rows on their way to the parts. A piece of them is a page: each row's key, with its fields joined, and the columns of
 * its value tuple. Its marks are each field's types, and then the rows that each selection leaves out.
 */
export class PassedRows {
  length = 0;
  bytes = 0;
  private readonly dealer: PageDealer;

  constructor(
    private readonly layout: StateLayout,
    private readonly passage: Passage,
    private readonly census: KeyCensus,
    private readonly valueCensus?: ValueCensus,
  ) {
    this.dealer = new PageDealer(2 ** passage.bits, passage.pieceRows, passage.take);
  }

  add(batch: Reshaped): void {
    const { keyed, length, feeds } = batch;
    const { plan, tuple } = this.layout;
    const fields = batch.fields.length > 0 ? keysOf(batch) : [Texts.filled(keyed.length, '')];
    const keys = joinFields(fields);
    const hashes = hashesOfKeys(keys, Math.max(batch.fields.length, 1), plan.ignoresCase);
    this.census.add(hashes);
    this.valueCensus?.add(hashes, feeds[this.valueCensus.slot].args[0], keyed);

    const all = tuple.map(({ slot, from, to }) => joinedIfSeveral(feeds[slot].args.slice(from, to)));
    const values = keyed.length === length ? all : all.map((column) => takeRows(column, keyed));
    const rows = { columns: [Texts.ofSpans(keys), ...values], positions: offsetBy(batch.position, keyed) };
    const types = plan.keys.map((_, field) => fields.at(field)?.types);
    this.dealer.deal(rows, bitsOf(hashes, 0, this.passage.bits), [...types, ...this.leftOut(batch)]);
    this.length += keyed.length;
    this.bytes += sizeOf(rows);
  }

  /** Hands over the rows that it holds. */
  flush(): void {
    this.dealer.flush();
  }

  free(): void {
    this.dealer.free();
  }

  private leftOut({ keyed, length, feeds }: Reshaped): Marks[] {
    const selected = new Map(this.layout.slots.map(({ rowsSignature }, slot) => [rowsSignature, feeds[slot].rows]));
    return this.layout.selections.map((signature) => {
      const own = selected.get(signature)!;
      return own === keyed ? undefined : gatherBytes(Truths.ofRows(own, length).not().values, keyed);
    });
  }
}

function joinedIfSeveral(columns: readonly Vector[]): Vector {
  return columns.length === 1 ? columns[0] : joinCells(columns.map(asTexts));
}

/** A page starts with a section of one byte, as a piece of combiners never does. */
export function isPassed(piece: Piece): boolean {
  return new WireReader(piece).bytes().length === 1;
}

/** Combines the rows of a piece that `PassedRows` made. */
export function combinePassed(piece: Piece, table: GroupTable): void {
  const { plan, slots, selections } = table.layout;
  withScratch(() => {
    const input = new WireReader(piece);
    const { columns, positions } = readRows(input);
    const [keys, ...tuple] = columns;
    const types = plan.keys.map(() => input.bytes()).map((bytes) => (bytes.length > 0 ? bytes : undefined));
    const all = range(0, positions.length);
    const selected = selections
      .map(() => input.bytes())
      .map((bytes) => (bytes.length > 0 ? rowsWithByte(bytes, FALSE, all) : all));
    const feeds = slots.map(({ rowsSignature, columns: own }) => ({
      rows: selected[selections.indexOf(rowsSignature)],
      args: own.map((column) => tuple[column]),
    }));
    table.addPassed((keys as Texts).spans(), types, positions, feeds);
  });
}
