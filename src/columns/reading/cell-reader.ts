// What the readers of numbers, dates and quantities share: the cells that the kernel leaves are read once for each text.
import type { Fault } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { range } from '../../kernel/ranges.js';
import { Markers } from '../../scalars/markers.js';
import { SLOTS } from '../../scalars/number-text.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { Dates } from '../dates/dates.js';
import type { Numbers } from '../numbers/numbers.js';
import { spreadRows } from '../rows/stacking.js';
import { spelled, spelledPath } from '../schema.js';
import { Memo } from '../texts/dictionary.js';
import { CellType, type Texts } from '../texts/texts.js';
import { presentRows, type Doubt, type LazyFault } from '../vector.js';
import { unmarked } from './marked-cells.js';

/** Where so many of some sampled rows are missing, it pays to take those out before the parsers see them. */
const SPARSE = { sampled: 32, missing: 10 };

/** `column` names the text in messages; a result's text has no column, and its units go unchecked. */
export abstract class CellReader<Value extends object, Values extends Numbers | Dates> {
  private readonly markers: Markers;
  private readonly memo = new Memo((text) => this.briefly(text));
  /** The column as a query would spell it. */
  private readonly spelling = once(() => {
    const { column = 'x' } = this;
    return column.endsWith(')') && /^[a-z_\d]+\(/.test(column) ? column : spelled(column);
  });
  /** What the last batch showed. */
  private isSparse = false;
  private hasMarkers = false;

  constructor(
    protected readonly rules: ReadingRules,
    protected readonly column?: string,
    hasUnits = false,
  ) {
    this.markers = new Markers(rules.markers, rules.mark, hasUnits);
  }

  read(cells: Texts, doubts: Doubt[]): Values {
    const values = this.isSparse ? this.readPresent(cells, doubts) : this.readAll(cells, doubts);
    this.isSparse = isSparse(values);
    return values;
  }

  protected abstract readAll(cells: Texts, doubts: Doubt[]): Values;

  /** A JSON number is a literal, whose mark is a point whatever the column's is. */
  protected abstract readText(text: string, isLiteral: boolean): Value | Fault;

  /** A text's fault, where a quick look shows that it has one that is not fatal. */
  protected plainFault?(text: string): LazyFault | undefined;

  /** A marker given by --na, such as -999, may itself be a number. */
  protected withoutGiven(cells: Texts): Texts {
    return this.rules.markers ? unmarked(cells, this.markers) : cells;
  }

  /** Hands over the value of each of these rows that has one. */
  protected readRows(cells: Texts, rows: Int32Array, doubts: Doubt[], take: (row: number, value: Value) => void): void {
    if (rows.length === 0) return;
    const { codes, values } = cells.take(rows).coded();
    const readings = this.memo.of(values);
    rows.forEach((row, i) => {
      const isLiteral = cells.typeAt(row) === CellType.Number;
      const reading = isLiteral ? this.readText(values[codes[i]], true) : readings[codes[i]];
      if (typeof reading === 'function') doubts.push({ row, fault: reading });
      else if (reading && 'reason' in reading) doubts.push({ row, fault: this.inColumn(reading) });
      else if (reading) take(row, reading);
    });
  }

  private readPresent(written: Texts, doubts: Doubt[]): Values {
    const cells = this.hasMarkers ? unmarked(written, this.markers) : written;
    const rows = presentRows(cells, range(0, cells.length));
    const own: Doubt[] = [];
    const values = this.readAll(cells.take(rows), own);
    for (const doubt of own) doubts.push({ ...doubt, row: rows[doubt.row] });
    return spreadRows(values, rows, cells.length) as Values;
  }

  private briefly(text: string): Value | Fault | LazyFault | null {
    if (!this.markers.has(text)) return this.plainFault?.(text) ?? this.readLazily(text);
    this.hasMarkers = true;
    return null;
  }

  private readLazily(text: string): Value | Fault | LazyFault {
    const reading = this.readText(text, false);
    if (!('reason' in reading) || reading.isFatal) return reading;
    const { reason } = reading;
    return (needsHint) => (needsHint ? this.hintedFault(text) : { reason, column: this.column });
  }

  protected hintedFault(text: string): Fault {
    return this.inColumn(this.readText(text, false) as Fault);
  }

  protected inColumn(fault: Fault): Fault {
    const hint = fault.hint?.replace(SLOTS, (_, rest: string) => spelledPath(this.spelling(), rest));
    return { ...fault, column: this.column, hint };
  }
}

function isSparse(values: Numbers | Dates): boolean {
  const step = Math.floor(values.length / SPARSE.sampled);
  if (step === 0 || (values.type === 'number' && values.isComplete)) return false;
  let missing = 0;
  for (let index = 0; index < SPARSE.sampled; index++) missing += Number(values.isMissing(index * step));
  return missing >= SPARSE.missing;
}
