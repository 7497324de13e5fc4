import type { Heading } from '../../columns/grid.js';
import { jsonValues } from '../../columns/json/writing.js';
import { join } from '../../columns/texts/spans.js';
import type { LinePrinter, Writer } from '../writing.js';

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
  const glue = isRecord ? ['', ''] : [...names, '}'];
  glue[0] = start + glue[0];
  glue[glue.length - 1] += end;
  const pieces = glue.map((piece) => Buffer.from(piece));
  return ({ columns }) => {
    const values = columns.map((column) => jsonValues(column).spans());
    return join(values, pieces).spans;
  };
}
