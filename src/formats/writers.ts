import { encodeRows } from '../columns/grid.js';
import { csvWriter, tsvWriter } from './csv/writer.js';
import { jsonlWriter, jsonWriter } from './json/writer.js';
import { markdownWriter } from './markdown/writer.js';
import { tableWriter } from './table/writer.js';
import type { LinePrinter, LineSpec, Notify, Writer } from './writing.js';
import { xlsxWriter } from './xlsx/writer.js';

/** By the names that `--to` takes. */
const WRITERS = {
  csv: csvWriter,
  tsv: tsvWriter,
  jsonl: jsonlWriter,
  json: jsonWriter,
  table: tableWriter,
  markdown: markdownWriter,
  xlsx: xlsxWriter,
};

export type WriterName = keyof typeof WRITERS;
export const WRITER_NAMES = Object.keys(WRITERS) as WriterName[];

/** Stands for a writer where the main thread wants rows back as values. */
export const CELLS = 'cells';

export function writerNamed(name: string): Writer<unknown, unknown> {
  return WRITERS[name as WriterName];
}

export function writerFor(extension: string): WriterName | undefined {
  return WRITER_NAMES.find((name) => WRITERS[name].extensions.includes(extension));
}

export function printerOf(spec: LineSpec, notify: Notify): LinePrinter {
  return spec.writer === CELLS ? ({ columns }) => encodeRows(columns) : writerNamed(spec.writer).printer!(spec, notify);
}
