import { dataError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import type { Format } from '../contract.js';
import { readAsText } from '../text/format.js';
import { openingOf } from '../text/opening.js';
import { CsvHead } from './head.js';
import { settleCsv, type CsvLayout } from './layout.js';
import { CsvScanner } from './scanner.js';
import { FOOTER_HINT, isTotal } from './total-row.js';

const DELIMITER_NAMES: Partial<Record<string, string>> = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'pipe' };

export const csv = delimited('csv', ['csv', 'psv']);
export const tsv = delimited('tsv', ['tsv', 'tab']);

function delimited(variant: string, extensions: string[]): Format<CsvLayout> {
  return {
    title: 'CSV',
    extensions,
    ...readAsText((layout: CsvLayout, _, room) => new CsvScanner(layout, room)),

    open(input, context) {
      const { options, notify } = context;
      return new CsvHead(input, context, settleCsv(openingOf(input, options, variant), options, notify));
    },

    describe: ({ delimiter, names, header, line }) => [
      `CSV, ${DELIMITER_NAMES[delimiter] ?? `"${delimiter}"`}-separated`,
      counted(names.length, 'column'),
      header ? `a header, rows from line ${line}` : 'no header',
    ],

    review({ separatorRows, headerRows, rows, lastRow }, layout, { name, head }, { options, notify }) {
      if (separatorRows > 0) notify(`${name}: passed over ${counted(separatorRows, 'row')} of bare separators`);
      if (headerRows > 0) notify(`${name}: passed over ${counted(headerRows, 'repeat')} of the header`);

      const total = lastRow?.total;
      if (!total || options.footer !== undefined || rows < 2) return;
      const above = head.subarray(layout.start, total.offset);
      if (!isTotal(total.place.row!, total.label, above, total.offset <= head.length, layout)) return;
      throw dataError(
        { reason: 'the last row looks like a total of the rows above it', hint: FOOTER_HINT },
        total.place,
      );
    },
  };
}
