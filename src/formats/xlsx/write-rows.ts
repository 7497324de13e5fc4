// The XML of a sheet's rows. Any thread prints them, and the main one numbers them once they are in order.
import type { Heading } from '../../columns/grid.js';
import { suspectsIn, withRewritten } from '../../columns/texts/lines.js';
import { ByteSet, countBytes, join, type Joined } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { NEXT_ROW, SAME_ROW } from '../../kernel/bindings.generated.js';
import { bytesAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { LinePrinter } from '../writing.js';
import { Form, formsOf, MOST_PLACES } from './cell-forms.js';
import { SHEET } from './sheet-limits.js';
import { BOLD_STYLE, styleOfPlaces } from './styles.js';

const [NEW_NUMBER, SAME_NUMBER] = [NEXT_ROW, SAME_ROW].map((mark) => String.fromCharCode(mark));
const NUMBER_DIGITS = String(SHEET.rows).length;

const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** A sheet spells what XML cannot hold as `_x001B_`, so text that looks like that has its underscore spelt too. */
const UNSAFE = /[&<>\ufffe\uffff]|[^\t\n -\uffff]|_(?=x[\da-fA-F]{4}_)/g;
const MAY_BE_UNSAFE = new ByteSet(/[&<>_\xef]|[^\t\n -\xff]/);

/** What comes between a cell's reference and its text, and after that. */
type Tags = [string, string];

const textTags = (attributes = ''): Tags => [` t="inlineStr"><is><t${attributes}>`, '</t></is></c>'];
const numberTags = (attributes = ''): Tags => [`${attributes}><v>`, '</v></c>'];
const KEEPS_SPACES = ' xml:space="preserve"';

/** `places` are the numbers of places that have a style. */
export function rowPrinter(headings: readonly Heading[], places: readonly number[]): LinePrinter {
  const byForm = Array.from({ length: Form.Fixed + MOST_PLACES + 1 }, (_, form) => tagsOf(form, places));
  const closers = byForm.map(([, closer]) => closer);
  const openers = headings.map((_, index) => byForm.map(([opener]) => opener && referenceOf(index) + opener));
  return ({ columns }) =>
    rowsOf(
      columns.flatMap((cells, index) => {
        const forms = formsOf(headings[index].role === 'loose key' ? cells.typed(undefined) : cells);
        return [Texts.ofCodes(forms, openers[index]), valuesOf(cells, forms), Texts.ofCodes(forms, closers)];
      }),
    ).spans;
}

export function headerRow(headings: readonly Heading[]): Buffer {
  const [opener, closer] = textTags(KEEPS_SPACES);
  const cells = headings.map(
    ({ name }, index) => `${referenceOf(index)} s="${BOLD_STYLE}"${opener}${escaped(name)}${closer}`,
  );
  return withScratch(() => Buffer.from(rowsOf([Texts.of([cells.join('')])]).bytes));
}

/** Numbers the rows of one chunk after another. */
export function rowNumberer(): (chunk: Uint8Array) => Buffer {
  let rows = 0;
  return (chunk) =>
    withScratch(() => {
      const text = bytesAt(scratch.place(chunk), chunk.length);
      const room = text.length + NUMBER_DIGITS * countBytes(text, NEW_NUMBER + SAME_NUMBER);
      const out = scratch.address(room);
      const end = kernel.fillRowNumbers(text.byteOffset, chunk.length, rows, out);
      rows += countBytes(text, NEW_NUMBER);
      return Buffer.from(bytesAt(out, end - out));
    });
}

function tagsOf(form: number, places: readonly number[]): Tags {
  if (form === Form.Missing) return ['', ''];
  if (form === Form.Text || form === Form.LongNumber) return textTags();
  if (form === Form.SpacedText) return textTags(KEEPS_SPACES);
  if (form === Form.True || form === Form.False) return numberTags(' t="b"');
  return numberTags(form === Form.Number ? '' : ` s="${styleOfPlaces(form - Form.Fixed, places)}"`);
}

function valuesOf(cells: Texts, forms: Int32Array): Texts {
  const safe = withRewritten(cells, suspectsIn(cells, MAY_BE_UNSAFE, UNSAFE), escaped);
  if (!forms.includes(Form.True) && !forms.includes(Form.False)) return safe;
  const truths = range(0, forms.length).filter((row) => forms[row] === Form.True || forms[row] === Form.False);
  const digits = truths.map((row) => Number(forms[row] === Form.True));
  return safe.withRows(truths, Texts.ofCodes(digits, ['0', '1']));
}

function rowsOf(pieces: Texts[]): Joined {
  const glue = [`<row r="${NEW_NUMBER}">`, ...pieces.slice(1).map(() => ''), '</row>'];
  return join(
    pieces.map((piece) => piece.spans()),
    glue.map((text) => Buffer.from(text)),
  );
}

function escaped(text: string): string {
  const spelt = (unsafe: string): string => `_x${unsafe.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text.replace(UNSAFE, (unsafe) => ENTITIES[unsafe] ?? spelt(unsafe));
}

function referenceOf(column: number): string {
  return `<c r="${lettersOf(column)}${SAME_NUMBER}"`;
}

function lettersOf(column: number): string {
  return column < 0 ? '' : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(0x41 + (column % 26));
}
