// States that choose one row for each key. Each function lists the rows that took the lead, and returns how many; of
// those of one key, the last one listed holds it.
import { spanLength } from '../memory/bytes';
import { itemAt } from '../selection/selection';
import { orderOfTexts } from '../text/search';

/**
 * Keeps each key's latest position, or with a `direction` of -1 its earliest. A row stands at `base` plus its item of
 * `offsets`, or if there are none, plus its number.
 */
export function keepEnds(
  ends: usize,
  ids: usize,
  rows: usize,
  count: usize,
  offsets: usize,
  base: f64,
  direction: f64,
  list: usize,
): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    // Starting from the wanted end, a key changes hands only once.
    const row = itemAt(rows, direction > 0 ? count - 1 - i : i);
    const slot = ends + (itemAt(ids, row) << 3);
    const score = (base + (offsets == 0 ? f64(row) : load<f64>(offsets + (row << 3)))) * direction;
    const held = load<f64>(slot);
    store<usize>(list + (listed << 2), row);
    listed += usize(score > held);
    store<f64>(slot, max(score, held));
  }
  return listed;
}

/** Points each key's span in `best` at its last text by code point, or with a `direction` of -1 its first. */
export function keepTextExtremes(
  best: usize,
  ids: usize,
  rows: usize,
  count: usize,
  texts: usize,
  direction: i32,
  list: usize,
): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const id = itemAt(ids, row);
    if (spanLength(best, id) != 0 && orderOfTexts(texts, row, best, id) != direction) continue;
    store<u64>(best + (id << 3), load<u64>(texts + (row << 3)));
    store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}
