import { columnOf, encodeRows, type Row } from '../columns/grid.js';
import { withScratch } from '../kernel/scratch.js';
import { pack } from '../columns/spans.js';
import { Delimited } from './csv/writer.js';
import { JsonLines } from './json/writer.js';
import type { FormatSpec, LineFormat, LineFormatName } from './line-format.js';
import { Markdown } from './markdown/writer.js';

const LINE_FORMATS: Record<LineFormatName, (spec: FormatSpec) => LineFormat> = {
  csv: (spec) => new Delimited(spec, ','),
  tsv: (spec) => new Delimited(spec, '\t'),
  jsonl: (spec) => new JsonLines(spec, '', '\n'),
  // Any row may turn out to be the first, so each has a comma before it, and `framed` takes one off.
  json: (spec) => new JsonLines(spec, ',\n  ', ''),
  markdown: (spec) => new Markdown(spec),
  cells: () => ({ header: () => '', lines: encodeRows }),
};

export function lineFormat(spec: FormatSpec): LineFormat {
  return LINE_FORMATS[spec.name](spec);
}

/** The whole output: the lines, with what a format has before and after them. */
export async function* framed(
  name: LineFormatName,
  header: string,
  lines: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array | string> {
  const isArray = name === 'json';
  let isFirst = true;
  // The header waits for the first lines, so that a run that fails prints nothing.
  for await (const chunk of lines) {
    if (chunk.length === 0) continue;
    if (isFirst) yield isArray ? '[' : header;
    yield isFirst && isArray ? chunk.subarray(1) : chunk;
    isFirst = false;
  }
  if (isArray) yield isFirst ? '[]\n' : '\n]\n';
  else if (isFirst) yield header;
}

/** Rows that are already in order, as lines. */
export function* linesOf(rows: readonly Row[], format: LineFormat): Generator<Uint8Array> {
  const step = Math.ceil(100_000 / (rows.at(0)?.length || 1));
  for (let start = 0; start < rows.length; start += step) {
    const batch = rows.slice(start, start + step);
    if (batch[0].length === 0) return;
    yield withScratch(() => Buffer.from(pack(format.lines(batch[0].map((_, index) => columnOf(batch, index)))).bytes));
  }
}
