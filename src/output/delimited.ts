import { ByteSet, join } from '../kernel/spans.js';
import { CellType, type Texts } from '../kernel/texts.js';
import { range } from '../values/arrays.js';
import { isFormula } from './formula-guard.js';
import { glueOf, type FormatSpec, type LineFormat } from './line-format.js';

/** CSV and TSV. A cell is quoted only if it would not read back the same without. */
export class Delimited implements LineFormat {
  hasGuarded = false;
  private readonly needsQuotes: RegExp;
  private readonly suspects: ByteSet;
  private readonly glue: Buffer[];

  constructor(
    private readonly spec: FormatSpec,
    private readonly delimiter: string,
  ) {
    this.needsQuotes = new RegExp(`[${delimiter}"\r\n]|^[ \t\ufeff]|[ \t]$`);
    this.suspects = new ByteSet(new RegExp(`[${delimiter}"\r\n]`), /[-+=@\s\xef]/, /[ \t]/);
    this.glue = glueOf(spec.headings.length, '', delimiter, '\n');
  }

  header(): string {
    const { headings } = this.spec;
    return headings.length > 0 ? `${headings.map(({ name }) => this.cell(name)).join(this.delimiter)}\n` : '';
  }

  lines(columns: readonly Texts[]): Int32Array {
    const written = columns.map((column) => {
      const rows = this.suspects.find(column).filter((row) => column.typeAt(row) !== CellType.Number);
      return column.patched(rows, (row) => this.cell(column.at(row)));
    });
    if (written.length === 1) {
      // A lone empty cell would be a blank line, which readers pass over.
      const [only] = written;
      const blank = range(0, only.length).filter((row) => only.isMissing(row));
      written[0] = only.patched(blank, () => '""');
    }
    const spans = written.map((column) => column.spans());
    return join(spans, this.glue).spans;
  }

  private cell(text: string): string {
    const isGuarded = !this.spec.isRaw && isFormula(text);
    this.hasGuarded ||= isGuarded;
    const safe = isGuarded ? `'${text}` : text;
    return this.needsQuotes.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
}
