// Texts read as numbers or dates: by the kernel where it can, and else by TypeScript, once for each distinct text.
import { readDate, type DateOrder } from '../scalars/date-text.js';
import type { Dates } from './dates.js';
import type { Moment } from '../scalars/dates.js';
import type { Fault } from '../base/errors.js';
import type { Markers } from '../scalars/markers.js';
import {
  COLUMN_SLOT,
  readNumber,
  type MarkRule,
  type NumberFault,
  type WrittenNumber,
} from '../scalars/number-text.js';
import type { Numbers } from './numbers.js';
import { spelled } from './schema.js';
import { Memo } from './dictionary.js';
import { parseDates, parseNumbers } from './parse.js';
import { CellType, type Texts } from './texts.js';
import type { Doubt } from './vector.js';

export interface CellRules {
  markers: Markers;
  /** The column's name, for messages. */
  column?: string;
}

export interface NumberRules extends CellRules {
  mark: MarkRule;
  stripsUnits?: boolean;
  /** Called for the cells that the query reaches, until the kernel knows their currency. */
  onCurrency?: (currency: string, row: number) => void;
}

export class NumberReader {
  private scale = 0;
  private currency?: string;
  private readonly memo: Memo<WrittenNumber | NumberFault | null>;

  constructor(private readonly rules: NumberRules) {
    const { markers, mark, stripsUnits } = rules;
    this.memo = new Memo((text) => (markers.has(text) ? null : readNumber(text, mark, stripsUnits)));
  }

  read(cells: Texts, doubts: Doubt[]): Numbers {
    const { vector, unparsed } = parseNumbers(cells, this.rules.mark, this.scale, this.currency);
    this.scale = vector.scale;
    if (unparsed.length === 0) return vector;

    const { codes, values } = cells.take(unparsed).coded();
    const readings = this.memo.of(values);
    unparsed.forEach((row, i) => {
      const isLiteral = cells.typeAt(row) === CellType.Number;
      const reading = isLiteral ? readNumber(values[codes[i]], 'point') : readings[codes[i]];
      if (reading === null) return;
      if ('reason' in reading) return void doubts.push({ row, fault: inColumn(reading, this.rules) });
      vector.set(row, reading.value);
      const { currency } = reading;
      if (currency !== undefined) doubts.push({ row, accept: () => this.accept(currency, row) });
    });
    return vector;
  }

  private accept(currency: string, row: number): void {
    this.currency = currency;
    this.rules.onCurrency?.(currency, row);
  }
}

export class DateReader {
  private readonly memo: Memo<Moment | Fault | null>;

  constructor(
    private readonly rules: CellRules,
    private readonly order?: DateOrder,
  ) {
    this.memo = new Memo((text) => (rules.markers.has(text) ? null : readDate(text, order)));
  }

  read(cells: Texts, doubts: Doubt[]): Dates {
    const { vector, unparsed } = parseDates(cells, this.order);
    if (unparsed.length === 0) return vector;
    const { codes, values } = cells.take(unparsed).coded();
    const readings = this.memo.of(values);
    unparsed.forEach((row, i) => {
      const reading = readings[codes[i]];
      if (reading && 'reason' in reading) doubts.push({ row, fault: inColumn(reading, this.rules) });
      else vector.set(row, reading);
    });
    return vector;
  }
}

function inColumn<T extends Fault>(fault: T, { column }: CellRules): T {
  return { ...fault, column, hint: fault.hint?.replace(COLUMN_SLOT, () => spelled(column ?? 'x')) };
}
