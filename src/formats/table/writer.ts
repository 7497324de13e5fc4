import { TOTAL, type Grid } from '../../columns/grid.js';
import { usageError } from '../../base/errors.js';
import { barsOf } from './chart.js';
import { TableColumn } from './column.js';

type Paint = (text: string) => string;
export type Style = Record<'strong' | 'faint' | 'key' | 'positive' | 'negative', Paint>;

export interface TableOptions {
  style: Style;
  /** The terminal's width, if there is one. */
  width?: number;
  hasHeader: boolean;
  shortensFractions: boolean;
  /** Draws bars for the column of this name, or else for the first column of numbers. */
  chart?: { column?: string };
}

const GAP = '  ';
/** Text is cut to fit the terminal, but not below this; further if a chart needs the room. */
const NARROWEST_TEXT = 16;
const NARROWEST_LABEL = 6;
const BAR_WIDTHS = { least: 8, most: 60 };

/** An aligned table. One too wide for the terminal goes on below, with its keys repeated. */
export function* tableLines(grid: Grid, options: TableOptions): Generator<string> {
  const { style, hasHeader, chart } = options;
  const columns = grid.headings.map((heading, index) => {
    const cells = grid.rows.map((row) => row[index]);
    return new TableColumn(heading, cells, options.shortensFractions);
  });
  const width = options.width ?? (chart ? Math.max(80, widthOf(columns) + 20) : Infinity);
  const room = chart ? width - GAP.length - BAR_WIDTHS.least : width;
  narrow(columns, room, chart !== undefined);
  const charted = chart && grid.rows.length > 0 ? chartedColumn(columns, chart.column) : undefined;

  for (const [index, panel] of panelsOf(columns, room).entries()) {
    const lineOf = (textOf: (column: TableColumn) => string): string => panel.map(textOf).join(GAP);
    if (index > 0) yield '';
    if (hasHeader) yield style.strong(lineOf((column) => column.padded(column.name)).trimEnd());
    if (hasHeader) yield style.faint(lineOf((column) => '─'.repeat(column.width)));

    const barWidth = Math.min(Math.max(width - widthOf(panel) - GAP.length, 3), BAR_WIDTHS.most);
    const values = charted && panel.includes(charted) ? valuesOf(grid, columns.indexOf(charted)) : [];
    const bars = barsOf(values, barWidth, style);
    for (const [row, cells] of grid.rows.entries()) {
      const line = lineOf((column) => {
        const text = column.padded(column.texts[row]);
        return column.heading.role === 'key' ? style.key(text) : text;
      });
      const whole = (bars[row] ? line + GAP + bars[row] : line).trimEnd();
      yield cells.includes(TOTAL) ? style.strong(whole) : whole;
    }
  }
}

function widthOf(columns: readonly TableColumn[]): number {
  return columns.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length);
}

/** Cuts columns of text as little as it takes to need as few panels as cutting can achieve. */
function narrow(columns: TableColumn[], room: number, isChart: boolean): void {
  if (widthOf(columns) <= room) return;
  const texts = columns.filter((column) => !column.isNumeric).map((column) => ({ column, full: column.width }));
  const panelCountAt = (cap: number): number => {
    for (const { column, full } of texts) {
      column.width = Math.min(full, column.heading.role === 'key' && !isChart ? Math.max(cap, room >> 1) : cap);
    }
    return panelsOf(columns, room).reduce((count, panel) => count + Math.ceil(widthOf(panel) / room), 0);
  };
  const narrowest = isChart ? NARROWEST_LABEL : NARROWEST_TEXT;
  const fewest = panelCountAt(narrowest);
  let cap = Math.max(room, narrowest);
  while (panelCountAt(cap) > fewest) cap--;
}

function panelsOf(columns: TableColumn[], room: number): TableColumn[][] {
  const keys = columns.filter((column) => column.heading.role === 'key');
  const panels = [[...keys]];
  for (const column of columns.slice(keys.length)) {
    const panel = panels[panels.length - 1];
    if (panel.length > keys.length && widthOf([...panel, column]) > room) panels.push([...keys, column]);
    else panel.push(column);
  }
  return panels;
}

function chartedColumn(columns: TableColumn[], name: string | undefined): TableColumn {
  const numeric = columns.filter((column) => column.isNumeric && column.heading.role !== 'key');
  if (numeric.length === 0) throw usageError('--chart needs a column of numbers');
  return numeric.find((column) => column.heading.name === name) ?? numeric[0];
}

/** Totals would dwarf the rest, so they get no bar. */
function valuesOf({ rows }: Grid, index: number): number[] {
  return rows.map((row) => (row[index].text === '' || row.includes(TOTAL) ? NaN : Number(row[index].text)));
}
