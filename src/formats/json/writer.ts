import { isJsonString } from '../../columns/json-cells.js';
import { ByteSet, join } from '../../columns/spans.js';
import { CellType, Texts } from '../../columns/texts.js';
import type { FormatSpec, LineFormat } from '../line-format.js';

const NEEDS_ESCAPE = new ByteSet(/[^ !#-[\]-\xff]/);
// What stands before and after a cell's text, by its form.
const BARE = 0;
const STRING = 1;
const NULL = 2;
const OPENINGS = ['', '"', 'null'];
const CLOSINGS = ['', '"', ''];

/** One compact, flat object for each row, between `start` and `end`. */
export class JsonLines implements LineFormat {
  private readonly glue: Buffer[];

  constructor({ headings }: FormatSpec, start: string, end: string) {
    const isRecord = headings.at(0)?.role === 'record';
    const names = headings.map(({ name }, index) => `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`);
    const pieces = isRecord ? ['', '', '', ''] : [...names.flatMap((name) => [name, '', '']), '}'];
    pieces[0] = start + pieces[0];
    pieces[pieces.length - 1] += end;
    this.glue = pieces.map((piece) => Buffer.from(piece));
  }

  header(): string {
    return '';
  }

  lines(columns: readonly Texts[]): Int32Array {
    const pieces = columns.flatMap((column) => {
      const forms = new Int32Array(column.length).map((_, row) => formOf(column, row));
      const toEscape = NEEDS_ESCAPE.find(column).filter((row) => forms[row] === STRING);
      const escaped = column.patched(toEscape, (row) => JSON.stringify(column.at(row)).slice(1, -1));
      return [Texts.ofCodes(forms, OPENINGS).spans(), escaped.spans(), Texts.ofCodes(forms, CLOSINGS).spans()];
    });
    return join(pieces, this.glue).spans;
  }
}

function formOf(column: Texts, row: number): number {
  const type = column.typeAt(row);
  if (type === CellType.Text || (type === CellType.Loose && isJsonString(column.at(row), type))) return STRING;
  return column.isMissing(row) ? NULL : BARE;
}
