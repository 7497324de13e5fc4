// What kind of cell a sheet gets for each printed value. Text is only ever a string, so no sheet takes it for a formula.
import { jsonValues } from '../../columns/json/writing.js';
import { cellsOf } from '../../columns/texts/lines.js';
import { ByteSet } from '../../columns/texts/spans.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { Decimal } from '../../scalars/decimal.js';
import { SHEET } from './sheet-limits.js';

/** A `LongNumber` is written as text. `Fixed` is followed by a form for each further place that is shown. */
export const Form = {
  Missing: 0,
  Text: 1,
  SpacedText: 2,
  LongNumber: 3,
  True: 4,
  False: 5,
  Number: 6,
  Fixed: 7,
} as const;

export const MOST_PLACES = 30;
/** From so many digits on, a sheet shows a whole number with an exponent. */
const EXPONENT_DIGITS = 12;
const [QUOTE, MINUS, POINT, ZERO] = Buffer.from('"-.0');
const SPACED = new ByteSet(/[\t\n]/, / /, / /);
const EXPONENTS = new ByteSet(/e/i);

export function formsOf(cells: Texts): Int32Array {
  const forms = roughForms(cells);
  for (const row of SPACED.find(cells)) if (forms[row] === Form.Text) forms[row] = Form.SpacedText;
  if (!forms.includes(Form.Number)) return forms;

  const [spans, bytes] = [cells.spans(), heap()];
  const hasExponent = new Uint8Array(cells.length);
  for (const row of EXPONENTS.find(cells)) hasExponent[row] = 1;
  const doubtful: number[] = [];
  for (let row = 0; row < forms.length; row++) {
    if (forms[row] !== Form.Number) continue;
    if (spans[2 * row + 1] > SHEET.digits || hasExponent[row]) doubtful.push(row);
    if (!hasExponent[row]) forms[row] = plainNumberForm(bytes, spans[2 * row], spans[2 * row + 1]);
  }
  let index = 0;
  for (const number of cellsOf(cells.take(Int32Array.from(doubtful)))) {
    if (!fitsSheet(number)) forms[doubtful[index]] = Form.LongNumber;
    index++;
  }
  return forms;
}

function roughForms(cells: Texts): Int32Array {
  const { types } = cells;
  const spans = cells.spans();
  const json = types?.includes(CellType.Loose) ? jsonValues(cells).spans() : spans;
  const bytes = heap();
  return new Int32Array(cells.length).map((_, row) => {
    const type = types ? types[row] : CellType.Text;
    if (spans[2 * row + 1] === 0) return Form.Missing;
    if (type === CellType.Json) return jsonForm(cells.at(row));
    return type === CellType.Text || bytes[json[2 * row]] === QUOTE ? Form.Text : Form.Number;
  });
}

function jsonForm(text: string): number {
  return text === 'true' ? Form.True : text === 'false' ? Form.False : Form.Text;
}

/** Left to itself, a sheet would drop a fraction's last zeros, and show a long whole number with an exponent. */
function plainNumberForm(bytes: Buffer, start: number, length: number): number {
  const last = start + length - 1;
  let point = last;
  while (point > start && bytes[point] !== POINT) point--;
  if (point === start) return length - Number(bytes[start] === MINUS) >= EXPONENT_DIGITS ? Form.Fixed : Form.Number;
  const places = last - point;
  return bytes[last] === ZERO && places <= MOST_PLACES ? Form.Fixed + places : Form.Number;
}

/** A sheet stores a double, and shows 15 digits of it. That is enough for a mean, but would change an id, or cents. */
function fitsSheet(number: string): boolean {
  const double = Number(number);
  if (!Number.isInteger(double) && String(double) === number) return !losesCents(number);
  if (!Number.isFinite(double) || Decimal.of(double).compare(Decimal.parse(number)) !== 0) return false;
  return !Number.isInteger(double) || Number(double.toPrecision(SHEET.digits)) === double;
}

function losesCents(number: string): boolean {
  return /\.\d\d?$/.test(number) && number.replace(/\D/g, '').length > SHEET.digits;
}
