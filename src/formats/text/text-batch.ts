import { isUtf8 } from 'node:buffer';
import { bytesAt, heap, kernel } from '../../kernel/instance.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import type { Batch } from '../../columns/batch.js';
import { LAST_ROWS, type Located } from '../findings.js';
import type { Ledger } from '../ledger.js';
import { Texts } from '../../columns/texts/texts.js';
import { gatherSpans } from '../../columns/rows/selection.js';
import { doubtsAmong, type Doubt, type Vector } from '../../columns/vector.js';
import type { Place, Fault } from '../../base/errors.js';
import type { InputExpr } from '../../columns/input-expr.js';
import type { RowMap } from '../../columns/rows/row-map.js';
import { columnKey } from '../../columns/schema.js';
import type { Block } from './block.js';
import { withoutInvalid, type ColumnReader } from '../column-reader.js';
import type { Scan, Scanner } from './scanner.js';

/** A message shows no more than this of a line on either side of a fault. */
const CONTEXT_BYTES = 300;
/** No total or note is longer. */
const LONGEST_NOTED_BYTES = 2 ** 16;

/** What the batches of one input share. */
export interface BatchContext {
  name: string;
  block: Block;
  scanner: Scanner;
  columns: ReadonlyMap<string, ColumnReader>;
  ledger: Ledger;
  base: number;
  stride: number;
}

interface FoundCells {
  cells: Texts;
  doubts: Doubt[];
}

interface BadRow {
  address: number;
  fault: Fault;
  place: () => Place;
}

/** The rows of one scan, as columns. It lives in scratch memory. */
export class TextBatch implements Batch {
  readonly length: number;
  readonly position: number;
  readonly room: number;
  private readonly address: number;
  private readonly cells = new Map<ColumnReader, FoundCells>();
  private isValidText?: boolean;
  private areCellsValid?: boolean;
  /** The last place asked for, since places are mostly asked for in order. */
  private cursor: { address: number; line: number };

  constructor(
    private readonly context: BatchContext,
    private readonly scan: Scan,
    private readonly line: number,
  ) {
    this.length = scan.rows.length / 2;
    // No scan has more rows than bytes, so offsets serve as positions.
    this.position = context.base + scan.start * context.stride;
    this.room = (scan.next - scan.start) * context.stride;
    this.address = context.block.addressOf(scan.start);
    this.cursor = { address: this.address, line };
  }

  get isAll(): boolean {
    const { start, next, issues, deadEnd } = this.scan;
    const { block } = this.context;
    return start === 0 && block.isLast && next >= block.end && issues.length === 0 && !deadEnd;
  }

  read(leaf: InputExpr, doubts: Doubt[]): Vector {
    if (leaf.op === 'file') return Texts.filled(this.length, this.context.name);
    if (leaf.op !== 'column') return this.records(doubts);
    const column = this.context.columns.get(columnKey(leaf.column))!;
    const found = this.cellsOf(column);
    for (const doubt of found.doubts) doubts.push(doubt);
    return column.read(found.cells, leaf, doubts);
  }

  readSome(leaf: InputExpr, rows: Int32Array, doubts: Doubt[]): Vector | undefined {
    if (leaf.op === 'file') return undefined;
    if (leaf.op !== 'column') return this.records(doubts, rows);
    const column = this.context.columns.get(columnKey(leaf.column))!;
    const found = this.cellsOf(column);
    for (const doubt of doubtsAmong(rows, found.doubts)) doubts.push(doubt);
    return column.read(found.cells.takeLazily(rows), leaf, doubts);
  }

  joined(vectors: readonly Vector[]): Texts | undefined {
    const own = new Map<Vector, number>([...this.cells].map(([{ binding }, { cells }]) => [cells, binding.index]));
    const columns = vectors.map((vector) => own.get(vector) ?? -1);
    const joined = this.context.scanner.joinedCells?.(this.scan, columns);
    return joined && this.isValid() ? joined : undefined;
  }

  placeOf(row: number): Place {
    const start = this.addressOf(row);
    return this.placeOfRow(start, start, this.endOf(row));
  }

  /** The rows that could not be scanned take their turns among those with cell faults. */
  settle(cellFaults: RowMap<Fault>): void {
    const { ledger, scanner } = this.context;
    const bad = this.unscannedRows();
    cellFaults.forEach((fault, row) => {
      if (!ledger.onlyCounted(fault)) bad.push({ address: this.addressOf(row), fault, place: () => this.placeOf(row) });
    });
    for (const { fault, place } of bad.sort((a, b) => a.address - b.address)) {
      const advised = ledger.refuses(fault) ? scanner.advise?.(fault, place().row!) : undefined;
      ledger.setAside(this, advised ?? fault, place);
    }

    ledger.count(this, this.length - cellFaults.size);
    if (scanner.notesLastRows) this.noteLastRows(cellFaults);
  }

