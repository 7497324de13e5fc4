import { ByteSet, countBytes, delimit } from '../../columns/spans.js';
import { CellType, type Texts } from '../../columns/texts.js';
import { range } from '../../base/arrays.js';
import { guarded } from './formula-guard.js';
import type { FormatSpec, LineFormat } from '../line-format.js';

const LF = 0x0a;
/** What a spreadsheet may split a line at. */
const SEPARATORS = ',;\t';

/** CSV and TSV. A cell is quoted only if it would not read back the same without. */
export class Delimited implements LineFormat {
  hasGuarded = false;
  private readonly needsQuotes: RegExp;
  private readonly otherSeparators: RegExp;
  private readonly suspects: ByteSet;

  constructor(
    private readonly spec: FormatSpec,
    private readonly delimiter: string,
  ) {
    this.needsQuotes = new RegExp(`[${delimiter}"\r\n]|^[ \t]|[ \t]$`);
    this.otherSeparators = new RegExp(`(?<=[${SEPARATORS.replace(delimiter, '')}])`);
    this.suspects = new ByteSet(new RegExp(`[${SEPARATORS}"\r\n]`), /[-+=@\s]/, /[ \t]/);
  }

  header(): string {
    const { headings } = this.spec;
    return headings.length > 0 ? `${headings.map(({ name }) => this.cell(name)).join(this.delimiter)}\n` : '';
  }

  lines(columns: readonly Texts[]): Int32Array {
    const delimiter = this.delimiter.charCodeAt(0);
    // Most results need no quotes and no guard, which one look at the finished lines may show.
    const plain = delimit(columns, delimiter, LF);
    const separators = columns.length * columns[0].length;
    if (columns.length > 1 && countBytes(plain.bytes, `${this.delimiter}\n\r\t "=+@-`) === separators)
      return plain.spans;

    const written = columns.map((column) => {
      const isNumber = (type: number): boolean => type === CellType.Number;
      if (column.types?.every(isNumber)) return column;
      const rows = this.suspects.find(column).filter((row) => !isNumber(column.typeAt(row)));
      return column.patched(rows, (row) => this.cell(column.at(row)));
    });
    if (written.length === 1) {
      // A lone empty cell would be a blank line, which readers pass over.
      const [only] = written;
      const blank = range(0, only.length).filter((row) => only.isMissing(row));
      written[0] = only.patched(blank, () => '""');
    }
    return written.every((column, index) => column === columns[index])
      ? plain.spans
      : delimit(written, delimiter, LF).spans;
  }

  private cell(text: string): string {
    const safe = this.spec.isRaw || !/[-+=@]/.test(text) ? text : guarded(text, this.otherSeparators);
    this.hasGuarded ||= safe !== text;
    const isGuardedWithin = safe !== text && this.otherSeparators.test(text);
    return isGuardedWithin || this.needsQuotes.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
}
