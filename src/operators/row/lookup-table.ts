import { KeyTable } from '../../columns/keys/key-table.js';
import { joinFields, readTexts, writeTexts } from '../../columns/texts/spans.js';
import { TextLog } from '../../columns/texts/store.js';
import { Texts } from '../../columns/texts/texts.js';
import { WireReader, WireWriter } from '../../columns/wire.js';
import { Matching } from '../../kernel/bindings.generated.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';

/** Some rows of a table, serialised: their keys, and then each column that is read. Each thread gets a copy. */
export type TablePiece = ArrayBuffer;

/** Keys that have no row are remembered too, so that they are found as fast, until they take this much. */
const STRAY_BYTES = 16 * 2 ** 20;

export function tablePiece(keys: readonly Texts[], columns: readonly Texts[]): TablePiece {
  const out = new WireWriter();
  for (const texts of [Texts.ofSpans(joinFields(keys)), ...columns]) writeTexts(out, texts);
  return out.finish().buffer;
}

/** A key table that matches cells as keys are matched. */
export function keyIndex(ignoresCase: boolean): KeyTable {
  return new KeyTable(ignoresCase ? Matching.IgnoreCase : Matching.Canonical);
}

/** A lookup table in one thread's kernel. Its keys are distinct, so a key's id is its row. */
export class LookupTable {
  /** The number of rows. It is also the row, all missing, of a key that has no match. */
  readonly size: number;
  private index: KeyTable;
  private readonly ownBytes: number;
  private readonly columns: TextLog[];

  constructor(
    pieces: readonly TablePiece[],
    width: number,
    private readonly ignoresCase: boolean,
  ) {
    this.index = keyIndex(ignoresCase);
    this.columns = Array.from({ length: width }, () => new TextLog());
    for (const piece of pieces) {
      withScratch(() => {
        const input = new WireReader(new Uint8Array(piece));
        this.index.intern(readTexts(input).spans());
        for (const column of this.columns) column.append(readTexts(input));
      });
    }
    withScratch(() => this.columns.forEach((column) => column.append(Texts.of(['']))));
    this.size = this.index.size;
    this.ownBytes = this.index.bytes;
  }

  /** The row that matches each key, and how many keys have none. */
  rowsOf(keys: readonly Texts[]): { rows: Int32Array; unmatched: number } {
    if (this.index.bytes > this.ownBytes + Math.max(STRAY_BYTES, this.ownBytes / 2)) this.forgetStrays();
    const { ids: rows } = this.index.intern(joinFields(keys));
    const { size } = this;
    let unmatched = 0;
    if (this.index.size === size) return { rows, unmatched };
    for (let i = 0; i < rows.length; i++) {
      unmatched += +(rows[i] >= size);
      rows[i] = Math.min(rows[i], size);
    }
    return { rows, unmatched };
  }

  cells(column: number, rows: Int32Array): Texts {
    return this.columns[column].take(rows);
  }

  free(): void {
    this.index.free();
    for (const column of this.columns) column.free();
  }

  private forgetStrays(): void {
    const old = this.index;
    this.index = keyIndex(this.ignoresCase);
    withScratch(() => this.index.intern(old.keys(range(0, this.size))));
    old.free();
  }
}
