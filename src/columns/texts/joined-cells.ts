// The cells of a whole row as one text. They lose their types, but a null is still told from an empty string.
import { range, zeros } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { rowsWithByte } from '../rows/selection.js';
import { ByteSet, joinFields, splitFields } from './spans.js';
import { CellType, Texts } from './texts.js';

/** No UTF-8 has this byte. */
const NULL_MARK = 0xfd;
const NULL_MARKS = new ByteSet(undefined, /\xfd/);

export function joinCells(columns: readonly Texts[]): Texts {
  return columns.length === 1 ? columns[0] : Texts.ofSpans(joinFields(columns.map(withNullsMarked)));
}

/** Undoes `joinCells`. */
export function splitCells(rows: Texts, width: number): Texts[] {
  return width === 1
    ? [rows]
    : splitFields(rows.spans(), width).map((spans) => withNullsRestored(Texts.ofSpans(spans)));
}

function withNullsMarked(cells: Texts): Texts {
  const nulls = cells.types && rowsWithByte(cells.types, CellType.Null, range(0, cells.length));
  if (!nulls?.length) return cells;
  const mark = scratch.integers(2);
  mark.set([scratch.place(Uint8Array.of(NULL_MARK)), 1]);
  return cells.withRows(nulls, Texts.ofSpans(mark).take(zeros(nulls.length)));
}

function withNullsRestored(cells: Texts): Texts {
  const nulls = NULL_MARKS.find(cells);
  if (nulls.length === 0) return cells;
  const types = new Uint8Array(cells.length);
  for (const row of nulls) types[row] = CellType.Null;
  return cells.withRows(nulls, Texts.filled(nulls.length, '')).typed(types);
}
