// Copies the cells of some columns out of the rows while they are scanned. A batch's text is larger than the processor's
// cache, so going down a column afterwards would miss it at every row, and again in each later step.
import { scan } from '../scan/scan';
import { itemAt } from '../selection/selection';
import { copiedCells } from './cells';
import { dialect } from './dialect';
import { Join, joinCsvCells } from './join';

let columns: usize = 0;
let columnCount: usize = 0;
let out: usize = 0;
let text: usize = 0;
let join: Join | null = null;
let gatheredRows: usize = 0;

/**
 * Says which columns the next scan gathers. Each gets `scan.capacity` spans from `spans` on. `room` must hold twice the
 * scan's bytes: a cell may be rewritten after it is copied. A `Join`, if there is one, lists all rows.
 */
export function prepareGathering(list: usize, count: usize, spans: usize, room: usize, wantedJoin: Join | null): void {
  join = wantedJoin;
  columns = list;
  columnCount = count;
  out = spans;
  text = room;
  gatheredRows = 0;
}

export function gatheredEnd(): usize {
  return text;
}

/** Gathers from the rows that have been taken since it last did, if there are so many. */
export function gatherRows(fewest: usize): void {
  const first = gatheredRows;
  const rows = usize(scan.rows) - first;
  if (rows < fewest) return;
  const ends = scan.cells + ((first * dialect.width) << 2);
  for (let i: usize = 0; i < columnCount; i++) {
    const spans = out + ((i * scan.capacity + first) << 3);
    text = copiedCells(scan.rowSpans + (first << 3), ends, rows, itemAt(columns, i), spans, text);
  }
  if (join) joinCsvCells(changetype<Join>(join), first, first + rows);
  gatheredRows += rows;
}
