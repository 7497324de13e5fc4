import { setImmediate } from 'node:timers/promises';
import { columnReaders, type ColumnReader } from '../column-reader.js';
import type { ColumnBinding, Input, OpenSplit, ReaderSetting, SplitReader } from '../contract.js';
import type { Split } from '../splits.js';
import { ParquetBatch, type BatchContext } from './batch.js';
import { columnOf, recordsOf, type GroupColumn } from './columns.js';
import { Fields, withMembers, type Field } from './fields.js';
import { decoding, ParquetFile, type RowGroup } from './file.js';
import type { ParquetLayout } from './format.js';
import { batchRows, labelOf, type Piece } from './pieces.js';

/** The columns of a row group, which have been read up to `row`. */
interface OpenGroup {
  group: RowGroup;
  row: number;
  columns: GroupColumn[];
  records?: GroupColumn;
}

/** Reads row groups of one file, for one thread. */
export class ParquetReader implements SplitReader {
  private readonly readers: Map<string, ColumnReader>;
  private readonly fields: Fields;
  /** It stays open for this thread's next piece, which then needs no page again. */
  private current?: OpenGroup;

  private constructor(
    private readonly file: ParquetFile,
    private readonly input: Input,
    private readonly setting: ReaderSetting,
  ) {
    this.readers = columnReaders(input);
    this.fields = new Fields(file.schema);
  }

  static async of(input: Input<ParquetLayout>, setting: ReaderSetting): Promise<ParquetReader> {
    return new ParquetReader(await ParquetFile.open(input.name, setting.source.fd!, input.layout.size), input, setting);
  }

  open({ start, end }: Split): Promise<OpenSplit> {
    const pieces = this.file.pieces.slice(start, end);
    return Promise.resolve({ batches: this.batches(pieces), label: labelOf(pieces) });
  }

  free(): void {
    this.closeGroup();
    for (const reader of this.readers.values()) reader.dictionary.free();
  }

  private fieldOf({ name, index, elementMembers }: ColumnBinding): Field | undefined {
    const field = this.fields.isOpen ? this.fields.find(name) : this.fields.values[index];
    return elementMembers && field?.name === name ? withMembers(field, elementMembers) : field;
  }

  private async *batches(pieces: Piece[]): AsyncGenerator<ParquetBatch> {
    for (const piece of pieces) if (piece.end > piece.start) yield* this.batchesOf(piece);
  }

  private async *batchesOf({ group, start, end }: Piece): AsyncGenerator<ParquetBatch> {
    const { base, stride } = this.setting;
    const open = this.groupAt(group, start);
    open.row = end;
    const step = batchRows(group);
    const room = group.room * stride;
    for (let row = start; row < end; row += step) {
      // Reading blocks, so this is where timers and other threads' messages get their turn.
      await setImmediate();
      const length = Math.min(step, end - row);
      const position = base + group.position * stride + row * room;
      yield new ParquetBatch(this.contextOf(open, row, length), group.firstRow + row, length, position, length * room);
    }
    if (end === group.rows) this.closeGroup();
  }

  private contextOf(open: OpenGroup, start: number, rows: number): BatchContext {
    const { file, input, readers } = this;
    return {
      input,
      readers,
      ledger: this.setting.ledger,
      takeCells: () =>
        new Map(open.columns.map((column, index) => [input.columns[index].key, column.take(start, rows)])),
      takeRecords: () => (open.records ??= recordsOf(file, open.group)).take(start, rows),
    };
  }

  private groupAt(group: RowGroup, row: number): OpenGroup {
    const { file, input, current } = this;
    if (current?.group === group && current.row <= row) return current;
    this.closeGroup();
    const columns = decoding(file.name, () =>
      input.columns.map((column) => columnOf(file, group, column.name, this.fieldOf(column))),
    );
    return (this.current = { group, row, columns });
  }

  private closeGroup(): void {
    for (const column of this.current?.columns ?? []) column.free();
    this.current?.records?.free();
    this.current = undefined;
  }
}
