import { dataError, reasonOf, type Place, type Fault } from '../base/errors.js';
import type { Batch } from '../columns/batch.js';
import type { RowMap } from '../columns/rows/row-map.js';
import type { CellFault, Unit } from '../columns/vector.js';
import { noFindings, rejectLine } from './findings.js';

/** What becomes of a bad row: it ends the run, it is counted, or it is counted and kept. */
export type BadRows = 'refuse' | 'skip' | 'keep';

const UNWORDED: Fault = { reason: 'a cell cannot be read' };

/** One thread's account of one input's rows. */
export class Ledger {
  readonly findings = noFindings();
  /** The bad rows that have been kept and not yet taken, as lines of the rejects file. */
  readonly rejects: string[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly badRows: BadRows) {}

  /** Counts a batch's good rows. */
  count({ position, room }: Batch, rows: number): void {
    this.findings.rows += rows;
    this.findings.end = position + room;
  }

  /** Says that some record has this column. */
  see(key: string): void {
    if (!this.seen.has(key)) this.findings.seen.push(key);
    this.seen.add(key);
  }

  /** Of a batch's faults only the first can be shown. The others need just a reason, and only if bad rows are kept. */
  worded(faults: RowMap<CellFault>): RowMap<Fault> {
    const first = faults.rows.reduce((least, row) => Math.min(least, row), Infinity);
    return faults.map((fault, row) => {
      if (typeof fault !== 'function') return fault;
      return row === first || this.badRows === 'keep' ? fault(row === first) : UNWORDED;
    });
  }

  refuses(fault: Fault): boolean {
    return fault.isFatal === true || this.badRows === 'refuse';
  }

  /** Whether nothing else is wanted of a bad row, as of all but the first with `--skip-bad`. */
  get onlyCounts(): boolean {
    return this.badRows === 'skip' && this.findings.firstSkipped !== undefined;
  }

  /** Counts a bad row if that is enough, and says whether it did. */
  onlyCounted(fault: Fault): boolean {
    const isEnough = this.onlyCounts && !fault.isFatal;
    if (isEnough) this.findings.skippedRows++;
    return isEnough;
  }

  /** Refuses a batch's bad row, or leaves it out. Rows must come in order. */
  setAside({ position }: Batch, fault: Fault, placeOf: () => Place): void {
    const { findings } = this;
    if (this.refuses(fault)) throw refusal(fault, placeOf());
    if (this.onlyCounted(fault)) return;
    findings.skippedRows++;
    const place = placeOf();
    const reason = reasonOf(fault);
    findings.firstSkipped ??= { position, place, reason };
    const { file, line, row = '', base64 } = place;
    if (this.badRows === 'keep') this.rejects.push(rejectLine({ file, line, reason, row, base64 }));
  }

  noteUnit(batch: Batch, row: number, unit: Unit): void {
    const { currencies } = this.findings;
    if (currencies.some((known) => known.column === unit.column && known.currency === unit.currency)) return;
    currencies.push({ ...unit, position: batch.position + row, place: batch.placeOf(row) });
  }
}

function refusal({ reason, column, hint, isFatal, maybeSound }: Fault, place: Place): Error {
  const hints = [hint, isFatal || maybeSound ? undefined : '--skip-bad leaves such rows out'].filter(Boolean);
  return dataError({ reason, column, hint: hints.join('; ') || undefined }, place);
}
