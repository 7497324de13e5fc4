// The lines of one panel of a table.
import { visible } from '../../base/text.js';
import { withRewritten } from '../../columns/texts/lines.js';
import { join } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { glueOf, painted, type PrintedCells, type Style } from '../writing.js';
import { barsOf } from './chart.js';
import { widthsOf } from './column-widths.js';
import { GAP, type Panel, type TableColumn } from './layout.js';
import { shown, type Shown } from './shown.js';
import { cut, cutShort, widthOf } from './width.js';

const SPACE = 0x20;

export function headerOf({ columns }: Panel, style: Style): string {
  const names = columns.map(({ heading, width, isNumeric }) => {
    const name = cut(visible(heading.name), width);
    const padding = ' '.repeat(width - widthOf(name));
    return isNumeric ? padding + name : name + padding;
  });
  const rules = columns.map(({ width }) => '─'.repeat(width));
  return `${painted(names.join(GAP).trimEnd(), style.strong)}\n${painted(rules.join(GAP), style.faint)}\n`;
}

/** `shortens` says for each column of the result whether its long fractions are cut. */
export function linesOf(
  { columns, totals }: PrintedCells,
  panel: Panel,
  style: Style,
  shortens: boolean[],
): Int32Array {
  const pieces: Int32Array[] = [];
  const glue = [''];
  let bars: Texts | undefined;
  for (const column of panel.columns) {
    const cells = shown(columns[column.index], shortens[column.index]);
    const own = column.isNumeric ? toTheRight(cells, column) : toTheLeft(cells, column);
    const [start, end] = column.heading.role === 'key' ? style.key : ['', ''];
    glue.push(glue.pop()! + start, ...own.slice(1).map(() => ''), end + GAP);
    pieces.push(...own);
    if (panel.chart?.index !== column.index) continue;
    // Totals would dwarf the rest, so they get no bar.
    for (const row of totals) cells.values[row] = NaN;
    bars = barsOf(cells.values, panel.chart, style);
  }
  const [spans, between] = bars
    ? [
        [...pieces, bars.spans()],
        [...glue, ''],
      ]
    : [pieces, glue];
  const lines = join(
    spans,
    between.map((piece) => Buffer.from(piece)),
  ).spans;
  trimEnds(lines);

  const isTotal = new Int32Array(lines.length / 2);
  for (const row of totals) isTotal[row] = 1;
  const [starts, ends] = style.strong.map((paint) => Texts.ofCodes(isTotal, ['', paint]).spans());
  return join([starts, lines, ends], glueOf(3, '', '', '\n')).spans;
}

/** The spans that make up each cell of a column of numbers. */
function toTheRight({ texts, isShortened, widths, tails }: Shown, { width, measure }: TableColumn): Int32Array[] {
  const after = tails.map((tail) => measure.widestTail - tail);
  const before = widths.map((own, row) => width - own - after[row]);
  return [blanks(before, width), texts.spans(), Texts.ofCodes(isShortened, ['', '…']).spans(), blanks(after, width)];
}

function toTheLeft({ texts, isShortened, widths }: Shown, { width, measure }: TableColumn): Int32Array[] {
  const tooWide = measure.widest > width ? range(0, widths.length).filter((row) => widths[row] > width) : range(0, 0);
  const fitted = withRewritten(texts, tooWide, (text) => cutShort(text, width));
  widthsOf(fitted.take(tooWide)).forEach((own, index) => {
    widths[tooWide[index]] = own;
    isShortened[tooWide[index]] = 0;
  });
  const after = widths.map((own) => width - own);
  return [fitted.spans(), Texts.ofCodes(isShortened, ['', '…']).spans(), blanks(after, width)];
}

function blanks(lengths: Int32Array, most: number): Int32Array {
  const { byteOffset } = scratch.bytes(most).fill(SPACE);
  const spans = scratch.integers(2 * lengths.length);
  for (let row = 0; row < lengths.length; row++) {
    spans[2 * row] = byteOffset;
    spans[2 * row + 1] = lengths[row];
  }
  return spans;
}

function trimEnds(spans: Int32Array): void {
  const bytes = heap();
  for (let at = 0; at < spans.length; at += 2) {
    while (spans[at + 1] > 0 && bytes[spans[at] + spans[at + 1] - 1] === SPACE) spans[at + 1]--;
  }
}
