// Gives keys ids without looking them up, for a table that only passes its rows on.
import { spanLength, spanStart } from '../memory/bytes';
import { addEntry, isBeyondAscii, reserveIds, Table } from './table';

/** Such keys are in NFC as they stand. */
export function areAscii(spans: usize, rows: usize): bool {
  for (let row: usize = 0; row < rows; row++)
    if (isBeyondAscii(spanStart(spans, row), spanLength(spans, row))) return false;
  return true;
}

/** Each span gets the next id, and no look-up will find it. */
export function appendKeys(table: Table, spans: usize, rows: usize): void {
  reserveIds(table, table.size + u32(rows));
  for (let row: usize = 0; row < rows; row++) {
    const entry = addEntry(table, spanStart(spans, row), spanLength(spans, row), table.size);
    store<usize>(table.entries + (table.size++ << 2), entry);
  }
}
