import { LIMITS } from '../../base/limits.js';
import type { DecimalMark } from '../../scalars/number-parts.js';
import { MOST_TITLES } from '../tabular/titles.js';
import type { Merges } from './merges.js';
import type { Attributes, Parts, Visitor } from './parts.js';
import { columnOf } from './references.js';
import { RichText, unspelt } from './rich-text.js';
import { SHEET } from './sheet-limits.js';
import { numberText, timeText } from './values.js';
import type { Workbook } from './workbook.js';

const NEEDS_QUOTES = /[",\r\n]|^\s|\s$/;
const DOTTED = /^\W*[1-9]\d{0,2}\.\d{3}\W*$/;
/** Unlike these two, a currency goes with either mark. */
const OTHER_CURRENCY = /(?![$£])\p{Sc}/u;
const LINES_IN_CHUNK = 4096;

/** Turns a sheet into CSV, with a line for each of its rows. */
export class SheetText implements Visitor {
  /** How many formulas have no result. They stay as they are written. */
  uncalculated = 0;
  /** How many whole numbers have lost digits. */
  rounded = 0;
  readonly booleanColumns = new Set<number>();
  /** The columns that have a text such as `1,5`, and those that have one such as `1.200`. */
  private readonly commaColumns = new Set<number>();
  private readonly dottedColumns = new Set<number>();
  private readonly pricedColumns = new Set<number>();
  /** The rows that have a `SUBTOTAL`, and the last that has a text. */
  private readonly subtotalRows = new Set<number>();
  private lastTextRow = -1;
  private hasFractions = false;
  private hasThreePlaces = false;
  private readonly lines: string[] = [];
  /** How many fields each line has, before it is padded to the widest. */
  private readonly widths: number[] = [];
  private width = 0;
  private length = 0;
  private cells: string[] = [];
  private column = -1;
  private cell: Attributes = {};
  private stored = '';
  private formula?: string;
  private readonly inline = new RichText();

  constructor(
    private readonly parts: Parts,
    private readonly workbook: Workbook,
    private readonly merges: Merges,
    /** Numbers are written with the mark by which the sheet's texts will be read. */
    private readonly mark?: DecimalMark,
  ) {}

  /** Whether texts such as `1,5` could be taken for evidence that a stored 1.234 is in thousands. */
  get couldMislead(): boolean {
    return this.commaColumns.size > 0 && this.hasThreePlaces;
  }

  /** The columns with a text such as `1.200`, if `1,5` or its `€` speaks for thousands and a stored 2.5 would hide that. */
  get doubtfulColumns(): number[] {
    if (this.mark !== undefined || !this.hasFractions) return [];
    const columns = this.commaColumns.size > 0 ? this.dottedColumns : this.pricedColumns;
    return [...columns].filter((column) => !this.commaColumns.has(column));
  }

  /** The last row, from 0, if its formula makes it a total. Under a filter, or as a mean, no figure shows that. */
  get unlabelledTotal(): number | undefined {
    const last = this.lines.findLastIndex(Boolean);
    return this.subtotalRows.size === 1 && this.subtotalRows.has(last) && this.lastTextRow < last ? last : undefined;
  }

  clearRow(row: number): void {
    this.setRow(row, []);
  }

  /** How many columns have anything in them, below the rows that may be titles. */
  get usedWidth(): number {
    return this.widths.slice(MOST_TITLES).reduce((most, width) => Math.max(most, width), 0);
  }

  open(element: string, attributes: () => Attributes): void {
    if (element === 'c') this.startCell(attributes());
    else if (element === 'row') this.startRow(Number(attributes().r ?? this.lines.length + 1));
    else if (element === 'mergeCell') this.merges.add(attributes().ref ?? '');
    else this.inline.open(element);
  }

  close(element: string, text: string): void {
    if (element === 'v') this.stored = text;
    else if (element === 'c') this.endCell();
    else if (element === 'f' && this.column >= 0) this.formula = text;
    else if (element === 'row') this.endRow();
    else if (element === 'mergeCells')
      for (const [row, cells] of this.merges.filled(this.lines)) this.setRow(row, cells);
    else this.inline.close(element, text);
  }

  /** It starts with a byte order mark, so that no first cell can pass for another format's signature. */
  *chunks(): Generator<Buffer> {
    const { lines, widths, width } = this;
    if (width > 0) yield Buffer.from('\ufeff');
    for (let start = 0; start < lines.length && width > 0; start += LINES_IN_CHUNK) {
      const some = lines.slice(start, start + LINES_IN_CHUNK);
      yield Buffer.from(some.map((line, at) => `${line && line + ','.repeat(width - widths[start + at])}\n`).join(''));
    }
  }

  private startRow(number: number): void {
    if (!(number > this.lines.length && number <= SHEET.rows)) throw new Error('a row is out of place');
    while (this.lines.length < number - 1) this.endRow();
  }

  private endRow(): void {
    this.setRow(this.lines.length, this.cells);
    this.cells = [];
    this.column = -1;
  }

  private setRow(row: number, cells: string[]): void {
    const line = cells.join(',');
    this.length += line.length - (this.lines.at(row)?.length ?? 0);
    this.lines[row] = line;
    this.widths[row] = cells.length;
    this.width = Math.max(this.width, cells.length);
    if (this.length > LIMITS.workbookTextBytes)
      throw this.parts.oversize('the sheet has too much text', LIMITS.workbookTextBytes);
  }

  private startCell(cell: Attributes): void {
    const column = cell.r === undefined ? this.column + 1 : columnOf(cell.r);
    if (!(column > this.column && column < SHEET.columns)) throw new Error('a cell is out of place');
    this.column = column;
    this.cell = cell;
    this.stored = '';
    this.formula = undefined;
  }

  private endCell(): void {
    const text = this.textOfCell();
    if (text === '') return;
    const needsQuotes = NEEDS_QUOTES.test(text);
    if (needsQuotes && /^\W*\d[\d. ]*,\d+\W*$/.test(text)) this.commaColumns.add(this.column);
    if ((this.cell.t ?? 'n') !== 'n') this.noteText(text);
    if (this.formula?.startsWith('SUBTOTAL(')) this.subtotalRows.add(this.lines.length);
    this.cells[this.column] = needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }

  private noteText(text: string): void {
    this.lastTextRow = this.lines.length;
    if (!DOTTED.test(text)) return;
    this.dottedColumns.add(this.column);
    if (OTHER_CURRENCY.test(text)) this.pricedColumns.add(this.column);
  }

  private textOfCell(): string {
    const { stored, formula, workbook } = this;
    const { t: type = 'n', s: style = 0 } = this.cell;
    if (type === 'inlineStr') return this.inline.take() || unspelt(stored);
    // A program that does not calculate stores no result, or a zero.
    if (formula !== undefined && type === 'n' && (stored === '' || (stored === '0' && workbook.isUncalculated))) {
      this.uncalculated++;
      return `=${formula}`;
    }
    if (stored === '') return '';
    if (type === 'b') {
      this.booleanColumns.add(this.column);
      return String(stored === '1' || stored === 'true');
    }
    if (type === 's') return sharedString(workbook, stored);
    if (type !== 'n') return unspelt(stored);
    const showing = workbook.showings.at(Number(style)) ?? 'number';
    const time = showing === 'number' ? undefined : timeText(Number(stored), showing, workbook.is1904);
    if (time !== undefined) return time;
    const number = numberText(stored);
    if (number !== stored && /^-?[1-9]\d*$/.test(stored)) this.rounded++;
    this.hasFractions ||= number.includes('.');
    this.hasThreePlaces ||= number.at(-4) === '.';
    return this.mark === 'comma' ? number.replace('.', ',') : number;
  }
}

function sharedString({ strings }: Workbook, index: string): string {
  if (!(Number(index) in strings)) throw new Error('a string is missing');
  return strings[Number(index)];
}
