// Texts read as numbers or dates: by the kernel where it can, and else by TypeScript, once for each distinct text.
import type { Fault } from '../../base/errors.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { readDate } from '../../scalars/date-text.js';
import type { Moment } from '../../scalars/dates.js';
import { Markers } from '../../scalars/markers.js';
import {
  COLUMN_SLOT,
  readNumber,
  type MarkRule,
  type NumberFault,
  type WrittenNumber,
} from '../../scalars/number-text.js';
import { quantityHint } from '../../scalars/quantities.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import { unitForm } from '../../scalars/units.js';
import type { Dates } from '../dates/dates.js';
import { Memo } from '../texts/dictionary.js';
import type { Numbers } from '../numbers/numbers.js';
import { Currencies } from './currencies.js';
import { parseDates, parseLabels } from './parse.js';
import { rowsWithByte } from '../rows/selection.js';
import { spelled } from '../schema.js';
import { CellType, type Texts } from '../texts/texts.js';
import { UnitAffixes } from './unit-affixes.js';
import { presentRows, type Doubt, type Unit } from '../vector.js';

/** What the readers share. `column` names the text in messages; a result's text has no column, and its units go unchecked. */
export abstract class CellReader {
  protected readonly markers: Markers;
  private readonly wordings = new WeakMap<Fault, Fault>();

  constructor(
    protected readonly rules: ReadingRules,
    protected readonly column?: string,
  ) {
    this.markers = new Markers(rules.markers);
  }

  /** A marker given by --na, such as -999, may itself be a number. */
  protected withoutGiven(cells: Texts): Texts {
    return this.rules.markers ? unmarked(cells, this.markers) : cells;
  }

  /** Many rows may have one fault, which is worded once. */
  protected inColumn<T extends Fault>(fault: T): T {
    let worded = this.wordings.get(fault);
    if (!worded) this.wordings.set(fault, (worded = this.worded(fault)));
    return worded as T;
  }

  private worded<T extends Fault>(fault: T): T {
    const { column } = this;
    const name = (): string => (column?.endsWith(')') && /^\w+\(/.test(column) ? column : spelled(column ?? 'x'));
    return Object.assign({}, fault, { column, hint: fault.hint?.replaceAll(COLUMN_SLOT, name) });
  }
}

export class NumberReader extends CellReader {
  private scale = 0;
  /** The currencies and the units that the query has reached. */
  private readonly symbols = new Set<string>();
  private readonly units = new Set<string>();
  private readonly currencies = new Currencies();
  private lastUnit?: Unit;
  private readonly affixes = new UnitAffixes();
  private readonly mark: MarkRule;
  private readonly memo: Memo<WrittenNumber | NumberFault | null>;

  constructor(
    rules: ReadingRules,
    column?: string,
    private readonly stripsUnits = false,
  ) {
    super(rules, column);
    this.mark = rules.mark ?? 'unsettled';
    this.memo = new Memo((text) => {
      const reading = this.markers.has(text) ? null : readNumber(text, this.mark, stripsUnits);
      if (!reading || !('reason' in reading)) return reading;
      const hint = quantityHint(text, reading.hint);
      return hint === reading.hint ? reading : { ...reading, hint, maybeSound: true };
    });
  }

  read(written: Texts, doubts: Doubt[]): Numbers {
    const cells = this.withoutGiven(written);
    const stripped = this.stripsUnits ? this.affixes.strip(cells) : undefined;
    const { vector, unparsed, marks } = this.currencies.parse(stripped?.bare ?? cells, this.mark, this.scale);
    this.scale = vector.scale;
    if (marks) this.doubtNewCurrencies(marks, vector, doubts);
    if (stripped) this.doubtNewUnits(stripped.marks, vector, doubts);
    if (unparsed.length === 0) return vector;

    const { codes, values } = cells.take(unparsed).coded();
    const readings = this.memo.of(values);
    unparsed.forEach((row, i) => {
      const isLiteral = cells.typeAt(row) === CellType.Number;
      const reading = isLiteral ? readNumber(values[codes[i]], 'point') : readings[codes[i]];
      if (reading === null) return;
      if ('reason' in reading) return void doubts.push({ row, fault: this.inColumn(reading) });
      vector.set(row, reading.value);
      if (reading.currency !== undefined) this.doubtCurrency(reading.currency, [row], doubts);
      if (this.stripsUnits && !this.units.has(reading.unit)) this.doubtUnit(reading.unit, vector, row, doubts);
    });
    return vector;
  }

  private doubtNewCurrencies(marks: Uint8Array, numbers: Numbers, doubts: Doubt[]): void {
    this.currencies.symbols.forEach((symbol, index) => {
      if (this.symbols.has(symbol)) return;
      this.doubtCurrency(symbol, rowsWithByte(marks, index + 1, presentRows(numbers, range(0, marks.length))), doubts);
    });
  }

  private doubtCurrency(currency: string, rows: Iterable<number>, doubts: Doubt[]): void {
    const { column } = this;
    if (column === undefined || this.symbols.has(currency)) return;
    const unit = { column, currency };
    const accept = (): unknown => this.symbols.add(currency);
    for (const row of rows) doubts.push({ row, unit, accept });
  }

  private doubtNewUnits(marks: Uint8Array, numbers: Numbers, doubts: Doubt[]): void {
    const { units } = this.affixes;
    const isNew = Uint8Array.from(units, (unit) => +!this.units.has(unit));
    for (let row = 0; row < marks.length; row++) {
      if (isNew[marks[row]] && !numbers.isMissing(row)) this.doubtUnit(units[marks[row]], numbers, row, doubts);
    }
  }

  /** Zero is the same in any unit. */
  private doubtUnit(unit: string, numbers: Numbers, row: number, doubts: Doubt[]): void {
    const { column } = this;
    if (column === undefined || numbers.estimate(row) === 0) return;
    // Every row of the batch in which a unit first comes may have it.
    if (this.lastUnit?.written !== unit)
      this.lastUnit = { column, currency: unitForm(unit), kind: 'measure', written: unit };
    doubts.push({ row, unit: this.lastUnit, accept: () => this.units.add(unit) });
  }
}

export class DateReader extends CellReader {
  private readonly memo = new Memo<Moment | Fault | null>((text) =>
    this.markers.has(text) ? null : readDate(text, this.rules.order),
  );

  read(written: Texts, doubts: Doubt[]): Dates {
    const cells = this.withoutGiven(written);
    const { vector, unparsed } = parseLabels(cells, parseDates(cells, this.rules.order));
    if (unparsed.length === 0) return vector;
    const { codes, values } = cells.take(unparsed).coded();
    const readings = this.memo.of(values);
    unparsed.forEach((row, i) => {
      const reading = readings[codes[i]];
      if (reading && 'reason' in reading) doubts.push({ row, fault: this.inColumn(reading) });
      else vector.set(row, reading);
    });
    return vector;
  }
}

/** The cells, with those that are markers emptied. */
export function unmarked(cells: Texts, markers: Markers): Texts {
  const out = scratch.address(cells.length * 4);
  const test = [markers.longest, scratch.place(markers.firstBytes)] as const;
  const likely = integersAt(out, kernel.findShort(cells.spans().byteOffset, cells.length, ...test, out));
  return cells.patched(
    likely.filter((row) => markers.has(cells.at(row))),
    () => '',
  );
}
