// A last row that sums up the others would be counted twice.
import { parse } from 'csv-parse/sync';
import { Decimal } from '../../scalars/decimal.js';
import { readNumber, type DecimalMark } from '../../scalars/number-text.js';
import { parserOptions } from './sample.js';
import type { CsvLayout } from './layout.js';

const TOTAL =
  /^(?:(?:grand|sub|overall)[ -]?)?(?:totals?|totale|totaal|gesamt(?:summe|ergebnis)?|итого|всего|合计|总计|合計|總計|총계|합계)(?: général| general| \(.*\))?$/i;
/** These are ordinary words too, so they count only at the start of a row. */
const LEADING_TOTAL = /^(?:sum|summe|suma|somme|somma)$/i;

/** "Total sales" is a total and "Total Recall" a film, so such a label counts only if the figures bear it out. */
const TOTAL_PHRASE = /^totals? | totals?$/i;

/** Every batch's last row is looked at, and nearly all fail this. */
const MAY_BE_TOTAL = /tota|gesamt|s[uo]m|[\u0400-\uffff]/i;

export const FOOTER_HINT = '--footer 1 drops it; --footer 0 keeps it';

/** The label, in lower case, by which a row of figures calls itself a total. */
export function totalLabel(row: string, delimiter: string): string | undefined {
  if (!MAY_BE_TOTAL.test(row)) return undefined;
  const cells = row
    .split(delimiter)
    .map((cell) => cell.replace(/^[\s"'*(]+|(?<![\s"'*:])[\s"'*:]+$/g, '').replace(/^([^(]*)\)$/, '$1'));
  const filled = cells.filter((cell) => cell !== '');
  const isLeading = (cell: string): boolean => LEADING_TOTAL.test(cell) || TOTAL_PHRASE.test(cell);
  const label = filled.find((cell, index) => TOTAL.test(cell) || (index === 0 && isLeading(cell)));
  return filled.some((cell) => cell !== label && /\d/.test(cell)) ? label?.toLowerCase() : undefined;
}

/**
 * Whether a last row with this label is a total. `above` has the rows before it: all if `isWhole`, else the head's.
 * A label that another row has too is a category like any other.
 */
export function isTotal(row: string, label: string, above: Buffer, isWhole: boolean, layout: CsvLayout): boolean {
  const lines = above.toString().split(/[\r\n]+/);
  if (lines.some((line) => line.toLowerCase().includes(label) && totalLabel(line, layout.delimiter) === label))
    return false;
  if (!TOTAL_PHRASE.test(label) || TOTAL.test(label)) return true;

  const options = { ...parserOptions(layout), skip_empty_lines: true, skip_records_with_error: true };
  const rows = parse(above, options);
  const addsUp = (cell: string, column: number, mark: DecimalMark): boolean => {
    const figure = numberIn(cell, mark);
    const values = rows.flatMap((cells) => numberIn(cells[column], mark) ?? []);
    if (!figure || figure.sign === 0 || values.length < 2) return false;
    const sum = values.reduce((a, b) => a.plus(b));
    return isWhole ? figure.compare(sum) === 0 : figure.compare(sum) === sum.sign;
  };
  const [cells = []] = parse(row, options);
  return cells.some((cell, column) => addsUp(cell, column, 'point') || addsUp(cell, column, 'comma'));
}

function numberIn(cell: string | undefined, mark: DecimalMark): Decimal | undefined {
  const number = readNumber(cell ?? '', mark);
  return 'value' in number ? number.value : undefined;
}
