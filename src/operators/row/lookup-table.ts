import { dataError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { KeyTable } from '../../columns/keys/key-table.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { joinFields, readTexts, splitFields, writeTexts } from '../../columns/texts/spans.js';
import { TextLog } from '../../columns/texts/store.js';
import { Texts } from '../../columns/texts/texts.js';
import { WireReader, WireWriter } from '../../columns/wire.js';
import { Matching } from '../../kernel/bindings.generated.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';

/** Some rows of a table, serialised: their `PieceLines`, their keys, and each column that is read. Each thread gets a copy. */
export type TablePiece = ArrayBuffer;

export interface PieceLines {
  file: string;
  rows: number;
  /** The line of each row, or only of the first if each of the others is on the next. */
  lines: number[];
}

/** Keys that have no row are remembered too, so that they are found as fast, until they take this much. */
const STRAY_BYTES = 16 * 2 ** 20;

export function tablePiece(pieceLines: PieceLines, keys: readonly Texts[], columns: readonly Texts[]): TablePiece {
  const out = new WireWriter();
  out.json(pieceLines);
  for (const texts of [Texts.ofSpans(joinFields(keys)), ...columns]) writeTexts(out, texts);
  return out.finish().buffer;
}

/** A key table that matches cells as keys are matched. */
function keyIndex(ignoresCase: boolean): KeyTable {
  return new KeyTable(ignoresCase ? Matching.IgnoreCase : Matching.Canonical);
}

/** A lookup table in one thread's kernel. It refuses a key that comes twice, so a key's id is its row. */
export class LookupTable {
  /** The number of rows. It is also the row, all missing, of a key that has no match. */
  readonly size: number;
  private index: KeyTable;
  private readonly ownBytes: number;
  private readonly columns: TextLog[];

  constructor(
    pieces: readonly TablePiece[],
    keyWidth: number,
    width: number,
    private readonly ignoresCase: boolean,
  ) {
    this.index = keyIndex(ignoresCase);
    this.columns = Array.from({ length: width }, () => new TextLog());
    const inputs = pieces.map((piece) => new WireReader(new Uint8Array(piece)));
    const pieceLines = inputs.map((input) => input.json<PieceLines>());
    this.index.reserve(pieceLines.reduce((sum, { rows }) => sum + rows, 0));
    inputs.forEach((input, index) => withScratch(() => this.add(input, pieceLines[index], keyWidth)));
    withScratch(() => this.columns.forEach((column) => column.append(Texts.of(['']))));
    this.size = this.index.size;
    this.ownBytes = this.index.bytes;
  }

  /** The row that matches each key, and how many keys have none. */
  rowsOf(keys: readonly Texts[]): { rows: Int32Array; unmatched: number } {
    if (this.index.bytes > this.ownBytes + Math.max(STRAY_BYTES, this.ownBytes / 2)) this.forgetStrays();
    // The index would fold each new spelling by itself, and keep both.
    const folded = this.ignoresCase ? keys.map((texts) => inForm(texts, TextForm.Folded)) : keys;
    const { ids: rows } = this.index.intern(joinFields(folded));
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

  private add(input: WireReader, { file, lines }: PieceLines, keyWidth: number): void {
    const known = this.index.size;
    const keys = readTexts(input);
    const { ids, firstRows } = this.index.intern(keys.spans());
    for (const column of this.columns) column.append(readTexts(input));
    if (firstRows.length === keys.length) return;
    const row = ids.findIndex((id, at) => id !== known + at);
    const key = splitFields(keys.spans(), keyWidth).map((spans) => quoted(Texts.ofSpans(spans).at(row)));
    const hint =
      'a row may match only one row of a table; --on a,b matches on two columns, and kagg count -k COLUMNS lists equal rows once';
    this.free();
    const place = { file, line: lines.at(row) ?? lines[0] + row };
    throw dataError({ reason: `the lookup table has the key ${key.join(', ')} twice`, hint }, place);
  }

  private forgetStrays(): void {
    const old = this.index;
    this.index = keyIndex(this.ignoresCase);
    withScratch(() => this.index.intern(old.keys(range(0, this.size))));
    old.free();
  }
}
