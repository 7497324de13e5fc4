import type { Heading } from '../../columns/grid.js';
import { isJsonString } from '../../columns/json/cells.js';
import { ByteSet, join } from '../../columns/texts/spans.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import type { LinePrinter, Writer } from '../writing.js';

const NEEDS_ESCAPE = new ByteSet(/[^ !#-[\]-\xff]/);
// What stands before and after a cell's text, by its form.
const BARE = 0;
const STRING = 1;
const NULL = 2;
const OPENINGS = ['', '"', 'null'];
const CLOSINGS = ['', '"', ''];

export const jsonlWriter: Writer<undefined> = {
  extensions: ['jsonl', 'ndjson'],
  keepsRecords: true,
  async *write(rows) {
    yield* rows.lines({ writer: 'jsonl', headings: rows.headings, settings: undefined });
  },
  printer: ({ headings }) => objects(headings, '', '\n'),
};

/** Any row may turn out to be the first, so each is printed with a comma before it, and the first loses that. */
export const jsonWriter: Writer<undefined> = {
  extensions: ['json'],
  keepsRecords: true,
  async *write(rows) {
    let isFirst = true;
    for await (const chunk of rows.lines({ writer: 'json', headings: rows.headings, settings: undefined })) {
      if (isFirst) yield '[';
      yield isFirst ? chunk.subarray(1) : chunk;
      isFirst = false;
    }
    yield isFirst ? '[]\n' : '\n]\n';
  },
  printer: ({ headings }) => objects(headings, ',\n  ', ''),
};

/** One compact, flat object for each row, between `start` and `end`. */
function objects(headings: readonly Heading[], start: string, end: string): LinePrinter {
  const isRecord = headings.at(0)?.role === 'record';
  const names = headings.map(({ name }, index) => `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`);
  const glue = isRecord ? ['', '', '', ''] : [...names.flatMap((name) => [name, '', '']), '}'];
  glue[0] = start + glue[0];
  glue[glue.length - 1] += end;
  const pieces = glue.map((piece) => Buffer.from(piece));
  return ({ columns }) => join(columns.flatMap(valuesOf), pieces).spans;
}

/** The spans of each value's opening, text and closing. */
function valuesOf(column: Texts): Int32Array[] {
  const forms = new Int32Array(column.length);
  for (let row = 0; row < forms.length; row++) forms[row] = formOf(column, row);
  const toEscape = NEEDS_ESCAPE.find(column).filter((row) => forms[row] === STRING);
  const escaped = column.patched(toEscape, (row) => JSON.stringify(column.at(row)).slice(1, -1));
  return [Texts.ofCodes(forms, OPENINGS).spans(), escaped.spans(), Texts.ofCodes(forms, CLOSINGS).spans()];
}

function formOf(column: Texts, row: number): number {
  const type = column.typeAt(row);
  if (type === CellType.Text || (type === CellType.Loose && isJsonString(column.at(row), type))) return STRING;
  return column.isMissing(row) ? NULL : BARE;
}
