import type { Fault } from '../../base/errors.js';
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
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';
import { withoutTotals } from '../text/tables/drop-totals.js';
import { UNSEEN_EXTRAS } from '../text/tables/extras.js';
import { advised, csvFault, isTotalRow } from './faults.js';
import { Gathering } from './gathering.js';
import {
  joinBytes,
  layOutJoin,
  neighboursOf,
  readJoin,
  type Matrix,
  type Neighbours,
  type PlainJoin,
} from './joins.js';
import type { CsvLayout } from './layout.js';
import { nameStartsOf } from './witness.js';

const MAX_GUESSES = 16;
const PROBE_BYTES = 256;
const SAMPLE_ROWS = 32;

export class CsvScanner extends Scanner {
  readonly lookBehind = 1;
  override readonly notesLastRows: boolean;
  private readonly dialect: Parameters<Kernel['prepareCsv']>;
  private readonly matrix: Matrix = { rowSpans: this.rowsAddress, ends: this.cellsAddress };
  private readonly gathering: Gathering;

  constructor(
    private readonly layout: CsvLayout,
    room: Room,
  ) {
    super(room, layout.width, 4);
    this.gathering = new Gathering(this.matrix, this.capacity, layout.width);
    this.notesLastRows = layout.totals?.tail !== undefined;
    const { delimiter, quote, escape, doubtsQuotes, width, names, fewest, allowsTrailing, header, comments } = layout;
    const codeOf = (mark?: string): number => mark?.charCodeAt(0) ?? NO_QUOTE;
    const marks = [
      codeOf(delimiter),
      codeOf(quote),
      codeOf(escape),
      layout.escapesMarks ?? false,
      layout.isFramed ?? false,
      doubtsQuotes,
    ] as const;
    // In one column, a row that equals the header is a value.
    const repeated = header && header.length > 1 ? this.keep(header).byteOffset : 0;
    const texts = [repeated, this.keep(comments).byteOffset, comments.length] as const;
    const watch = [layout.witness ?? 0, layout.witness === undefined ? 0 : this.keepNameStarts(header!)] as const;
    this.dialect = [...marks, width, names.length, fewest, allowsTrailing, ...texts, ...watch];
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

  /** It is quicker for neighbours in their order, unless cells are quoted or padded as a rule. */
  override joinedCells(scan: Scan, columns: readonly number[]): Texts | undefined {
    const neighbours = neighboursOf(columns);
    const length = scan.rows.length / 2;
    const sample = range(0, Math.min(length, SAMPLE_ROWS));
    if (!neighbours || this.joinPlainly(scan, neighbours, sample).odd.length >= sample.length / 4) return undefined;
    return Texts.deferred(length, (some) => {
      const rows = some ?? range(0, length);
      const gathered = some || this.layout.totals?.drop ? undefined : this.gathering.joinOf(scan, neighbours);
      const { spans, odd } = gathered ?? this.joinPlainly(scan, neighbours, rows);
      if (odd.length === 0) return spans;
      const oddRows = gatherIntegers(rows, odd);
      const cells = columns.map((column) => Texts.ofSpans(this.cells(scan, column).find(oddRows)));
      return Texts.ofSpans(spans)
        .withRows(odd, Texts.ofSpans(joinFields(cells)))
        .spans();
    });
  }

  fault({ issues }: Scan, index: number): { fault: Fault; address: number } {
    return {
      fault: csvFault(issues[index], issues[index + 3], this.layout.names.length),
      address: issues[index + 1],
    };
  }

  override advise(fault: Fault, row: string): Fault {
    return advised(fault, row, this.layout);
  }

  override repeatFault(): Fault | undefined {
    return this.layout.doubtsRepeats ? UNSEEN_EXTRAS : undefined;
  }

  override free(): void {
    this.gathering.free();
    super.free();
  }

  private keepNameStarts(names: readonly string[]): number {
    const starts = nameStartsOf(names, this.layout);
    const address = this.allocate(starts.byteLength);
    integersAt(address, starts.length).set(starts);
    return address;
  }

  private joinPlainly(scan: Scan, neighbours: Neighbours, rows: Int32Array): PlainJoin {
    const size = joinBytes(rows.length, totalLength(gatherSpans(scan.rows, rows)));
    const placed = integersAt(scratch.place(rows), rows.length);
    const join = layOutJoin(scratch.address(size), { ...this.matrix, ...neighbours }, placed);
    kernel.prepareCsv(...this.dialect);
    if (rows.length > 0) kernel.joinCsvCells(join, 0, rows.length);
    return readJoin(join, rows.length);
  }

  protected run(block: Block, start: number, stop: number): void {
    kernel.prepareCsv(...this.dialect);
    this.gathering.prepare(stop - start, block.end - start);
    kernel.scanCsv(block.addressOf(start), block.addressOf(stop), block.addressOf(block.end));
    this.gathering.conclude();
  }
}
