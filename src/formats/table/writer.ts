import { headed, type Style, type Writer } from '../writing.js';
import { layOut, type Panel } from './layout.js';
import { headerOf, linesOf } from './lines.js';
import { measureColumn, mergeMeasures, type Measure } from './measure.js';

interface TableSettings {
  /** For each column, whether its long fractions are cut. */
  shortens: boolean[];
  style: Style;
  /** Absent while the columns are measured. */
  panel?: Panel;
}

/** An aligned table: one pass over the rows measures them, and then one prints each panel. */
export const tableWriter: Writer<TableSettings, Measure[]> = {
  extensions: [],
  async *write(rows, options) {
    const { headings } = rows;
    const { style, hasHeader, shortensFractions } = options;
    const shortens = headings.map(({ role }) => shortensFractions && role === 'number');
    const spec = { writer: 'table', headings, settings: { shortens, style } };
    const panels = layOut(headings, await rows.measure<Measure[]>(spec), options);
    for (const [index, panel] of panels.entries()) {
      const header = (index > 0 ? '\n' : '') + (hasHeader ? headerOf(panel, style) : '');
      yield* headed(header, rows.lines({ ...spec, settings: { ...spec.settings, panel } }, index < panels.length - 1));
    }
  },
  printer({ settings: { panel, style, shortens } }) {
    return (cells) => linesOf(cells, panel!, style, shortens);
  },
  measure: ({ columns, totals }, { settings }) =>
    columns.map((column, index) => measureColumn(column, totals, settings.shortens[index])),
  merge: (a, b) => a.map((measure, index) => mergeMeasures(measure, b[index])),
};
