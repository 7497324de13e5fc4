import { isUtf8 } from 'node:buffer';
import { dataError, usageError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { counted, grouped } from '../../base/wording.js';
import { ALIGNED_HINT } from '../aligned/detect.js';
import type { InputOptions } from '../options.js';
import { crossedRules, framedRules, refuseBox, refuseOddDrawing } from '../tabular/borders.js';
import type { Mentions } from '../tabular/mentions.js';
import { hasValues } from '../tabular/rows.js';
import { findTable, type Table } from '../tabular/table.js';
import { refuseTitles } from '../tabular/vouch.js';
import { afterLines, lineCountOf } from '../text/layout.js';
import { commentsOf, type Opening } from '../text/opening.js';
import { ENCODING_HINT, UNCLOSED_QUOTE } from '../text/scan-issues.js';
import type { TableLayout } from '../text/tables/layout.js';
import { judgeAmounts } from './amounts.js';
import { hasOnlyDecimalCommas, rankDelimiters, type Choice } from './delimiter.js';
import { habitsOf, type Habits } from './faults.js';
import { hasCountsBeforeCodes, hasOnlyLateCommas, hasOnlyThousands } from './padding.js';
import { rowsOf, sampleOf, type Dialect, type Sample, type SampleRow } from './sample.js';
import { judgeRowNames, shapeOf, type Shape } from './shape.js';
import { drawnDialect, hasDittoMarks } from './unquoted.js';
import { witnessOf } from './witness.js';

export interface CsvLayout extends TableLayout, Dialect, Shape {
  format: 'csv';
  /** Whether a quoted cell that reaches over whole rows is refused, since many files with tabs or bars do not quote. */
  doubtsQuotes: boolean;
  /** The column that is watched for a later header, if no row of data is made of the names. */
  witness?: number;
  habits: Habits;
}

/** The first rows under one delimiter. */
export interface Trial {
  choice: Choice;
  dialect: Dialect;
  table: Table<SampleRow>;
  hasRowNames: boolean;
}

/** The delimiter of one column whose cells have commas. */
const NO_COMMA = ';';
/** A header as R's `write.table` has it. */
const QUOTED_WORDS = /^"[^"\n,;\t|]*"(?: "[^"\n,;\t|]*")+\r?\n"/;
/** So many lines that start as comments do are a preamble, which would fill the sample. */
const PREAMBLE = /^(?=#[# ])(?:#.*(?:\r\n?|\n)){20,}(?=[^\r\n])/;
const AMOUNTS_HINT =
  'for one column, --decimal comma or --decimal point says which mark is decimal; --delimiter , reads two';
const COUNTS_HINT = `${ALIGNED_HINT}; --delimiter tab reads one column`;

export function settleCsv(
  opening: Opening,
  options: InputOptions,
  mentions: Mentions,
  usedWidth = 0,
): Trial & { layout: CsvLayout } {
  const { name, head } = opening;
  const declared = /^"?sep=([^\r\n])"?[,;\t]*(?:[\r\n]|$)/i.exec(
    head.toString('latin1', opening.start, opening.start + 256),
  )?.[1];
  const first = afterLines(head, opening.start, declared ? 1 : 0);
  const preamble = preambleAt(head, first, options);
  const body = { ...opening, start: afterLines(head, first, preamble) };
  const sample = sampleOfRows(body, options, declared);
  const trial = bestTrial(sample, options, declared, mentions);
  const { dialect, table } = trial;
  if (preamble > 0)
    table.titles = { count: preamble + (table.titles?.count ?? 0), because: 'they start as comments do' };

  const firstRow = table.header ?? table.body.at(0);
  if (firstRow) refuseBinary(opening, firstRow, table.header !== undefined);
  else refuseUnreadable(sample);
  if (options.header === false) refuseTitles(name, table.body, options);
  const shape = shapeOf(headerCellsOf(trial), table.body, options, usedWidth);
  if (shape.names.length > LIMITS.columns)
    throw dataError({ reason: `${name}: more than the limit of ${grouped(LIMITS.columns)} columns` });
  if (options.columns && firstRow && options.columns.length !== shape.names.length) {
    const given = counted(options.columns.length, 'name');
    const hint = shape.names.length === 1 && /\S\s+\S/.test(firstRow.cells[0]) ? ALIGNED_HINT : undefined;
    throw usageError(`--columns has ${given}, but ${name} has ${counted(shape.names.length, 'column')}`, hint);
  }

  const start = table.headerEnd?.end ?? body.start;
  const mayNotQuote =
    '\t|'.includes(dialect.delimiter) || table.body.some((row) => hasDittoMarks(row, dialect, shape.width));
  const layout: CsvLayout = {
    format: 'csv',
    ...dialect,
    ...shape,
    // Past the bar that closes a row, even a blank field shows that a cell had a bar in it.
    ...(dialect.isFramed && { width: shape.names.length + 1 }),
    names: options.columns ?? shape.names,
    start,
    line: 1 + lineCountOf(head.subarray(0, start)),
    doubtsQuotes: mayNotQuote && options.quote === undefined && shape.names.length > 1,
    witness: table.header && witnessOf({ ...table.header, cells: shape.header! }, table.body, dialect),
    habits: habitsOf(table, shape, dialect),
    facts: [],
  };
  return { ...trial, layout };
}

/** The bar that closes a framed header starts no column, whatever the rows have past it. */
function headerCellsOf({ dialect, table: { header }, hasRowNames }: Trial): string[] | undefined {
  if (hasRowNames) return ['', ...header!.cells];
  return dialect.isFramed && header?.cells.at(-1) === '' ? header.cells.slice(0, -1) : header?.cells;
}

/** Besides comments, it lacks borders, and the line that declares the delimiter, which comes again in joined files. */
function sampleOfRows(body: Opening, options: InputOptions, declared: string | undefined): Sample {
  const comments = declared ? [...commentsOf(options), `sep=${declared}`] : commentsOf(options);
  const sample = sampleOf(body, comments);
  const lines = sample.lines.map(({ text }) => text);
  if (options.delimiter === undefined && /^\s*[│┃║]/.test(lines[1] ?? '')) refuseBox(body.name, lines[0]);
  if (options.delimiter === undefined && options.footer !== 0) refuseOddDrawing(body.name, sample.lines);
  const borders = [...crossedRules(lines), ...(options.header === false ? framedRules(lines) : [])];
  return borders.length > 0 ? sampleOf(body, [...comments, ...borders]) : sample;
}

/** How many lines to pass over. The last of a preamble may be the header, so it stays. */
function preambleAt(head: Buffer, start: number, { header, skip, comment }: InputOptions): number {
  if (header === false || skip !== undefined || comment !== undefined || head[start] !== '#'.charCodeAt(0)) return 0;
  const text = PREAMBLE.exec(head.toString('latin1', start))?.[0];
  return text === undefined ? 0 : lineCountOf(Buffer.from(text, 'latin1')) - 1;
}

function bestTrial(sample: Sample, options: InputOptions, declared: string | undefined, mentions: Mentions): Trial {
  const quote = options.quote === 'none' ? undefined : (options.quote ?? '"');
  const { comments } = sample;
  function read(choice: Choice): Trial {
    const { verdict: delimiter } = choice;
    if (delimiter === options.escape) throw usageError(`--escape cannot be the delimiter, "${delimiter}"`);
    // A quote is escaped by a quote anyway.
    const escape = options.escape === quote ? undefined : options.escape;
    const given = { ...(options.quote && { quote }), ...(options.escape && { escape, escapesMarks: false }) };
    const dialect = { delimiter, quote, comments, ...(delimiter === '|' && drawnDialect(sample)), ...given };
    const table = findTable(rowsOf(sample, dialect), options, mentions);
    const { header, body: rows } = table;
    const hasRowNames = header && judgeRowNames({ header, rows, delimiter, columns: options.columns })?.verdict;
    return { choice, dialect, table, hasRowNames: hasRowNames ?? false };
  }

  const text = sample.lines.map((line) => line.text).join('\n');
  const isTabFile = sample.opening.format === 'tsv';
  if (options.delimiter) return read({ verdict: options.delimiter, because: 'a flag says so' });
  if (declared) return read({ verdict: declared, because: 'the first line says so' });
  if (options.from === 'tsv' || (isTabFile && text.includes('\t')))
    return read({ verdict: '\t', because: 'it is TSV' });
  if (quote === '"' && QUOTED_WORDS.test(text)) return read({ verdict: ' ', because: 'blanks part its quoted names' });
  if (options.header === false && hasCountsBeforeCodes(text))
    throw linesInDoubt(sample, 'its blank may part thousands, or a count from what was counted', COUNTS_HINT);
  const amounts = judgeAmounts(text, options, mentions);
  if (amounts?.verdict === 'doubt') throw linesInDoubt(sample, amounts.because, AMOUNTS_HINT);
  if (amounts) return read({ verdict: NO_COMMA, because: `there is one column: ${amounts.because}` });
  if (hasOnlyThousands(text) || hasOnlyLateCommas(text))
    return read({ verdict: NO_COMMA, because: 'there is one column' });
  for (const choice of rankDelimiters(text, quote, mentions)) {
    const trial = read(choice);
    if (trial.hasRowNames || hasColumns(trial.table)) return trial;
  }
  return read({
    verdict: isTabFile ? '\t' : hasOnlyDecimalCommas(text) ? NO_COMMA : ',',
    because: 'there is one column',
  });
}

function linesInDoubt({ opening, lines: [{ number, text }] }: Sample, because: string, hint: string): Error {
  return dataError(
    { reason: `each line reads two ways: ${because}`, hint },
    { file: opening.name, line: number, row: text },
  );
}

/** Whether a delimiter parts the table's first row, or all the rows below what may be a title. */
function hasColumns({ header, body }: Table): boolean {
  const rows = body.slice(body.findIndex(({ cells }) => cells.length > 1));
  const isTitled = !header && rows.length > 1 && rows.every(({ cells }) => cells.length > 2) && rows.some(hasValues);
  return isTitled || ((header ?? body.at(0))?.cells.length ?? 0) > 1;
}

function refuseBinary({ name, head }: Opening, { start, end, line }: SampleRow, isHeader: boolean): void {
  const bytes = head.subarray(start, end);
  if (bytes.includes(0) || (isHeader && !isUtf8(bytes)))
    throw dataError({ reason: 'the first row is not UTF-8 text', hint: ENCODING_HINT }, { file: name, line });
}

/** No row could be sampled. That is fine only if there is none. */
function refuseUnreadable({ opening: { name, isWhole }, lines }: Sample): void {
  const line = lines.find(({ text }) => /[^\s,;|"]/.test(text));
  if (!line && isWhole) return;
  const place = { file: name, line: (line ?? lines.at(0))?.number ?? 1, row: line?.text };
  if (isWhole)
    throw dataError(
      { ...UNCLOSED_QUOTE, reason: 'the quotes in the first row are broken, or one never closes' },
      place,
    );
  const hint = `other rows may have ${grouped(LIMITS.columns)} columns and 64 MiB`;
  throw dataError({ reason: 'the first row does not end within the limit of 1 MiB', hint }, place);
}
