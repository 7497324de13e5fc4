// States that choose one row for each key. Each function lists the rows that took the lead, and returns how many; of
// those of one key, the last one listed holds it.
import { spanLength } from '../memory/bytes';
import { NumberColumn } from '../numbers/column';
import { UNORDERED } from '../numbers/estimates';
import { itemAt } from '../selection/selection';
import { orderOfTexts } from '../text/search';
import { gainOver, keepRow } from './kept-numbers';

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
    store<f64>(slot, select<f64>(score, held, score > held));
  }
  return listed;
}

/** What `keepWinners` works on. For each key, its best number and its position; for each row, the same. */
// @shared
@unmanaged
export class Contest {
  best: NumberColumn;
  bestPositions: usize;
  values: NumberColumn;
  positions: usize;
  direction: i32;
  /** The rows that could not be judged, since a number was a decimal or the call was close. */
  undecided: usize;
  undecidedCount: usize;
}

/** Keeps each key's highest number, or lowest, and of equals the earliest. A key is listed once at most. */
export function keepWinners(contest: Contest, ids: usize, rows: usize, count: usize, list: usize): usize {
  const best = contest.best;
  const values = contest.values;
  count = keepUnbeaten(best.units, values.units, contest.direction, ids, rows, count, list);
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    const id = itemAt(ids, row);
    const position = load<f64>(contest.positions + (row << 3));
    const gain = gainOver(best, id, values, row, contest.direction);
    if (abs(gain) == UNORDERED) {
      store<usize>(contest.undecided + (contest.undecidedCount++ << 2), row);
    } else if (gain > 0 || (gain == 0 && position < load<f64>(contest.bestPositions + (id << 3)))) {
      keepRow(best, id, values, row);
      store<f64>(contest.bestPositions + (id << 3), position);
      store<usize>(list + (listed++ << 2), row);
    }
  }
  let kept: usize = 0;
  for (let i: usize = 0; i < listed; i++) {
    const row = itemAt(list, i);
    const heldAt = load<f64>(contest.bestPositions + (itemAt(ids, row) << 3));
    store<usize>(list + (kept << 2), row);
    kept += usize(heldAt == load<f64>(contest.positions + (row << 3)));
  }
  return kept;
}

/** Lists all rows but the short ones that lose to a short best, with no branch to mispredict, and returns how many. */
function keepUnbeaten(
  best: usize,
  units: usize,
  direction: f64,
  ids: usize,
  rows: usize,
  count: usize,
  out: usize,
): usize {
  let kept: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const gain = (load<f64>(units + (row << 3)) - load<f64>(best + (itemAt(ids, row) << 3))) * direction;
    store<usize>(out + (kept << 2), row);
    kept += 1 - (usize(gain < 0) & usize(gain > -Infinity));
  }
  return kept;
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
