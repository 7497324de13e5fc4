// An input's first rows, as cells.
import { parse, type InfoRecord, type Options } from 'csv-parse/sync';
import type { CellRow } from '../tabular/rows.js';
import { afterLines, lineCountOf } from '../text/layout.js';
import type { Opening } from '../text/opening.js';

export interface Dialect {
  delimiter: string;
  quote?: string;
  escape?: string;
  /** Whether that escapes any punctuation, as in Markdown. */
  escapesMarks?: boolean;
  /** Whether a row may start with a delimiter that only draws the table's edge. */
  isFramed?: boolean;
  comments: string[];
}

export interface SampleRow extends CellRow {
  text: string;
  /** Its offsets in the head. */
  start: number;
  end: number;
}

/** Lines of the head, none of which is a comment. */
export interface Sample {
  opening: Opening;
  comments: string[];
  lines: Line[];
  /** Whether it takes all of the head. */
  isLongest: boolean;
}

/** Its offsets take in its line end, and its text does not. */
interface Line {
  text: string;
  number: number;
  start: number;
  end: number;
}

const LF = 0x0a;
const SAMPLE_LINES = 60;
const FEWEST_LINES = 12;
const MOST_PARSES = 8;
const SAMPLE_BYTES = 4096;
/** csv-parse knows no escape outside quotes, so it gets this byte and a digit of base 36 in place of an escaped one. */
const ESCAPED = '\x1f';
const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';

/** Enough lines to show titles, a header and some rows, but fewer if they are long. */
export function sampleOf(opening: Opening, comments: string[], isLongest = false): Sample {
  const { head } = opening;
  const lines: Line[] = [];
  let [start, size] = [opening.start, 0];
  const isEnough = (): boolean =>
    lines.length >= (size > SAMPLE_BYTES || opening.isFamiliar ? FEWEST_LINES : SAMPLE_LINES) && !isLongest;
  for (let number = 1 + lineCountOf(head.subarray(0, start)); start < head.length && !isEnough(); number++) {
    const end = afterLines(head, start, 1);
    const text = head.toString('utf8', start, end - Number(head[end - 1] === LF)).replace(/\r$/, '');
    if (!comments.some((prefix) => text.startsWith(prefix))) {
      lines.push({ text, start, end, number });
      size += end - start;
    }
    start = end;
  }
  return { opening, comments, lines, isLongest };
}

/** The rows, as far as they can be parsed. Whatever is wrong with them is reported when they are read. */
export function rowsOf(sample: Sample, dialect: Dialect): SampleRow[] {
  const { opening, lines } = sample;
  const { head, isWhole } = opening;
  const rows: SampleRow[] = [];
  let [next, blanksAbove] = [0, 0];
  for (const { cells: fields, lineCount } of recordsOf(sample, dialect)) {
    const { start, number, text: firstLine } = lines[next];
    const cells = dialect.isFramed && firstLine.trimStart().startsWith(dialect.delimiter) ? fields.slice(1) : fields;
    const { end } = lines[(next += lineCount) - 1];
    const isBlank = cells.every((cell) => cell === '');
    if (!isBlank && (end < head.length || isWhole || head[end - 1] === LF)) {
      const text = lineCount === 1 ? firstLine : head.toString('utf8', start, end).trimEnd();
      rows.push({ cells, line: number, blanksAbove, text, start, end });
    }
    blanksAbove = isBlank ? blanksAbove + 1 : 0;
  }
  const mayGoOn = rows.length === 0 && !sample.isLongest && (lines.at(-1)?.end ?? Infinity) < head.length;
  return mayGoOn ? rowsOf(sampleOf(opening, dialect.comments, true), dialect).slice(0, SAMPLE_LINES) : rows;
}

/** Each record's cells, and how many of the sample's lines it takes. Text with no quote or escape needs no parser. */
function recordsOf({ opening, lines }: Sample, dialect: Dialect): { cells: string[]; lineCount: number }[] {
  const records: { cells: string[]; lineCount: number }[] = [];
  let next = 0;
  for (let parses = 0; next < lines.length && parses < MOST_PARSES;) {
    if (!isPlain(lines[next].text, dialect)) {
      parseOn();
      parses++;
    }
    // A title such as `"Final" figures` stops the parser, though the line's extent is clear.
    const text = lines.at(next)?.text;
    if (text === undefined || (dialect.quote !== undefined && text.split(dialect.quote).length % 2 === 0)) break;
    records.push({ cells: split(text, dialect), lineCount: 1 });
    next++;
  }
  return records;

  function parseOn(): void {
    const bytes = Buffer.concat(lines.slice(next).map(({ start, end }) => opening.head.subarray(start, end)));
    let taken = 0;
    function take(cells: string[], info: InfoRecord): null {
      const first = next;
      for (; taken < info.bytes; next++) taken += lines[next].end - lines[next].start;
      records.push({ cells: unescaped(cells, dialect), lineCount: next - first });
      return null;
    }
    try {
      parse(withoutEscapes(bytes, dialect), { ...parserOptions(dialect), on_record: take });
    } catch {
      // The rows before the fault stand.
    }
  }
}

function split(text: string, { delimiter }: Dialect): string[] {
  return text.split(delimiter).map((cell) => cell.trim());
}

function isPlain(text: string, { quote, escape }: Dialect): boolean {
  return [quote, escape].every((mark) => mark === undefined || !text.includes(mark));
}

/** The cells of a row that the scanner has taken, which starts within any frame. */
export function cellsOf(row: string, dialect: Dialect): string[] {
  if (isPlain(row, dialect)) return split(row, dialect);
  const options = { ...parserOptions(dialect), skip_records_with_error: true };
  return unescaped(parse(withoutEscapes(Buffer.from(row), dialect), options).at(0) ?? [], dialect);
}

/** How csv-parse reads what the kernel reads. */
function parserOptions({ delimiter, quote }: Dialect): Options {
  return {
    delimiter,
    quote: quote ?? false,
    escape: quote,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  };
}

function escapables({ delimiter, quote = '', escape = '', escapesMarks }: Dialect): string {
  return `${delimiter}${quote}${escape}\n${escapesMarks ? PUNCTUATION : ''}`;
}

function withoutEscapes(bytes: Buffer, dialect: Dialect): Buffer {
  if (dialect.escape === undefined) return bytes;
  const plain = Buffer.from(bytes);
  for (let at = plain.indexOf(dialect.escape); at >= 0; at = plain.indexOf(dialect.escape, at + 1)) {
    const index = escapables(dialect).indexOf(String.fromCharCode(plain[at + 1]));
    if (index >= 0) plain.write(ESCAPED + index.toString(36), at);
  }
  return plain;
}

function unescaped(cells: string[], dialect: Dialect): string[] {
  if (dialect.escape === undefined) return cells;
  const pattern = new RegExp(`${ESCAPED}([0-9a-z])`, 'g');
  return cells.map((cell) => cell.replace(pattern, (_, index: string) => escapables(dialect)[parseInt(index, 36)]));
}
