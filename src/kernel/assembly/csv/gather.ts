// Copies the cells of some columns out of the rows while they are scanned. A batch's text is larger than the processor's
// cache, so going down a column afterwards would miss it at every row, and again in each later step.
import { LF, setSpan, spanLength, spanStart } from '../memory/bytes';
import { copyOver } from '../memory/vectors';
import { scan } from '../scan/scan';
import { itemAt } from '../selection/selection';
import { csvCells } from './cells';
import { dialect } from './dialect';

let columns: usize = 0;
let columnCount: usize = 0;
let out: usize = 0;
let text: usize = 0;
let gatheredRows: usize = 0;

/**
 * Says which columns the next scan gathers. Each gets `scan.capacity` spans from `spans` on. `room` must hold twice the
 * scan's bytes: a cell may be rewritten before it is copied.
 */
export function prepareGathering(list: usize, count: usize, spans: usize, room: usize): void {
  columns = list;
  columnCount = count;
  out = spans;
  text = room;
  gatheredRows = 0;
}

/** Gathers from the rows that have been taken since it last did, if there are so many. */
export function gatherRows(fewest: usize): void {
  const first = gatheredRows;
  const rows = usize(scan.rows) - first;
  if (rows < fewest) return;
  const ends = scan.cells + ((first * dialect.width) << 2);
  for (let i: usize = 0; i < columnCount; i++) {
    const spans = out + ((i * scan.capacity + first) << 3);
    text = moveCells(spans, rows, csvCells(scan.rowSpans + (first << 3), ends, rows, itemAt(columns, i), spans, text));
  }
  gatheredRows += rows;
}

/** A line end follows each, since the number parsers are quickest where no digit does. */
function moveCells(spans: usize, rows: usize, to: usize): usize {
  let row: usize = 0;
  do {
    const length = spanLength(spans, row);
    copyOver(to, spanStart(spans, row), length);
    setSpan(spans, row, to, length);
    store<u8>(to + length, LF);
    to += length + usize(length != 0);
  } while (++row < rows);
  return to;
}
