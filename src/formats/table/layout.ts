// Decides how wide each column is, and which go together in a panel.
import { usageError } from '../../base/errors.js';
import { visible } from '../../base/text.js';
import type { Heading } from '../../columns/grid.js';
import type { WriteOptions } from '../writing.js';
import type { Chart } from './chart.js';
import { NO_CELLS, type Measure } from './measure.js';
import { widthOf } from './width.js';

export interface TableColumn {
  /** Its place in the result. */
  index: number;
  heading: Heading;
  measure: Measure;
  isNumeric: boolean;
  width: number;
}

/** Columns that stand side by side. It is plain data. */
export interface Panel {
  columns: TableColumn[];
  chart?: Chart;
}

export const GAP = '  ';
/** Text is cut to fit the terminal, but not below this; further if a chart needs the room. */
const NARROWEST_TEXT = 16;
const NARROWEST_LABEL = 6;
const BAR_WIDTHS = { least: 8, most: 60 };

/** A table too wide for the terminal goes on below, with its keys repeated. With no rows there are no `measures`. */
export function layOut(headings: readonly Heading[], measures: Measure[] | undefined, options: WriteOptions): Panel[] {
  const { chart } = options;
  const columns = headings.map((heading, index) => columnOf(heading, index, measures?.[index]));
  const width = options.width ?? (chart ? Math.max(80, totalWidth(columns) + 20) : Infinity);
  const room = chart ? width - GAP.length - BAR_WIDTHS.least : width;
  narrow(columns, room, chart !== undefined);
  const charted = chart && measures && chartedColumn(columns, chart.column);

  return panelsOf(columns, room).map((own) => {
    if (!charted || !own.includes(charted)) return { columns: own };
    const barWidth = Math.min(Math.max(width - totalWidth(own) - GAP.length, 3), BAR_WIDTHS.most);
    const { lowest, highest } = charted.measure;
    return { columns: own, chart: { index: charted.index, width: barWidth, lowest, highest } };
  });
}

function columnOf(heading: Heading, index: number, measure = NO_CELLS): TableColumn {
  const isAnswer = heading.role === 'number' || heading.role === 'count';
  const isNumeric = measure.filled > 0 ? 2 * measure.numbers > measure.filled : isAnswer;
  const cellWidth = isNumeric ? measure.widestHead + measure.widestTail : measure.widest;
  return { index, heading, measure, isNumeric, width: Math.max(cellWidth, widthOf(visible(heading.name))) };
}

function totalWidth(columns: readonly TableColumn[]): number {
  return columns.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length);
}

/** Cuts columns of text as little as it takes to need as few panels as cutting can achieve. */
function narrow(columns: TableColumn[], room: number, isChart: boolean): void {
  if (totalWidth(columns) <= room) return;
  const texts = columns.filter((column) => !column.isNumeric).map((column) => ({ column, full: column.width }));
  const panelCountAt = (cap: number): number => {
    for (const { column, full } of texts) {
      column.width = Math.min(full, column.heading.role === 'key' && !isChart ? Math.max(cap, room >> 1) : cap);
    }
    return panelsOf(columns, room).reduce((count, panel) => count + Math.ceil(totalWidth(panel) / room), 0);
  };
  const narrowest = isChart ? NARROWEST_LABEL : NARROWEST_TEXT;
  const fewest = panelCountAt(narrowest);
  let cap = Math.max(room, narrowest);
  while (panelCountAt(cap) > fewest) cap--;
}

function panelsOf(columns: TableColumn[], room: number): TableColumn[][] {
  if (room === Infinity) return [columns];
  const keys = columns.filter((column) => column.heading.role === 'key');
  const panels = [[...keys]];
  for (const column of columns.slice(keys.length)) {
    const panel = panels[panels.length - 1];
    if (panel.length > keys.length && totalWidth([...panel, column]) > room) panels.push([...keys, column]);
    else panel.push(column);
  }
  return panels;
}

function chartedColumn(columns: TableColumn[], name: string | undefined): TableColumn {
  const numeric = columns.filter((column) => column.isNumeric && column.heading.role !== 'key');
  if (numeric.length === 0) throw usageError('--chart needs a column of numbers');
  return numeric.find((column) => column.heading.name === name) ?? numeric[0];
}
