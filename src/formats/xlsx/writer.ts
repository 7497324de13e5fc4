import type { Writer } from '../writing.js';
import { extentOf, mergeExtents, type Extent } from './extent.js';
import { rowPrinter } from './write-rows.js';

export const xlsxWriter: Writer<Pick<Extent, 'places'>, Extent> = {
  extensions: ['xlsx'],
  isBinary: true,
  async *write(rows, options) {
    yield* (await import('./write-workbook.js')).workbookOf(rows, options);
  },
  printer: ({ headings, settings }) => rowPrinter(headings, settings.places),
  measure: ({ columns }) => extentOf(columns),
  merge: mergeExtents,
};
