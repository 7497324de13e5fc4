import type { Format } from '../contract.js';
import { openingOf } from '../text/opening.js';
import { readAsTable } from '../text/tables/format.js';
import { CsvHead } from './head.js';
import type { CsvLayout } from './layout.js';
import { cellsOf } from './sample.js';
import { CsvScanner } from './scanner.js';

export const csv = delimited('csv', ['csv', 'psv']);
export const tsv = delimited('tsv', ['tsv', 'tab']);

function delimited(variant: string, extensions: string[]): Format<CsvLayout> {
  return {
    title: 'CSV',
    extensions,
    ...readAsTable<CsvLayout>({ scannerOf: (layout, room) => new CsvScanner(layout, room), cellsOf }),
    open: (input, context) => CsvHead.open(input, context, openingOf(input, context.options, variant)),
  };
}
