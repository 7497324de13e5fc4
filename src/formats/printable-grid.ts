import { columnOf, type Grid } from '../columns/grid.js';
import { pack } from '../columns/texts/spans.js';
import { range } from '../kernel/ranges.js';
import { withScratch } from '../kernel/scratch.js';
import { printerOf, writerNamed } from './writers.js';
import type { LineSpec, Notify, Printable, PrintedCells } from './writing.js';

/** Lets a writer print rows that the main thread has made itself. */
export function printableGrid(grid: Grid, notify: Notify): Printable {
  const { headings, rows } = grid;
  function inCells<T>(use: (cells: PrintedCells) => T): T | undefined {
    if (rows.length === 0) return undefined;
    return withScratch(() => use({ columns: headings.map((_, index) => columnOf(rows, index)), totals: range(0, 0) }));
  }
  return {
    headings,
    measure: <Measure>(spec: LineSpec) =>
      Promise.resolve(inCells((cells) => writerNamed(spec.writer).measure!(cells, spec) as Measure)),
    lines: (spec) => inCells((cells) => [Buffer.from(pack(printerOf(spec, notify)(cells)).bytes)]) ?? [],
    grid: () => Promise.resolve(grid),
  };
}
