import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Block } from './block.js';
import { afterLines, type CsvLayout } from '../layout.js';
import { csvFault, Oddity, type RowFault } from './oddities.js';
import { Scanner, type Cells, type Room, type Scan } from './scanner.js';

/** Mirrors assembly/csv-dialect.ts. */
const NO_QUOTE = 0x100;
const MAX_GUESSES = 16;
const PROBE_BYTES = 256;

export class CsvScanner extends Scanner {
  readonly lookBehind = 1;
  private readonly dialect: (number | boolean)[];

  constructor(
    private readonly layout: CsvLayout,
    room: Room,
  ) {
    super(room, layout.width, 4);
    const { delimiter, quote, width, names, fewest, allowsTrailing, header, comment = '' } = layout;
    const marks = [delimiter.charCodeAt(0), quote?.charCodeAt(0) ?? NO_QUOTE];
    const texts = [header ? this.keep(header).byteOffset : 0, this.keep([comment]).byteOffset];
    this.dialect = [...marks, width, names.length, fewest, allowsTrailing, ...texts];
  }

  /** A line that starts inside quotes seldom reads as good rows, so the first line that does is taken. */
  guess(block: Block, offset: number): number | undefined {
    const text = block.from(offset - 1);
    const first = afterLines(text, 0, 1);
    for (let at = first, tries = 0; at < text.length && tries < MAX_GUESSES; at = afterLines(text, at, 1), tries++) {
      const start = offset - 1 + at;
      const { next, oddities } = this.scan(block, start, start + PROBE_BYTES);
      if (next > start && oddities.every((kind, index) => index % 4 > 0 || kind < Oddity.FieldCount)) return start;
    }
    return first < text.length ? offset - 1 + first : undefined;
  }

  cells({ rows, start, next }: Scan, column: number): Cells {
    const find = (some?: Int32Array): Int32Array => {
      const spans = scratch.integers(some ? some.length * 2 : rows.length);
      const which = some ? [scratch.place(some), some.length] : [rows.length / 2];
      const spare = scratch.address(next - start);
      kernel.prepareCsv(...this.dialect);
      const extract = some ? kernel.someCsvCells : kernel.csvCells;
      scratch.trim(spare, extract(rows.byteOffset, this.cellsAddress, ...which, column, spans.byteOffset, spare));
      return spans;
    };
    return { find, isSeen: true };
  }

  fault({ oddities }: Scan, index: number): { fault: RowFault; address: number } {
    return {
      fault: csvFault(oddities[index], oddities[index + 3], this.layout.names.length),
      address: oddities[index + 1],
    };
  }

  protected run(block: Block, start: number, stop: number): void {
    kernel.prepareCsv(...this.dialect);
    kernel.scanCsv(block.addressOf(start), block.addressOf(stop), block.addressOf(block.end));
  }
}
