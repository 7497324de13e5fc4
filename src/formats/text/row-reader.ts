import { ScanIssue } from '../../kernel/bindings.generated.js';
import { dataError, reasonOf, type Place } from '../../base/errors.js';
import { Markers } from '../../scalars/markers.js';
import { Batch, textBetween, type BatchContext } from './text-batch.js';
import type { ByteSource } from '../../storage/sources/byte-source.js';
import { ColumnReader } from './column-reader.js';
import { noFindings, type Findings, type Reject } from '../findings.js';
import type { Input } from './layout.js';
import { type RowFault } from './scan-issues.js';
import { RangeReader } from './range-reader.js';
import type { Scan } from './scanner.js';
import { FOOTER_HINT, totalLabel } from '../csv/total-row.js';

/** What becomes of a bad row: it ends the run, it is counted, or it is counted and kept. */
export type BadRows = 'refuse' | 'skip' | 'keep';

interface BadRow {
  address: number;
  fault: RowFault;
  place: () => Place;
}

/** One thread's reading of one input: it makes batches of scans, and deals with what is wrong in them. */
export class RowReader {
  readonly ranges: RangeReader;
  /** The bad rows that have been kept and not yet taken. */
  readonly rejects: Reject[] = [];
  private readonly found = noFindings();
  private readonly context: BatchContext;
  private batch!: Batch;

  constructor(
    private readonly input: Input,
    source: ByteSource,
    private readonly badRows: BadRows,
    /** The position of the input's first byte. */
    private readonly base: number,
  ) {
    this.ranges = new RangeReader(input, source);
    const markers = new Markers(input.markers);
    const readers = input.columns.map((binding) => {
      return new ColumnReader(binding, markers, input.markers !== undefined, (currency, row) =>
        this.noteCurrency(binding.name, currency, row),
      );
    });
    const columns = new Map(readers.map((reader) => [reader.binding.key, reader]));
    this.context = {
      name: input.name,
      block: this.ranges.block,
      scanner: this.ranges.scanner,
      columns,
      seen: new Set(),
    };
  }

  get findings(): Findings {
    return { ...this.found, seen: [...this.context.seen] };
  }

  /** `line` is the line on which the scan starts. */
  open(scan: Scan, line: number): Batch {
    return (this.batch = new Batch(this.context, scan, line, this.base + scan.start));
  }

  /** Refuses or sets aside, in order, the batch's rows that could not be scanned and those with these cell faults. */
  settle(cellFaults: ReadonlyMap<number, RowFault>): void {
    const { batch } = this;
    const bad = this.unscannedRows();
    for (const [row, fault] of cellFaults)
      bad.push({ address: batch.addressOf(row), fault, place: () => batch.placeOf(row) });
    for (const row of bad.sort((a, b) => a.address - b.address)) this.setAside(row);

    this.found.rows += batch.length - cellFaults.size;
    let last = batch.length - 1;
    while (cellFaults.has(last)) last--;
    if (last >= 0) this.noteLastRow(last);
  }

  free(): void {
    this.ranges.free();
    for (const column of this.context.columns.values()) column.dictionary.free();
  }

  private unscannedRows(): BadRow[] {
    const { batch, found } = this;
    const { issues, deadEnd, next } = batch.scan;
    const bad: BadRow[] = [];
    for (let index = 0; index < issues.length; index += 4) {
      if (issues[index] === ScanIssue.BareSeparators) found.separatorRows++;
      else if (issues[index] === ScanIssue.RepeatedHeader) found.headerRows++;
      else bad.push(this.issueRow(index));
    }
    if (deadEnd) {
      const address = this.context.block.addressOf(next);
      bad.push({ address, fault: deadEnd, place: () => batch.placeAt(address) });
    }
    return bad;
  }

  private issueRow(index: number): BadRow {
    const { batch } = this;
    const { fault, address } = this.context.scanner.fault(batch.scan, index);
    const [, start, end] = batch.scan.issues.subarray(index, index + 3);
    return { address, fault, place: () => batch.placeAt(address, fault.isFatal ? undefined : textBetween(start, end)) };
  }

  private setAside({ fault, place: placeOf }: BadRow): void {
    const { found } = this;
    if (fault.isFatal || this.badRows === 'refuse') throw this.refusal(fault, placeOf());
    found.skippedRows++;
    if (found.firstSkipped && this.badRows === 'skip') return;
    const place = placeOf();
    const reason = reasonOf(fault);
    found.firstSkipped ??= { position: this.batch.position, place, reason };
    if (this.badRows === 'keep') this.rejects.push({ file: place.file, line: place.line, reason, row: place.row! });
  }

  private refusal({ isFatal, ...fault }: RowFault, place: Place): Error {
    const own =
      this.totalLabel(place.row!) === undefined
        ? fault.hint
        : `if this is a last row of totals, ${FOOTER_HINT.split(';')[0]}`;
    const hints = [own, isFatal ? undefined : '--skip-bad leaves such rows out'].filter(Boolean);
    return dataError({ ...fault, hint: hints.join('; ') || undefined }, place);
  }

  private totalLabel(row: string): string | undefined {
    const { layout } = this.input;
    return layout.format === 'csv' && row.length < 100_000 ? totalLabel(row, layout.delimiter) : undefined;
  }

  private noteLastRow(row: number): void {
    const { batch } = this;
    const label = this.input.layout.format === 'csv' ? this.totalLabel(batch.textOf(row)) : undefined;
    const offset = this.context.block.offsetOf(batch.addressOf(row));
    const total = label === undefined ? undefined : { label, offset, place: batch.placeOf(row) };
    this.found.lastRow = { position: batch.position + row, total };
  }

  private noteCurrency(column: string, currency: string, row: number): void {
    const { currencies } = this.found;
    if (currencies.some((known) => known.column === column && known.currency === currency)) return;
    currencies.push({ column, currency, position: this.batch.position + row, place: this.batch.placeOf(row) });
  }
}
