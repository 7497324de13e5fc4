import type { Writer } from '../writing.js';

/** What must be known of all rows before a sheet is begun. */
export interface Extent {
  rows: number;
  /** The bytes of each column's longest cell. */
  widths: number[];
}

export const xlsxWriter: Writer<undefined, Extent> = {
  extensions: ['xlsx'],
  isBinary: true,

  async *write(rows, options) {
    yield* (await import('./write-workbook.js')).workbookOf(rows, options);
  },

  measure: ({ columns }) => ({
    rows: columns.at(0)?.length ?? 0,
    widths: columns.map((column) =>
      column.spans().reduce((most, size, at) => (at % 2 === 1 && size > most ? size : most), 0),
    ),
  }),

  merge: (a, b) => ({
    rows: a.rows + b.rows,
    widths: a.widths.map((width, index) => Math.max(width, b.widths[index])),
  }),
};
