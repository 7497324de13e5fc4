import type { Heading } from '../../columns/grid.js';
import { gatherSpans, rowsWithByte } from '../../columns/rows/selection.js';
import { withRewritten } from '../../columns/texts/lines.js';
import { ByteSet, countBytes, delimit, totalLength } from '../../columns/texts/spans.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { guarded } from './formula-guard.js';
import { headed, type Notify, type Writer } from '../writing.js';

const LF = 0x0a;
/** What a spreadsheet may split a line at. */
const SEPARATORS = ',;\t';

/** Signs, and the first bytes of white space. */
const OPENERS = /[-+=@\t-\r \xc2\xe1-\xe3\xef]/;
const SUSPECT_ENDS = new ByteSet(undefined, OPENERS, /[ \t]/);
const SUSPECTS = new ByteSet(/[,;\t"\r\n]/, OPENERS, /[ \t]/);

const GUARD_NOTICE = "text that a spreadsheet would run got a leading '; --raw turns that off";

export const csvWriter = delimitedWriter('csv', ',', ['csv']);
export const tsvWriter = delimitedWriter('tsv', '\t', ['tsv', 'tab']);

function delimitedWriter(writer: string, delimiter: string, extensions: string[]): Writer<{ isRaw: boolean }> {
  return {
    extensions,
    write(rows, { hasHeader, isRaw, notify }) {
      const { headings } = rows;
      const header = hasHeader ? new Delimited(delimiter, isRaw, notify).header(headings) : '';
      return headed(header, rows.lines({ writer, headings, settings: { isRaw } }));
    },
    printer({ settings }, notify) {
      const delimited = new Delimited(delimiter, settings.isRaw, notify);
      return ({ columns }) => delimited.lines(columns);
    },
  };
}

/** A cell is quoted only if it would not read back the same without. */
class Delimited {
  private readonly needsQuotes: RegExp;
  private readonly otherSeparators: RegExp;

  constructor(
    private readonly delimiter: string,
    private readonly isRaw: boolean,
    private readonly notify: Notify,
  ) {
    this.needsQuotes = new RegExp(`[${delimiter}"\r\n]|^[ \t]|[ \t]$`);
    this.otherSeparators = new RegExp(`(?<=[${SEPARATORS.replace(delimiter, '')}])`);
  }

  header(headings: readonly Heading[]): string {
    return headings.length > 0 ? `${headings.map(({ name }) => this.cell(name)).join(this.delimiter)}\n` : '';
  }

  lines(columns: readonly Texts[]): Int32Array {
    const delimiter = this.delimiter.charCodeAt(0);
    // Most results need no quotes and no guard, or only for how a cell starts or ends, which the finished lines show.
    const plain = delimit(columns, delimiter, LF);
    const separators = columns.length * columns[0].length;
    const lacks = (characters: string): boolean => countBytes(plain.bytes, characters) === separators;
    if (columns.length > 1 && lacks(`${this.delimiter}\n\r\t "=+@-`)) return plain.spans;
    const suspects = lacks(`${SEPARATORS}\n\r"`) ? SUSPECT_ENDS : SUSPECTS;
    const { byteOffset, length } = plain.bytes;
    if (columns.length > 1 && suspects === SUSPECT_ENDS && !kernel.hasSuspectEnds(byteOffset, length, delimiter))
      return plain.spans;

    const all = range(0, columns[0].length);
    const written = columns.map((column) => {
      if (column.types && rowsWithByte(column.types, CellType.Number, all) === all) return column;
      const rows = suspects.find(column);
      return rows.length > 0 ? this.cells(column, rows) : column;
    });
    if (written.length === 1) {
      // A lone empty cell would be a blank line, which readers pass over.
      const [only] = written;
      const blank = all.filter((row) => only.isMissing(row));
      written[0] = only.patched(blank, () => '""');
    }
    return written.every((column, index) => column === columns[index])
      ? plain.spans
      : delimit(written, delimiter, LF).spans;
  }

  /** The column with these rows as `cell` writes them. The kernel does all that can hold no formula. */
  private cells(column: Texts, rows: Int32Array): Texts {
    const spans = gatherSpans(column.spans(), range(0, column.length));
    const cells = [spans.byteOffset, scratch.place(rows), rows.length, this.delimiter.charCodeAt(0)] as const;
    const list = scratch.address(rows.length * 4);
    const suspects = integersAt(list, this.isRaw ? 0 : kernel.listFormulas(...cells, list));
    kernel.quoteCells(...cells, scratch.address(2 * (totalLength(gatherSpans(spans, rows)) + rows.length)));
    const formulas = suspects.filter((row) => column.typeAt(row) !== CellType.Number);
    return withRewritten(Texts.ofSpans(spans), formulas, (text) => this.cell(text), column);
  }

  private cell(text: string): string {
    const safe = this.isRaw || !/[-+=@]/.test(text) ? text : guarded(text, this.otherSeparators);
    if (safe !== text) this.notify(GUARD_NOTICE);
    const isGuardedWithin = safe !== text && this.otherSeparators.test(text);
    return isGuardedWithin || this.needsQuotes.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
}