  private unscannedRows(): BadRow[] {
    const { ledger, block, scanner } = this.context;
    const { issues, deadEnd, next } = this.scan;
    const bad: BadRow[] = [];
    for (let index = 0; index < issues.length; index += 4) {
      if (issues[index] === ScanIssue.BareSeparators) ledger.findings.separatorRows++;
      else if (issues[index] === ScanIssue.TotalRow) ledger.findings.totalRows++;
      else if (issues[index] === ScanIssue.RepeatedHeader) {
        const fault = scanner.repeatFault?.(() => textBetween(issues[index + 1], issues[index + 2]));
        if (fault) bad.push(this.issueRow(index, fault, issues[index + 1]));
        else ledger.findings.headerRows++;
      } else {
        const { fault, address } = scanner.fault(this.scan, index, ledger.onlyCounts);
        if (!ledger.onlyCounted(fault)) bad.push(this.issueRow(index, fault, address));
      }
    }
    const address = block.addressOf(next);
    if (deadEnd) bad.push({ address, fault: deadEnd, place: () => this.placeAt(address) });
    return bad;
  }

  private issueRow(index: number, fault: Fault, address: number): BadRow {
    const [, start, end] = this.scan.issues.subarray(index, index + 3);
    const place = (): Place => (fault.isFatal ? this.placeAt(address) : this.placeOfRow(address, start, end));
    return { address, fault, place };
  }

  /** Their lines are counted back from the batch's end. */
  private noteLastRows(faults: RowMap<Fault>): void {
    const { ledger, block, name: file } = this.context;
    const noted: Located[] = [];
    let [address, line] = [block.addressOf(this.scan.next), this.line + this.scan.lines];
    for (let row = this.length - 1; row >= 0 && noted.length < LAST_ROWS; row--) {
      if (faults.has(row)) continue;
      line -= kernel.countLines(this.addressOf(row), address);
      address = this.addressOf(row);
      const text = this.scan.rows[2 * row + 1] > LONGEST_NOTED_BYTES ? '' : this.textOf(row);
      noted.unshift({ position: this.position + row, place: { file, line, row: text } });
    }
    ledger.findings.lastRows = [...ledger.findings.lastRows, ...noted].slice(-LAST_ROWS);
  }

  private addressOf(row: number): number {
    return this.scan.rows[2 * row];
  }

  private endOf(row: number): number {
    return this.addressOf(row) + this.scan.rows[2 * row + 1];
  }

  private textOf(row: number): string {
    return textBetween(this.addressOf(row), this.endOf(row));
  }

  private placeOfRow(address: number, start: number, end: number): Place {
    const place = this.placeAt(address, textBetween(start, end));
    const bytes = place.row!.includes('\ufffd') ? heap().subarray(start, end) : undefined;
    return bytes && !isUtf8(bytes) ? { ...place, base64: bytes.toString('base64') } : place;
  }

  /** The place of an address, with `row` or else the text around the address on its line. */
  private placeAt(address: number, row = this.lineAround(address)): Place {
    if (address < this.cursor.address) this.cursor = { address: this.address, line: this.line };
    this.cursor = { address, line: this.cursor.line + kernel.countLines(this.cursor.address, address) };
    return { file: this.context.name, line: this.cursor.line, row };
  }

  private lineAround(address: number): string {
    const { block } = this.context;
    const before = heap().toString('utf8', Math.max(address - CONTEXT_BYTES, this.address), address);
    const after = heap().toString('utf8', address, Math.min(address + CONTEXT_BYTES, block.addressOf(block.end)));
    return (
      before
        .split(/[\r\n]/)
        .at(-1)!
        .slice(-60) + after.split(/[\r\n]/)[0]
    );
  }

  private cellsOf(column: ColumnReader): FoundCells {
    if (!this.cells.has(column)) this.cells.set(column, this.findCells(column));
    return this.cells.get(column)!;
  }

  private findCells(column: ColumnReader): FoundCells {
    const { key, name, index } = column.binding;
    const { find, text, types, isSeen, mayBeInvalid } = this.context.scanner.cells(this.scan, index);
    if (isSeen) this.context.ledger.see(key);
    const cells = Texts.deferred(this.length, find, types, column.dictionary);
    const isValid = text ? (this.areCellsValid ??= this.scan.isAscii || isUtf8(text)) : this.isValid();
    return mayBeInvalid || !isValid ? withoutInvalid(cells, name) : { cells, doubts: [] };
  }

  /** Each row whole, as written. */
  private records(doubts: Doubt[], rows?: Int32Array): Texts {
    const written = Texts.ofSpans(rows ? gatherSpans(this.scan.rows, rows) : this.scan.rows);
    const { cells, doubts: invalid } = this.isValid() ? { cells: written, doubts: [] } : withoutInvalid(written);
    for (const doubt of invalid) doubts.push(doubt);
    return this.context.scanner.records?.(cells) ?? cells;
  }

  private isValid(): boolean {
    return (this.isValidText ??= this.scan.isAscii || isUtf8(bytesAt(this.address, this.scan.next - this.scan.start)));
  }
}

/** A row as written, without the CR of its line end. */
function textBetween(start: number, end: number): string {
  return heap().toString('utf8', start, end).replace(/\r$/, '');
}
