import { setImmediate } from 'node:timers/promises';
import { columnReaders, type ColumnReader } from '../column-reader.js';
import type { ColumnBinding, Input, OpenSplit, ReaderSetting, SplitReader } from '../contract.js';
import type { Split } from '../splits.js';
import { ParquetBatch, type BatchContext } from './batch.js';
import { columnOf, recordsOf, type GroupColumn } from './columns.js';
import { Fields, withMembers, type Field } from './fields.js';
import { decoding, ParquetFile, type RowGroup } from './file.js';
import type { ParquetLayout } from './format.js';

const BATCH_ROWS = 2 ** 15;
const BATCH_BYTES = 32 * 2 ** 20;

/** Reads row groups of one file, for one thread. */
export class ParquetReader implements SplitReader {
  private readonly readers: Map<string, ColumnReader>;
  private readonly fields: Fields;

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
    const label =
      end > start + 1 ? `row groups ${start + 1}–${end}` : end > start ? `row group ${end}` : 'no row group';
    return Promise.resolve({ batches: this.batches(this.file.groups.slice(start, end)), label });
  }

  free(): void {
    for (const reader of this.readers.values()) reader.dictionary.free();
  }

  private fieldOf({ name, index, elementMembers }: ColumnBinding): Field | undefined {
    const field = this.fields.isOpen ? this.fields.find(name) : this.fields.values[index];
    return elementMembers && field?.name === name ? withMembers(field, elementMembers) : field;
  }

  private async *batches(groups: RowGroup[]): AsyncGenerator<ParquetBatch> {
    for (const group of groups) if (group.rows > 0) yield* this.batchesOf(group);
  }

  private async *batchesOf(group: RowGroup): AsyncGenerator<ParquetBatch> {
    const { file, input, readers } = this;
    const { ledger, base, stride } = this.setting;
    const columns = decoding(file.name, () =>
      input.columns.map((column) => columnOf(file, group, column.name, this.fieldOf(column))),
    );
    let records: GroupColumn | undefined;
    const context: BatchContext = {
      input,
      readers,
      ledger,
      takeCells: (rows) => new Map(columns.map((column, index) => [input.columns[index].key, column.take(rows)])),
      takeRecords: (rows) => (records ??= recordsOf(file, group)).take(rows),
    };
    const step = batchRows(group);
    const room = group.room * stride;
    try {
      for (let row = 0; row < group.rows; row += step) {
        // Reading blocks, so this is where timers and other threads' messages get their turn.
        await setImmediate();
        const length = Math.min(step, group.rows - row);
        yield new ParquetBatch(
          context,
          group.firstRow + row,
          length,
          base + group.position * stride + row * room,
          length * room,
        );
      }
    } finally {
      for (const column of [...columns, records]) column?.free();
    }
  }
}

export function batchRows({ rows, bytes }: RowGroup): number {
  return Math.min(rows, BATCH_ROWS, Math.ceil((rows * BATCH_BYTES) / Math.max(bytes, 1)));
}
