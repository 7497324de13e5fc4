import { quoted } from '../../base/wording.js';
import type { Context, Format } from '../contract.js';
import { csv } from '../csv/format.js';
import type { CsvLayout } from '../csv/layout.js';
import type { InputOptions } from '../options.js';

export type SheetLayout = CsvLayout &
  Pick<InputOptions, 'sheet' | 'decimal' | 'footer' | 'totalRows'> &
  Pick<Context, 'query'>;

/** A sheet is read as the CSV that it would be saved as, so its titles, header and totals follow the same rules. */
export const xlsx: Format<SheetLayout> = {
  ...csv,
  title: 'a workbook',
  extensions: ['xlsx', 'xlsm'],
  ownOptions: ['sheet'],

  async open(stored, context) {
    const { decimal, footer, totalRows } = context.options;
    const { input, sheet, mark, columns } = await (await import('./open-sheet.js')).openSheet(stored, context);
    const options = { ...context.options, delimiter: ',', quote: '"', escape: undefined, decimal: mark };
    const head = await csv.open(input, { ...context, ...columns, options });
    Object.assign(head.layout, { format: 'xlsx', sheet, decimal, footer, totalRows, query: context.query });
    return head;
  },

  async unpack(stored, { sheet, decimal, footer, totalRows, query }) {
    const context = { options: { sheet, decimal, footer, totalRows }, query, notify: () => undefined };
    return (await (await import('./open-sheet.js')).openSheet(stored, context)).input;
  },

  describe: ({ sheet = '', facts }) => [`the sheet ${quoted(sheet)}`, ...facts.slice(1)],
};
