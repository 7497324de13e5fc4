import { gatherIntegers, gatherSpans } from '../../columns/rows/selection.js';
import { joinFields, totalLength } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { ScanIssue, NO_QUOTE, type Kernel } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { MOST_COLUMNS } from '../tabular/totals/sheet.js';
import type { Block } from '../text/block.js';
import { afterLines } from '../text/layout.js';
import type { RowFault } from '../../columns/batch.js';
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';
import { withoutTotals } from '../text/tables/drop-totals.js';
import { advised, csvFault, isTotalRow } from './faults.js';
import { Gathering } from './gathering.js';
import type { CsvLayout } from './layout.js';

const MAX_GUESSES = 16;
const PROBE_BYTES = 256;

export class CsvScanner extends Scanner {
  readonly lookBehind = 1;
  override readonly notesLastRows: boolean;
  private readonly dialect: Parameters<Kernel['prepareCsv']>;
  private readonly gathering: Gathering;

  constructor(
    private readonly layout: CsvLayout,
    room: Room,
  ) {
    super(room, layout.width, 4);
    this.gathering = new Gathering(this.capacity, layout.width);
    this.notesLastRows = layout.totals?.tail !== undefined;
    const { delimiter, quote, escape, doubtsQuotes, width, names, fewest, allowsTrailing, header, comments } = layout;
    const codeOf = (mark?: string): number => mark?.charCodeAt(0) ?? NO_QUOTE;
    const marks = [codeOf(delimiter), codeOf(quote), codeOf(escape), doubtsQuotes] as const;
    // In one column, a row that equals the header is a value.
    const repeated = header && header.length > 1 ? this.keep(header).byteOffset : 0;
    const texts = [repeated, this.keep(comments).byteOffset, comments.length] as const;
    this.dialect = [...marks, width, names.length, fewest, allowsTrailing, ...texts];
  }

  /** A line that starts inside quotes seldom reads as good rows, so the first line that does is taken. */
  guess(block: Block, offset: number): number | undefined {
    const text = block.from(offset - 1);
    const first = afterLines(text, 0, 1);
    for (let at = first, tries = 0; at < text.length && tries < MAX_GUESSES; at = afterLines(text, at, 1), tries++) {
      const start = offset - 1 + at;
      const { next, issues } = super.scan(block, start, start + PROBE_BYTES);
      if (next > start && issues.every((kind, index) => index % 4 > 0 || kind < ScanIssue.FieldCount)) return start;
    }
    return first < text.length ? offset - 1 + first : undefined;
  }

  override scan(block: Block, start: number, stop: number): Scan {
    const { layout } = this;
    const scan = super.scan(block, start, stop);
    if (!layout.totals?.drop) return scan;
    const ends = integersAt(this.cellsAddress, (scan.rows.length / 2) * layout.width);
    const columns = (): Texts[] =>
      layout.names.slice(0, MOST_COLUMNS).map((_, column) => Texts.ofSpans(this.cells(scan, column).find()));
    return withScratch(() => withoutTotals(scan, ends, block, layout, columns, (row) => isTotalRow(row, layout)));
  }

  cells(scan: Scan, column: number): Cells {
    const { rows, start, next } = scan;
    const find = (some?: Int32Array): Int32Array => {
      // Dropping totals moves rows after they are scanned.
      const gathered = some || this.layout.totals?.drop ? undefined : this.gathering.spansOf(scan, column);
      if (gathered) return gathered;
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
    return { find, isSeen: true, text: this.gathering.textAround(column) };
  }

  /** It is quicker for all columns in their order, unless cells are quoted as a rule. */
  override joinedCells(scan: Scan, columns: readonly number[]): Texts | undefined {
    const { names, quote } = this.layout;
    const isWhole =
      names.length > 1 && names.length === columns.length && columns.every((column, index) => column === index);
    if (!isWhole || scan.rows.length === 0 || (quote && Texts.ofSpans(scan.rows).at(0).includes(quote)))
      return undefined;
    const all = range(0, scan.rows.length / 2);
    return Texts.deferred(all.length, (rows = all) => this.joinedRows(scan, rows));
  }

  fault({ issues }: Scan, index: number): { fault: RowFault; address: number } {
    return {
      fault: csvFault(issues[index], issues[index + 3], this.layout.names.length),
      address: issues[index + 1],
    };
  }

  override advise(fault: RowFault, row: string): RowFault {
    return advised(fault, row, this.layout);
  }

  override free(): void {
    this.gathering.free();
    super.free();
  }

  private joinedRows(scan: Scan, rows: Int32Array): Int32Array {
    const spans = scratch.integers(rows.length * 2);
    const list = scratch.address(rows.length * 4);
    const from = [scan.rows.byteOffset, this.cellsAddress, scratch.place(rows), rows.length] as const;
    const text = scratch.address(totalLength(gatherSpans(scan.rows, rows)));
    kernel.prepareCsv(...this.dialect);
    const odd = integersAt(list, kernel.joinCsvRows(...from, text, spans.byteOffset, list));
    if (odd.length === 0) return spans;
    const oddRows = gatherIntegers(rows, odd);
    const cells = this.layout.names.map((_, column) => Texts.ofSpans(this.cells(scan, column).find(oddRows)));
    return Texts.ofSpans(spans)
      .withRows(odd, Texts.ofSpans(joinFields(cells)))
      .spans();
  }

  protected run(block: Block, start: number, stop: number): void {
    kernel.prepareCsv(...this.dialect);
    this.gathering.prepare(stop - start, block.end - start);
    kernel.scanCsv(block.addressOf(start), block.addressOf(stop), block.addressOf(block.end));
    this.gathering.conclude();
  }
}
