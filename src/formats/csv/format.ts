import { counted } from '../../base/wording.js';
import { withScratch } from '../../kernel/scratch.js';
import type { Format } from '../contract.js';
import { readAsText } from '../text/format.js';
import { openingOf } from '../text/opening.js';
import { CsvHead } from './head.js';
import type { CsvLayout } from './layout.js';
import { CsvScanner } from './scanner.js';
import { reviewLastRows } from './totals.js';

export const csv = delimited('csv', ['csv', 'psv']);
export const tsv = delimited('tsv', ['tsv', 'tab']);

function delimited(variant: string, extensions: string[]): Format<CsvLayout> {
  return {
    title: 'CSV',
    extensions,
    ...readAsText((layout: CsvLayout, _, room) => new CsvScanner(layout, room)),

    open: (input, context) => CsvHead.open(input, context, openingOf(input, context.options, variant)),

    describe: ({ facts }) => facts,

    review({ separatorRows, headerRows, totalRows, lastRows }, layout, input, { options, notify }) {
      if (layout.totals?.tail) withScratch(() => reviewLastRows(lastRows, layout, input, options));
      if (separatorRows > 0) notify(`${input.name}: passed over ${counted(separatorRows, 'row')} of bare separators`);
      if (headerRows > 0) notify(`${input.name}: passed over ${counted(headerRows, 'repeat')} of the header`);
      if (totalRows > 0) notify(`${input.name}: left out ${counted(totalRows, 'row')} of totals`);
    },
  };
}
