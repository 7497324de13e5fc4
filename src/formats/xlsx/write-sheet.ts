// The XML of a result's cells. Text is only ever a string, so no sheet takes it for a formula.
import { dataError } from '../../base/errors.js';
import { grouped } from '../../base/wording.js';
import type { Cell, Heading, Row } from '../../columns/grid.js';
import { isJsonString } from '../../columns/json/cells.js';
import { CellType } from '../../columns/texts/texts.js';
import { Decimal } from '../../scalars/decimal.js';
import { SHEET } from './sheet-limits.js';
import type { Extent } from './writer.js';

const BOLD_STYLE = 1;
const FIRST_OWN_FORMAT = 164;
const MOST_PLACES = 30;
const WIDTHS = { least: 8, most: 60 };
const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** A sheet spells what XML cannot hold as `_x001B_`, so text that looks like that has its underscore spelt too. */
const UNSAFE = /[&<>\ufffe\uffff]|[^\t\n -\uffff]|_(?=x[\da-fA-F]{4}_)/g;

export class SheetWriter {
  longNumbers = 0;
  private rowCount = 0;
  private readonly letters: string[];
  /** The numbers of places that have a style. */
  private readonly places: number[] = [];

  constructor(private readonly headings: Heading[]) {
    this.letters = headings.map((_, index) => lettersOf(index));
  }

  /** All that comes before the first row of the result. */
  opening({ widths }: Extent, hasHeader: boolean): string {
    const columns = this.headings.map(({ name }, index) => {
      const width = Math.min(Math.max(name.length, widths.at(index) ?? 0, WIDTHS.least) + 2, WIDTHS.most);
      return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
    });
    if (columns.length === 0) return '<sheetData>';
    const pane = hasHeader ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : '';
    const header = hasHeader ? this.row(this.headings.map(({ name }) => stringCell(name, ` s="${BOLD_STYLE}"`))) : '';
    return `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>${header}`;
  }

  rows(rows: Row[]): string {
    return rows.map((row) => this.row(row.map((cell, index) => this.cell(cell, this.headings[index])))).join('');
  }

  styles(): string {
    const list = (name: string, items: string[]): string =>
      items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';
    const font = (more: string): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
    const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
    const style = (format: number, fontId = 0): string =>
      `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0" applyNumberFormat="1" applyFont="1"/>`;
    const formats = this.places.map(
      (places, at) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${(0).toFixed(places)}"/>`,
    );
    return [
      list('numFmts', formats),
      list('fonts', [font(''), font('<b/>')]),
      list('fills', [fill('none'), fill('gray125')]),
      list('borders', ['<border><left/><right/><top/><bottom/><diagonal/></border>']),
      list('cellStyleXfs', [style(0)]),
      list('cellXfs', [style(0), style(0, 1), ...formats.map((_, at) => style(FIRST_OWN_FORMAT + at))]),
      list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ].join('');
  }

  /** Each cell comes as what follows its reference. */
  private row(cells: string[]): string {
    const number = ++this.rowCount;
    return `<row r="${number}">${cells.map((cell, at) => cell && `<c r="${this.letters[at]}${number}"${cell}</c>`).join('')}</row>`;
  }

  private cell({ text, type }: Cell, { role }: Heading): string {
    if (text === '') return '';
    if (type === CellType.Json && (text === 'true' || text === 'false'))
      return ` t="b"><v>${Number(text === 'true')}</v>`;
    if (type === CellType.Json || isJsonString(text, type)) return stringCell(text);
    if (fitsSheet(text)) return `${this.styleOf(text, role === 'number')}><v>${text}</v>`;
    this.longNumbers++;
    return stringCell(text);
  }

  /** Left to itself, a sheet would drop the zeros of `--decimals`, and show a long whole number with an exponent. */
  private styleOf(number: string, isComputed: boolean): string {
    const places = /\.(\d*)$/.exec(number)?.[1].length ?? 0;
    const isShownOtherwise = places === 0 ? /^-?\d{12,}$/.test(number) : isComputed && number.endsWith('0');
    if (!isShownOtherwise || places > MOST_PLACES) return '';
    if (!this.places.includes(places)) this.places.push(places);
    return ` s="${BOLD_STYLE + 1 + this.places.indexOf(places)}"`;
  }
}

/** A sheet stores a double, and shows 15 digits of it. That is enough for a mean, but would change an id. */
function fitsSheet(number: string): boolean {
  if (number.length <= SHEET.digits && !/e/i.test(number)) return true;
  const double = Number(number);
  if (!Number.isInteger(double) && String(double) === number) return true;
  if (!Number.isFinite(double) || Decimal.of(double).compare(Decimal.parse(number)) !== 0) return false;
  return !Number.isInteger(double) || Number(double.toPrecision(SHEET.digits)) === double;
}

function stringCell(text: string, style = ''): string {
  if (text.length > SHEET.characters) {
    const reason = `a cell has ${grouped(text.length)} characters, and a sheet's cells hold ${grouped(SHEET.characters)}`;
    throw dataError({ reason, hint: 'a .csv file holds any length' });
  }
  const spelt = (unsafe: string): string => `_x${unsafe.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  const escaped = text.replace(UNSAFE, (unsafe) => ENTITIES[unsafe] ?? spelt(unsafe));
  return `${style} t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is>`;
}

function lettersOf(column: number): string {
  return column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(0x41 + (column % 26));
}
