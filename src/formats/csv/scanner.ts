import { ScanIssue, NO_QUOTE, type Kernel } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Block } from '../text/block.js';
import { afterLines } from '../text/layout.js';
import type { RowFault } from '../../columns/batch.js';
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';
import { csvFault } from './faults.js';
import type { CsvLayout } from './layout.js';
import { FOOTER_HINT, totalLabel } from './total-row.js';

const MAX_GUESSES = 16;
const PROBE_BYTES = 256;

export class CsvScanner extends Scanner {
  readonly lookBehind = 1;
  private readonly dialect: Parameters<Kernel['prepareCsv']>;

  constructor(
    private readonly layout: CsvLayout,
    room: Room,
  ) {
    super(room, layout.width, 4);
    const { delimiter, quote, width, names, fewest, allowsTrailing, header, comment = '' } = layout;
    const marks = [delimiter.charCodeAt(0), quote?.charCodeAt(0) ?? NO_QUOTE] as const;
    const texts = [header ? this.keep(header).byteOffset : 0, this.keep([comment]).byteOffset] as const;
    this.dialect = [...marks, width, names.length, fewest, allowsTrailing, ...texts];
  }

  /** A line that starts inside quotes seldom reads as good rows, so the first line that does is taken. */
  guess(block: Block, offset: number): number | undefined {
    const text = block.from(offset - 1);
    const first = afterLines(text, 0, 1);
    for (let at = first, tries = 0; at < text.length && tries < MAX_GUESSES; at = afterLines(text, at, 1), tries++) {
      const start = offset - 1 + at;
      const { next, issues } = this.scan(block, start, start + PROBE_BYTES);
      if (next > start && issues.every((kind, index) => index % 4 > 0 || kind < ScanIssue.FieldCount)) return start;
    }
    return first < text.length ? offset - 1 + first : undefined;
  }

  cells({ rows, start, next }: Scan, column: number): Cells {
    const find = (some?: Int32Array): Int32Array => {
      const spans = scratch.integers(some ? some.length * 2 : rows.length);
      const spare = scratch.address(next - start);
      kernel.prepareCsv(...this.dialect);
      const from = [rows.byteOffset, this.cellsAddress] as const;
      const to = [column, spans.byteOffset, spare] as const;
      const end = some
        ? kernel.someCsvCells(...from, scratch.place(some), some.length, ...to)
        : kernel.csvCells(...from, rows.length / 2, ...to);
      scratch.trim(spare, end);
      return spans;
    };
    return { find, isSeen: true };
  }

  fault({ issues }: Scan, index: number): { fault: RowFault; address: number } {
    return {
      fault: csvFault(issues[index], issues[index + 3], this.layout.names.length),
      address: issues[index + 1],
    };
  }

  override totalLabel(row: string): string | undefined {
    return row.length < 100_000 ? totalLabel(row, this.layout.delimiter) : undefined;
  }

  override hintFor(row: string): string | undefined {
    return this.totalLabel(row) && `if this is a last row of totals, ${FOOTER_HINT.split(';')[0]}`;
  }

  protected run(block: Block, start: number, stop: number): void {
    kernel.prepareCsv(...this.dialect);
    kernel.scanCsv(block.addressOf(start), block.addressOf(stop), block.addressOf(block.end));
  }
}
