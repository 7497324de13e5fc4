import { dataError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import type { DecimalMark } from '../../scalars/number-parts.js';
import { openChunks, type OpenInput } from '../../storage/sources/open.js';
import type { Context } from '../contract.js';
import { Merges } from './merges.js';
import { Parts } from './parts.js';
import { SheetText } from './sheet.js';
import { chooseSheet, readWorkbook } from './workbook.js';

/** A sheet's text, and the decimal mark by which to read it if that may not be left to its evidence. */
interface OpenSheet {
  input: OpenInput;
  sheet?: string;
  mark?: DecimalMark;
  columns: Pick<Context, 'doubtfulColumns' | 'booleanColumns' | 'usedWidth'>;
}

export async function openSheet({ name, binary, content }: OpenInput, context: Context): Promise<OpenSheet> {
  const { options, notify } = context;
  if (binary !== 'xlsx' || !('fd' in content))
    throw dataError({ reason: `${name}: this is not an xlsx workbook`, hint: '--from names its format' });
  const parts = await Parts.open(name, content.fd);
  const workbook = await readWorkbook(parts);
  const sheet = await chooseSheet(parts, workbook, options.sheet);
  const text = new SheetText(parts, workbook, new Merges(context), options.decimal);
  if (sheet) await parts.visit(sheet.path, text);
  if (text.uncalculated > 0) {
    const formulas = counted(text.uncalculated, 'formula has', 'formulas have');
    notify(`${name}: ${formulas} no saved result; a spreadsheet program stores them when it saves the workbook`);
  }
  if (text.rounded > 0) {
    const numbers = counted(text.rounded, 'whole number is', 'whole numbers are');
    notify(`${name}: ${numbers} rounded to the 15 digits that a sheet keeps; only a cell of text holds a longer id`);
  }
  settleTotal(name, text, context);
  const { Readable } = process.getBuiltinModule('node:stream');
  const input = await openChunks(name, Readable.from(text.chunks()), { footer: options.footer });
  const mark = options.decimal ?? (text.couldMislead ? 'point' : undefined);
  const { doubtfulColumns } = text;
  // These flags leave rows out, or say how wide the table is.
  const isShaped = [options.skip, options.footer, options.comment, options.columns].some(Boolean);
  const usedWidth = isShaped ? undefined : text.usedWidth;
  const columns = { doubtfulColumns, usedWidth, booleanColumns: [...text.booleanColumns] };
  return { input, sheet: sheet?.name, mark, columns };
}

function settleTotal(file: string, text: SheetText, { options: { totalRows, footer }, notify }: Context): void {
  const row = text.unlabelledTotal;
  if (row === undefined || totalRows === 'keep' || footer !== undefined) return;
  if (totalRows !== 'drop') {
    const hint = '--total-rows drop leaves it out; --total-rows keep reads it as data';
    throw dataError(
      { reason: 'this row is a total of other rows: its formula says so', hint },
      { file, line: row + 1 },
    );
  }
  text.clearRow(row);
  notify(`${file}: left out the total in row ${row + 1}`);
}
