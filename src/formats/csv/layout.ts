import { isUtf8 } from 'node:buffer';
import { dataError, usageError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { marksThatFit, splitNumber } from '../../scalars/number-text.js';
import { counted, grouped } from '../../base/wording.js';
import { sampleEnd, sampleRows, type Dialect, type SampleRow } from './sample.js';
import { filledWidth, headerIndex, isValue, usedWidth, usualWidth } from './header-row.js';
import { afterLines, lineCountOf, type TextLayout } from '../text/layout.js';
import { ENCODING_HINT, UNCLOSED_QUOTE } from '../text/scan-issues.js';
import type { InputOptions } from '../options.js';
import type { Opening } from '../text/opening.js';

export interface CsvLayout extends TextLayout {
  format: 'csv';
  delimiter: string;
  quote?: string;
  comment?: string;
  names: string[];
  /** The header as written, if there is one. */
  header?: string[];
  /** The fields that rows usually have: one for each column, and one more if they end in a separator. */
  width: number;
  /** A row with fewer fields is refused. */
  fewest: number;
  /** Whether blank fields after a filled last column are harmless, or may show that the cells have shifted. */
  allowsTrailing: boolean;
}

/** Of two that fit equally well, the earlier is the less likely to be there by chance. */
const DELIMITERS = ['\t', ';', ',', '|'];

/** The first rows under one delimiter, from the header on. */
interface Trial {
  dialect: Dialect;
  titles: SampleRow[];
  rows: SampleRow[];
}

export function settleCsv(opening: Opening, options: InputOptions, notify: (notice: string) => void): CsvLayout {
  const { name, head } = opening;
  const declared = /^"?sep=([^\r\n])"?[,;\t]*(?:[\r\n]|$)/i.exec(
    head.toString('latin1', opening.start, opening.start + 256),
  )?.[1];
  const body = { ...opening, start: afterLines(head, opening.start, declared ? 1 : 0) };
  const { dialect, titles, rows } = bestTrial(body, options, options.delimiter ?? declared);
  const lineAt = (offset: number): number => 1 + lineCountOf(head.subarray(0, offset));
  if (rows.length === 0) refuseUnreadable(body, lineAt(body.start), dialect);
  if (titles.length > 0)
    notify(`${name}: passed over ${counted(titles.length, 'title row')} above the header; --skip sets that`);

  const first = options.header === false ? undefined : rows.at(0);
  const start = first?.end ?? body.start;
  const firstBytes = head.subarray(rows.at(0)?.start, rows.at(0)?.end ?? 0);
  if (first ? !isUtf8(firstBytes) || firstBytes.includes(0) : firstBytes.includes(0)) {
    const reason = 'the first row is not UTF-8 text';
    throw dataError(
      { reason, hint: `${ENCODING_HINT}; a workbook must be saved as CSV` },
      { file: name, line: lineAt(rows[0].start) },
    );
  }
  const shape = shapeOf(first?.cells, first ? rows.slice(1) : rows, options);
  if (shape.names.length > LIMITS.columns)
    throw dataError({ reason: `${name}: more than the limit of ${grouped(LIMITS.columns)} columns` });
  if (options.columns && rows.length > 0 && options.columns.length !== shape.names.length) {
    const given = counted(options.columns.length, 'name');
    throw usageError(`--columns has ${given}, but ${name} has ${counted(shape.names.length, 'column')}`);
  }
  return { format: 'csv', ...dialect, ...shape, names: options.columns ?? shape.names, start, line: lineAt(start) };
}

function bestTrial(opening: Opening, options: InputOptions, given: string | undefined): Trial {
  const quote = options.quote === 'none' ? undefined : (options.quote ?? '"');
  const read = (delimiter: string): Trial => {
    const dialect = { delimiter, quote, comment: options.comment };
    const rows = sampleRows(opening, dialect);
    const seeksHeader = options.header !== false && options.skip === undefined;
    return { dialect, titles: rows.splice(0, seeksHeader ? headerIndex(rows, opening.head) : 0), rows };
  };
  const sample = opening.head.subarray(opening.start, sampleEnd(opening));
  if (given !== undefined) return read(given);
  if (options.from === 'tsv' || (opening.format === 'tsv' && sample.includes('\t'))) return read('\t');

  const trials = DELIMITERS.filter((delimiter) => sample.includes(delimiter)).map(read);
  const tables = trials.filter(({ rows }) => rows.length > 0 && rows[0].cells.length > 1);
  if (tables.length > 0) return tables.reduce((best, next) => (isBetter(next, best) ? next : best));
  return read(opening.format === 'tsv' ? '\t' : hasOnlyDecimalCommas(sample) ? ';' : ',');
}

/** Of two that fit equally well, the later must give both more fields and more values. A tab is no accident. */
function isBetter(later: Trial, earlier: Trial): boolean {
  if (fitOf(later) !== fitOf(earlier)) return fitOf(later) > fitOf(earlier);
  const valuesOf = ({ rows }: Trial): number => rows.flatMap(({ cells }) => cells.filter(isValue)).length;
  const isWider = later.rows[0].cells.length > earlier.rows[0].cells.length;
  return earlier.dialect.delimiter !== '\t' && isWider && valuesOf(later) > valuesOf(earlier);
}

/** How many rows have as many fields as the first, give or take a trailing separator. */
function fitOf({ rows }: Trial): number {
  const width = rows[0].cells.length;
  const fits = ({ cells }: SampleRow): boolean =>
    cells.length === width || (cells.length === width + 1 && cells[width] === '');
  return rows.filter(fits).length;
}

/** Where the comma is decimal, a spreadsheet saves one column of numbers with no quotes and no separator. */
function hasOnlyDecimalCommas(sample: Buffer): boolean {
  const lines = sample
    .toString()
    .split(/[\r\n]+/)
    .filter((line) => line.includes(','));
  const marks = lines.map((line) => marksThatFit(splitNumber(line)?.digits ?? 'none'));
  return (
    !sample.includes('"') && marks.some((fits) => fits.length === 1) && marks.every((fits) => fits.includes('comma'))
  );
}

type Shape = Pick<CsvLayout, 'names' | 'header' | 'width' | 'fewest' | 'allowsTrailing'>;

function shapeOf(header: string[] | undefined, rows: SampleRow[], { ragged, columns }: InputOptions): Shape {
  const widest = usedWidth(rows);
  const usual = usualWidth(rows);
  const written = header?.length ?? (ragged ? Math.max(widest, usual) : (rows.at(0)?.cells.length ?? 0));

  // A last field that is blank in every row, and has no name, is a trailing separator and no column.
  const named = header ? filledWidth(header) : 0;
  const used = Math.min(written, Math.max(named, widest));
  const count = columns && columns.length >= used && (ragged || columns.length <= written) ? columns.length : used;
  const names = Array.from({ length: count }, (_, index) => header?.[index]?.normalize('NFC') || `c${index + 1}`);
  const trails = rows.filter(({ cells }) => cells.length === count + 1 && cells[count] === '').length * 2 > rows.length;
  return {
    names,
    header: header && names.map((_, index) => header[index] ?? ''),
    width: trails ? count + 1 : count,
    fewest: ragged ? 1 : header ? Math.min(named, count) : count,
    allowsTrailing: rows.every(({ cells }) => cells[count - 1] !== ''),
  };
}

/** No row could be sampled. That is fine only if there is none. */
function refuseUnreadable({ name, head, start, isWhole }: Opening, line: number, { comment }: Dialect): void {
  const lines = head.toString('utf8', start).split(/[\r\n]+/);
  const row = lines.find((text) => /[^\s,;|"]/.test(text) && !(comment && text.startsWith(comment)));
  if (row === undefined && isWhole) return;
  const place = { file: name, line, row };
  if (isWhole)
    throw dataError(
      { ...UNCLOSED_QUOTE, reason: 'the quotes in the first row are broken, or one never closes' },
      place,
    );
  const limits = `${grouped(LIMITS.columns)} columns and 64 MiB`;
  throw dataError(
    { reason: 'the first row does not end within the limit of 1 MiB', hint: `other rows may have ${limits}` },
    place,
  );
}
