// A row's place under `--sort`, as a string of bytes that `<` orders. Rows can then be sorted anywhere, in pieces.
import { heap } from '../kernel/instance.js';
import { parseNumbers } from '../columns/parse.js';
import { printNumbers } from '../columns/print.js';
import type { Texts } from '../columns/texts.js';
import { asTexts, type Vector } from '../columns/vector.js';
import type { SortKey } from '../query/plan.js';
import { Decimal } from '../scalars/decimal.js';
import { Markers } from '../scalars/markers.js';
import type { Numbers } from '../columns/numbers.js';

// Each field starts with its class, which is never reversed.
const VALUE = '\x01';
const MARKER = '\x02';
const EMPTY = '\x03';

const PLAIN_NUMBER = /^[-+]?(?:\d{1,1000}\.?\d{0,1000}|\.\d{1,1000})(?:e[-+]?\d{1,3})?$/i;
const markers = new Markers();

/** Whether every cell is a plain number, empty, or a missing marker. */
export function isNumeric(cells: Texts): boolean {
  return asNumbers(cells) !== undefined;
}

function asNumbers(cells: Texts): Numbers | undefined {
  const { vector, unparsed } = parseNumbers(cells, 'unsettled');
  for (const row of unparsed) {
    const text = cells.at(row);
    if (PLAIN_NUMBER.test(text)) vector.set(row, Decimal.parse(text));
    else if (!markers.has(text)) return undefined;
  }
  return vector;
}

export function sortKeysOf(keys: readonly SortKey[], vectors: readonly Vector[]): string[] {
  const fields = keys.map((key, index) => fieldsOf(vectors[index], key));
  return fields.reduce((joined, next) => joined.map((start, row) => start + next[row]));
}

function fieldsOf(vector: Vector, { isDescending, isNumeric }: SortKey): string[] {
  if (vector.type === 'number' || vector.type === 'date') {
    return numberFields(vector.type === 'date' ? vector.instants() : vector, isDescending);
  }
  const cells = asTexts(vector);
  if (!isNumeric) return latin1Of(cells).map((text) => (text === '' ? EMPTY : VALUE + textField(text, isDescending)));
  const fields = numberFields(asNumbers(cells)!, isDescending);
  return fields.map((field, row) => (field === EMPTY && !cells.isMissing(row) ? MARKER : field));
}

/** UTF-8 bytes are in the order of their code points. */
function latin1Of(cells: Texts): string[] {
  const spans = cells.spans();
  const bytes = heap();
  return Array.from({ length: cells.length }, (_, row) =>
    bytes.toString('latin1', spans[2 * row], spans[2 * row] + spans[2 * row + 1]),
  );
}

function textField(bytes: string, isDescending: boolean): string {
  const field = `${bytes.replaceAll('\0', '\0\x01')}\0\0`;
  return isDescending ? reversed(field) : field;
}

/** The sign, the length of the whole part, and the digits; the last two reversed where larger must come first. */
function numberFields(numbers: Numbers, isDescending: boolean): string[] {
  return latin1Of(printNumbers(numbers)).map((text) => {
    if (text === '') return EMPTY;
    const isNegative = text[0] === '-';
    const digits = isNegative ? text.slice(1) : text;
    const point = digits.indexOf('.');
    const whole = point < 0 ? digits.length : point;
    const size = `${String.fromCharCode((whole >> 8) & 255, whole & 255)}${digits}\0`;
    return isNegative === isDescending ? `${VALUE}\x02${size}` : `${VALUE}\x01${reversed(size)}`;
  });
}

function reversed(field: string): string {
  const bytes = Buffer.from(field, 'latin1');
  for (let i = 0; i < bytes.length; i++) bytes[i] ^= 0xff;
  return bytes.toString('latin1');
}
