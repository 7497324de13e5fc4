import { counted } from '../../../base/wording.js';
import { withScratch } from '../../../kernel/scratch.js';
import type { Format } from '../../contract.js';
import { readAsText } from '../format.js';
import type { TableLayout, Tabulation } from './layout.js';
import { reviewLastRows } from './last-rows.js';

export function readAsTable<Own extends TableLayout>(
  tabulation: Tabulation<Own>,
): Pick<Format<Own>, 'split' | 'chain' | 'reader' | 'describe' | 'review' | 'findsTotals'> {
  return {
    ...readAsText((layout: Own, _, room) => tabulation.scannerOf(layout, room)),

    describe: ({ facts }) => facts,

    findsTotals: true,
    review({ separatorRows, headerRows, totalRows, lastRows }, layout, input, { options, notify }) {
      const ending = { rows: lastRows, isJoined: headerRows > 0 };
      if (layout.totals?.tail) withScratch(() => reviewLastRows(tabulation, ending, layout, input.head, options));
      if (separatorRows > 0) notify(`${input.name}: passed over ${counted(separatorRows, 'row')} of bare separators`);
      if (headerRows > 0) notify(`${input.name}: passed over ${counted(headerRows, 'repeat')} of the header`);
      if (totalRows > 0) notify(`${input.name}: left out ${counted(totalRows, 'row')} of totals`);
    },
  };
}
